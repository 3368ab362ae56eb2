import csv
import re
from functools import partial
from pathlib import Path

import pytest
from samples import ORCID_1, ORCID_2, as_bytes, authorship, entry, work

import kg

CANDIDATES = Path("output/graph.candidates.csv")
TITLE = "=Sorting distributive lattices in linear time"


def paper(key, **changes):
    return entry(key, **{"title": TITLE, "author": "Y. Li", "year": 2020, "journal": "Tests"} | changes)


@pytest.fixture
def decide(build, tmp_path):
    def run(rows, *inputs):
        (path := tmp_path / "decisions.csv").write_text(
            "verdict,left,left_author,right,right_author\n" + "\n".join(rows)
        )
        return build(*inputs, decisions=path)

    return run


def count(kind):
    return len(kg.open().query(f"SELECT ?x {{ ?x a {kind} }}"))


@pytest.mark.parametrize(("encoding", "delimiter"), [("utf-8-sig", ","), ("cp1252", ";"), ("utf-16", "\t")])
def test_verdicts_are_replayed_on_new_input_and_never_lost(command, encoding, delimiter):
    by_smith = partial(paper, author="John Smith")
    Path("refs.bib").write_text(by_smith("a") + by_smith("b", year=2021) + by_smith("ü", title="Another study"))
    command("build", "refs.bib")
    rows = list(csv.DictReader(CANDIDATES.open(encoding="utf-8-sig", newline="")))
    facts = re.sub(r" [-+]\d+\.\d", "", rows[0]["evidence"])
    assert facts == "weight: same title, same authors, next year, same venue, only common names"
    assert rows[0]["left_description"].startswith("'=Sorting")
    assert (count("kg:Publication"), count("foaf:Person"), len(rows)) == (3, 2, 2)

    with CANDIDATES.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(
            [["My review"], [], rows[0], *([" Same", *list(row.values())[1:]] for row in rows)]
        )
    Path("more.bib").write_text(entry("a", title="The same key on something else"))
    for options in [], ["--decisions", CANDIDATES]:
        assert command("build", "more.bib", "refs.bib", *options).exit_code == 0
    assert (count("kg:Publication"), count("foaf:Person")) == (3, 1)


def test_a_stored_file_keeps_naming_its_records(decide):
    built = decide(["same,bibtex:a~b8de82,,openalex:W1,"], paper("a"), work(1))
    assert built.works == ["https://openalex.org/W1"]


def test_one_no_keeps_whole_clusters_apart(decide):
    assert len(decide(["different,a,,b,"], paper("a") + paper("b") + paper("c")).works) == 2
    built = decide(["different,a,,b,", "same,a,,c,", "same,b,,c,"], paper("a") + paper("b") + paper("c"))
    assert (len(built.works), built.problems) == (2, [("unused-decision", 4)])


def test_a_verdict_outranks_identifiers(decide):
    built = decide(["same,10.1000/a,,b,"], paper("a", doi="10.1000/a") + paper("b", doi="10.1000/b"))
    assert built.rows("?w ?x", "?w owl:sameAs ?x") == [("https://doi.org/10.1000/a", "https://doi.org/10.1000/b")]
    assert len(decide(["different,a,,b,"], paper("a", doi="10.1000/a") + paper("b", doi="10.1000/a")).works) == 2


def test_verdicts_on_people(decide):
    entries = paper("a", title="A", author="Ada Quill and Bob Sample") + paper(
        "b", title="B", author="Bob Sample and Ada Married"
    )
    built = decide(["same,a,1,b,2", "different,a,2,b,1"], entries)
    assert built.values("?p foaf:name ?x") == ["Ada Married", "Bob Sample", "Bob Sample"]

    works = [
        work(n, authorships=[authorship("Ada Quill", orcid=orcid)])
        for n, orcid in enumerate([ORCID_1, ORCID_2, ORCID_1], 1)
    ]
    built = decide(["same,W1,1,W2,1", "different,W1,1,W3,1", "same,W1,1,W2,9", "same,W1,,W7,"], works)
    assert built.rows("?p ?x", "?p owl:sameAs ?x") == [(f"https://orcid.org/{ORCID_2}", f"https://orcid.org/{ORCID_1}")]
    assert built.problems == [("unused-decision", line) for line in (3, 4, 5)]


@pytest.mark.parametrize("row", ["maybe,a,,b,", "same,a,1,b,", "same,a,,,"])
def test_a_bad_row_stops_the_build_with_its_line(decide, row):
    with pytest.raises(kg.InputError, match=r"decisions\.csv:3: "):
        decide([",a,,b,", row], paper("a"))


def test_explain(command):
    known = work(
        doi="10.1000/a",
        title=TITLE,
        publication_year=2021,
        authorships=[authorship("Ada Quill", 1, ORCID_1), authorship("Bob Sample")],
    )
    Path("works.json").write_bytes(as_bytes(known))
    both = {"author": "A. Quill and B. Sample"}
    Path("refs.bib").write_text(paper("a", doi="10.1000/a", **both) + paper("b", title="Another study", **both))
    command("build", "works.json", "refs.bib")

    for name in "doi:10.1000/A", "a", "openalex:W1":
        lines = command("explain", name).stdout.splitlines()
        assert lines[0] == "Work https://doi.org/10.1000/a"
        assert f"  [2] openalex:W1  works.json:1  {TITLE}" in lines
        assert "  [1] and [2]: same DOI 10.1000/a [id-and-title]" in lines
        assert "  year: '2021' from [2] won over '2020' from [1]" in lines
    person = command("explain", ORCID_1).stdout
    assert "printed as A. Quill" in person
    assert "refs.bib:8" in person
    assert "and doi:10.1000/a: weight +" in person and "(B Sample)" in person
    assert command("explain", "nobody").exit_code == 2
