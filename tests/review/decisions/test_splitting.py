"""A verdict parts what the user meant to part, and one that only confirms the build changes nothing."""

import pytest
from samples import entry

import kg
from kg.review.sheets.decisions_file import read_sheet

ISLANDS = "Hiiumaa", "Saaremaa", "Muhu", "Vormsi", "Kihnu", "Ruhnu"
SALT = {"title": "Salt in the marshes of the northern coast", "author": "Tarvo, Enn", "journal": "Marsh Letters"}
ENTRIES = [
    *(
        entry(name, title=f"Mosses of {name}", author="Vetemaa, Ilse", year=2000 + n, journal="Moss Notes")
        for n, name in enumerate(ISLANDS)
    ),
    entry("stray", title="Lichens on stone walls", author="Vetemaa, Indrek", year=1990),
    entry("salt1", **SALT, year=2018),
    entry("salt2", **SALT, year=2018, volume=5),
    entry("salt3", **SALT, year=2010),
]


@pytest.fixture
def project(tmp_path):
    (tmp_path / "group.bib").write_text("".join(ENTRIES))
    (tmp_path / "kg.toml").write_text('inputs = ["group.bib"]\n')
    kg.build(tmp_path / "kg.toml")
    return tmp_path / "kg.toml"


def islands_by_person(project):
    found = kg.open(project).query("""
        SELECT (GROUP_CONCAT(SUBSTR(?title, 11)) AS ?islands) {
            ?work dcterms:creator ?person ; dcterms:title ?title FILTER (STRSTARTS(?title, "Mosses"))
        } GROUP BY ?person
    """)
    return sorted(sorted(row["islands"].split()) for row in found)


def test_different_on_what_is_apart_already_changes_no_iri(project):
    graph = project.with_name("output") / "graph.ttl"
    before = graph.read_bytes()
    rows = "verdict,left,left_author,right,right_author\ndifferent,salt1,,salt3,\ndifferent,stray,1,Muhu,1\n"
    project.with_name("corrections.csv").write_text(rows)
    assert kg.build(project).decisions.applied == 2
    assert graph.read_bytes() == before


def test_one_row_takes_a_work_from_a_person_and_no_later_row_replaces_it(project):
    graph = kg.open(project)
    (row,) = read_sheet(graph.correct("not", "Hiiumaa", "Ilse Vetemaa").file).decisions()
    (partner,) = (island for island in ISLANDS if island in row["right"])
    graph.correct("not", partner, "Ilse Vetemaa")
    assert kg.build(project).decisions.applied == 2
    assert sorted(set(ISLANDS) - {"Hiiumaa", partner}) in islands_by_person(project)


def test_a_work_leaves_a_person_whom_the_user_has_joined_to_another(project):
    project.with_name("corrections.csv").write_text(
        "verdict,left,left_author,right,right_author\nsame,stray,1,Muhu,1\n"
    )
    kg.build(project)
    kg.open(project).correct("not", "Kihnu", "Ilse Vetemaa")
    assert kg.build(project).decisions.unused == 0
    assert islands_by_person(project) == [sorted(set(ISLANDS) - {"Kihnu"}), ["Kihnu"]]
