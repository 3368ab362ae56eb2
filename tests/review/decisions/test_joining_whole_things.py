"""The verdict `same` joins two people or works as the user saw them, and undoes no earlier join."""

from pathlib import Path

import pytest
from samples import entry

import kg

PLACES = ["north", "south", "east", "west", "inner", "outer", "upper", "lower"]


@pytest.fixture
def decide(command):
    def run(entries, *rows):
        Path("refs.bib").write_text("".join(entries))
        Path("mine.csv").write_text("\n".join(["verdict,left,left_author,right,right_author", *rows]))
        built = command("build", "refs.bib", "--decisions", "mine.csv")
        assert built.exit_code == 0, built.output
        return built.stderr

    return run


def papers(key, author, count):
    return [
        entry(f"{key}{at}", title=f"Gulls of the {place} {key} coast", author=author, year=2010 + at, journal="Birds")
        for at, place in enumerate(PLACES[:count])
    ]


def keys_by(path):
    things = {}
    for row in kg.open().query(f"SELECT * {{ ?w prov:wasDerivedFrom/dcterms:identifier ?key . {path} }}"):
        things.setdefault(row["x"], []).append(row["key"])
    return sorted(" ".join(sorted(keys)) for keys in things.values())


def people():
    return keys_by("?w dcterms:creator ?x")


@pytest.mark.parametrize("other", ["Halyard, Ida", "Marshall, Ida", "Marsh, Irene"])
@pytest.mark.parametrize("row", ["same,a0,1,b0,1", "same,b1,1,a3,1"])
def test_two_whole_people_are_joined(decide, command, other, row):
    entries = papers("a", "Marsh, Ida", 5) + papers("b", other, 3)
    decide(entries)
    assert people() == ["a0 a1 a2 a3 a4", "b0 b1 b2"]
    assert "applied: 1 of 1" in decide(entries, row)
    assert people() == ["a0 a1 a2 a3 a4 b0 b1 b2"]
    (person,) = kg.open().query("SELECT ?x { ?x a foaf:Person }")
    assert command("explain", person["x"]).stdout.count("your decision") == 1


def test_one_mention_is_moved_by_two_verdicts(decide):
    entries = papers("a", "Marsh, Ida", 3) + papers("b", "Halyard, Ida", 2)
    assert "applied: 3 of 3" in decide(entries, "different,a2,1,a0,1", "different,a2,1,a1,1", "same,a2,1,b0,1")
    assert people() == ["a0 a1", "a2 b0 b1"]


def test_a_verdict_of_different_still_outranks_inference(decide):
    entries = papers("a", "Marsh, Ida", 2) + papers("b", "Halyard, Ida", 2)
    assert "applied: 2 of 2" in decide(entries, "same,a0,1,b0,1", "different,a1,1,b0,1")
    assert people() == ["a0 b0 b1", "a1"]


def test_two_whole_works_are_joined(decide):
    paper = {"title": "Sorting distributive lattices in linear time", "author": "Quill, Ada", "journal": "Tests"}
    entries = [entry(f"{key}{at}", **paper, year=year) for key, year in [("a", 2015), ("b", 2020)] for at in range(2)]
    decide(entries)
    assert keys_by("BIND (?w AS ?x)") == ["a0 a1", "b0 b1"]
    decide(entries, "same,a0,,b0,")
    assert keys_by("BIND (?w AS ?x)") == ["a0 a1 b0 b1"]
