"""No verdict is lost to another file of decisions, or to a build that was running when it was saved."""

import os
from pathlib import Path

import pytest
from samples import entry

import kg
import kg.pipeline.outputs

CANDIDATES = Path("output/graph.candidates.csv")
TITLES = {"a": "Salt in harbour soils", "b": "Counting gulls", "c": "Dredging the channel", "d": "Fog signals"}


@pytest.fixture
def kept(command):
    """Builds, and gives the keys of the records in the graph."""
    Path("refs.bib").write_text("".join(entry(key, title=title) for key, title in TITLES.items()))

    def run(*options):
        built = command("build", "refs.bib", *options)
        assert built.exit_code == 0, built.output
        run.said = built.stderr
        return "".join(
            sorted(row["k"] for row in kg.open().query("SELECT ?k { [] kg:format [] ; dcterms:identifier ?k }"))
        )

    return run


def omitting(path, keys):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text("verdict,left,right\n" + "".join(f"omit,{key},\n" for key in keys))
    return "--decisions", path


def test_two_files_with_one_base_name(kept):
    assert kept(*omitting("ida/mine.csv", "ac")) == "bd"
    assert kept(*omitting("olaf/mine.csv", "bc")) == kept() == "d"
    assert kept(*omitting("ida/mine.csv", "")) == "ad"
    assert kept(*omitting(Path("olaf/mine.csv").absolute(), "b")) == "acd"


def test_a_file_that_was_moved_is_still_that_file(kept):
    kept(*omitting("ida/mine.csv", "abc"))
    Path("ida").rename("review")
    assert kept(*omitting("review/mine.csv", "ab")) == "cd"
    assert "applied: 2 of 2" in kept.said
    Path("review/mine.csv").unlink()
    assert kept(*omitting("olaf/mine.csv", "c")) == "d"


def test_a_note_beside_a_copied_verdict_stays(kept):
    kept(*(given := omitting("mine.csv", "a")))
    CANDIDATES.write_text(CANDIDATES.read_text().replace("mine.csv", "mine.csv,ask Ida"))
    kept(*given)
    assert "../mine.csv,ask Ida" in CANDIDATES.read_text()


@pytest.mark.parametrize("renamed", [None, "graph.ttl", "graph.identities.parquet"])
def test_a_verdict_that_is_saved_while_a_build_runs(kept, monkeypatch, renamed):
    def save():
        CANDIDATES.write_text("verdict,left,right\nomit,a,\nomit,b,\n")

    def replace(source, target, real=os.replace):
        if Path(target).name == renamed:
            save()
        real(source, target)

    def write_graph(*arguments, real=kg.pipeline.outputs.write_graph):
        real(*arguments)
        if not renamed:
            save()

    omitting(CANDIDATES, "a")
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", replace)
        patch.setattr("kg.pipeline.outputs.write_graph", write_graph)
        assert kept(*omitting("mine.csv", "c")) == "bd"
    assert renamed or "candidates.csv:3: it was saved while this build ran" in kept.said
    assert TITLES["a"] in CANDIDATES.read_text()
    assert kept() == "d"
