"""When a build keeps the graph, and when it must not."""

import gzip
import os
import subprocess
import sys
from pathlib import Path

import pytest
from samples import entry

import kg
from kg.pipeline.cache import build_cache, versions
from kg.query.cache import fingerprint
from kg.read.files import opening

GRAPH = Path("output/graph.ttl")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    Path("a.bib").write_text(entry(title="First", doi="n/a"))


def test_the_graph_is_kept_and_the_problems_are_shown_without_the_stages(command):
    first = command("build", "a.bib", "--strict")
    store = fingerprint(GRAPH)
    again = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "kg", "build", "a.bib", "--strict"], capture_output=True, text=True
    )
    assert (again.returncode, again.stdout) == (1, first.stdout)
    assert "Nothing has changed since the last build" in again.stderr
    assert first.stderr.splitlines()[0] in again.stderr
    assert "kg.pipeline.stages" not in again.stderr and "duckdb" not in again.stderr
    assert "Nothing has changed" not in command("build", "a.bib", "--no-cache").stderr
    assert fingerprint(GRAPH) == store


@pytest.mark.parametrize("most_bytes_hashed", [0, 1 << 20])
def test_an_edit_that_keeps_the_size_and_time_is_seen(monkeypatch, most_bytes_hashed):
    monkeypatch.setattr(versions, "_MOST_BYTES_HASHED", most_bytes_hashed)
    kg.build("a.bib")
    for path, old, new in (Path("a.bib"), b"First", b"Later"), (GRAPH, b"Later", b"Wrong"):
        assert kg.build("a.bib").was_up_to_date
        before = path.stat()
        path.write_bytes(path.read_bytes().replace(old, new))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert not kg.build("a.bib").was_up_to_date
        assert b"Later" in GRAPH.read_bytes()


def test_other_code_builds_again(monkeypatch, tmp_path):
    kg.build("a.bib")
    (tmp_path / "libraries/newer-2.0.dist-info").mkdir(parents=True)
    monkeypatch.syspath_prepend(tmp_path / "libraries")
    monkeypatch.setattr(build_cache, "code_version", versions.code_version.__wrapped__)
    assert not kg.build("a.bib").was_up_to_date


def test_a_graph_among_its_own_inputs_comes_to_rest():
    kg.build(".")
    Path("a.bib").write_text(entry(title="Later", doi="n/a"))
    kg.build(".")
    kg.build(".")  # This one finds the redirects, and lists them as skipped.
    assert kg.build(".").was_up_to_date


def test_standard_input_is_told_by_its_content(command):
    for title, is_kept in ("One", False), ("One", True), ("Two", False):
        assert ("Nothing has changed" in command("build", "-", input=entry(title=title)).stderr) == is_kept


def test_a_verdict_that_is_saved_during_a_build_is_applied_by_the_next():
    def save(stage, done, total):
        if stage == "Writing":
            Path("output/graph.candidates.csv").write_text("verdict,left,right,field,value\nset,k,,year,1999\n")

    kg.build("a.bib", progress=save)
    assert kg.build("a.bib").decisions.applied == 1
    assert kg.build("a.bib").was_up_to_date


def test_an_edit_during_a_build_leaves_nothing_behind_once_it_is_undone():
    def edit(stage, done, total):
        Path("b.bib").write_text(entry(title="Interim"))

    Path("b.bib").write_text(original := entry(title="Lasting"))
    kg.build(["a.bib", "b.bib"], progress=edit)
    assert b"Interim" in GRAPH.read_bytes()
    Path("b.bib").write_text(original)
    kg.build(["a.bib", "b.bib"])
    assert b"Lasting" in GRAPH.read_bytes()


def test_a_file_that_failed_to_arrive_is_tried_again(monkeypatch):
    def break_off(stream, log, limit):
        yield from blocks(stream, log, limit)
        log.fail("cut-short", "the connection was lost")

    blocks = opening._blocks
    Path("b.bib.gz").write_bytes(gzip.compress(entry(title="Second").encode()))
    with monkeypatch.context() as patch:
        patch.setattr(opening, "_blocks", break_off)
        assert kg.build("b.bib.gz").has_errors
    assert not kg.build("b.bib.gz").has_errors


def test_the_stores_outlast_a_merge_but_not_a_work_or_value_that_is_taken_out():
    Path("a.bib").write_text("".join(entry(key, title=f"On {key}", year=2001) for key in ("tides", "waves", "ice")))
    rows = "verdict,left,right,field,value\n"
    kg.build("a.bib")
    for row, stays in ("same,tides,waves,,", True), ("set,ice,,title,Snow", False), ("omit,ice,,,", False):
        (store := Path("output/graph.ttl.store/store-earlier")).mkdir(parents=True, exist_ok=True)
        Path("corrections.csv").write_text(rows := f"{rows}{row}\n")
        kg.build("a.bib", corrections="corrections.csv")
        assert store.exists() == stays
