"""`kg diff`, and the totals that a rebuild prints."""

import random
import shutil
from pathlib import Path

import pytest
from samples import ORCID_1, as_bytes, authorship, entry, work

import kg
from kg.review.changes.fields import Totals

TITLES = [
    "Salt in the soils of northern harbours",
    "Tides and the rusting of moorings",
    "Counting gulls from a moving ferry",
    "Drainage of slate quarries in winter",
    "Lichen on the walls of lighthouses",
    "Fog signals and the hearing of seals",
]


def paper(number, key=None, **fields):
    usual = {"title": TITLES[number], "author": "Marsh, Ida and Wren, Tom", "year": 2001, "journal": "Coastal Notes"}
    return entry(key or f"k{number}", **usual | fields)


@pytest.fixture
def rebuild(command):
    """Builds onto the last graph, checks the totals against `kg diff`, and gives that one's rows."""

    def run(*inputs, **options):
        had_graph = Path("output/graph.ttl").exists() and shutil.copy("output/graph.ttl", "old.ttl")
        for number, content in enumerate(inputs):
            Path(f"input-{number}").write_bytes(as_bytes(content))
        run.report = kg.build([f"input-{number}" for number in range(len(inputs))], **options)
        if not had_graph:
            assert run.report.changes is None
            return []
        changes = kg.diff("old.ttl")
        assert run.report.changes == changes.totals
        return [(row["change"], row["title"], row["field"], row["old"], row["new"]) for row in changes]

    return run


def test_each_kind_of_change_is_named_with_its_field(rebuild, command):
    rebuild(paper(0) + paper(1) + paper(2, doi="10.5555/2") + paper(3) + paper(5, keywords="fog, seals"))
    iris = {row["title"]: row["work"] for row in kg.open().query("SELECT * { ?work dcterms:title ?title }")}
    changed = paper(0, year=2002, journal="Inland Letters", author="Marsh, Ida") + paper(5, keywords="seals, fog")
    Path("same.csv").write_text("verdict,left,right\nsame,k2,k3\n")
    assert rebuild(changed + paper(2, doi="10.5555/2") + paper(3) + paper(4), decisions="same.csv") == [
        ("added", TITLES[4], None, None, None),
        ("removed", TITLES[1], None, None, None),
        ("merged", TITLES[2], None, iris[TITLES[3]], "https://doi.org/10.5555/2"),
        ("changed", TITLES[0], "authors", "Ida Marsh; Tom Wren", "Ida Marsh"),
        ("changed", TITLES[0], "year", "2001", "2002"),
        ("changed", TITLES[0], "venue", "Coastal Notes", "Inland Letters"),
    ]
    assert rebuild.report.changes == Totals(added=1, removed=1, merged=1, changed=1)
    shown = command("diff", "old.ttl", "output/graph.ttl", "-f", "csv")
    assert shown.stdout.startswith("change,work,title,field,old,new") and "1 merged, 1 changed" in shown.stderr
    assert "0 added, 0 removed, 0 merged, 0 changed" in command("build", "input-0").stderr


def test_a_work_is_not_changed_by_the_new_iri_of_its_author_its_venue_or_its_base(rebuild):
    rebuild(paper(0))
    located = {"source": {"id": "https://openalex.org/S1", "display_name": "COASTAL NOTES", "type": "journal"}}
    people = [authorship("Ida Marsh", 1, ORCID_1), authorship("Tom Wren", 2)]
    other = work(1, authorships=people, primary_location=located, publication_year=2001)
    assert [row[0] for row in rebuild(paper(0), other)] == ["added"]
    assert rebuild.report.redirects >= 3
    assert rebuild(paper(0), other, base="https://example.org/id/") == []


def test_corrections_change_the_works_that_show_them_but_a_venue_s_new_name_changes_none(rebuild):
    papers = paper(0, doi="10.5555/0") + paper(1, author="Reed, Ann") + paper(2)
    rebuild(papers)
    graph = kg.open()
    graph.correct("set", "10.5555/0", "doi", "10.5555/9")
    graph.correct("set", "Ann Reed", "name", "Ann K. Reed")
    graph.correct("set", "Coastal Notes", "name", "Notes from the Coast")
    changes = rebuild(papers, corrections="corrections.csv")
    assert rebuild.report.decisions.applied == 3
    assert changes == [
        ("changed", TITLES[0], "doi", "10.5555/0", "10.5555/9"),
        ("changed", TITLES[1], "authors", "Ann Reed", "Ann K. Reed"),
    ]


def test_a_replaced_doi_is_a_change_but_next_year_s_column_is_another_work(rebuild):
    rebuild(paper(0, doi="10.5555/0") + paper(1, "old", title="Editorial", doi="10.5555/1"))
    assert rebuild(paper(0, doi="10.5555/9") + paper(1, "new", title="Editorial", doi="10.5555/2", year=2002)) == [
        ("added", "Editorial", None, None, None),
        ("removed", "Editorial", None, None, None),
        ("changed", TITLES[0], "doi", "10.5555/0", "10.5555/9"),
    ]


def test_graphs_that_were_built_apart_are_compared_by_their_records(command, monkeypatch):
    monkeypatch.setattr("kg.pipeline.diff._SMALL_GRAPH_BYTES", 0)
    Path("a.bib").write_text(paper(0) + paper(1))
    Path("b.bib").write_text(paper(0, "again", doi="10.5555/0"))
    kg.build("a.bib", "a/graph.nt.gz", base="https://example.org/id/")
    kg.build(["a.bib", "b.bib"], "b/graph.ttl")
    rows = [(row["change"], row["field"], row["new"]) for row in kg.diff("a/graph.nt.gz", "b/graph.ttl")]
    assert rows == [("changed", "doi", "10.5555/0")]
    Path("other.ttl").write_text("<urn:a> <urn:b> <urn:c> .")
    for name, said in ("other.ttl", "no publications"), ("a.bib", "not valid Turtle"), ("gone.ttl", "no graph"):
        assert said in command("diff", name, "b/graph.ttl").stderr


def test_the_totals_agree_with_the_diff_in_a_random_history(rebuild):
    chance, totals = random.Random(1), []
    choices = {
        "year": [2001, 2002],
        "journal": ["Coastal Notes", "Coastal notes.", "Inland Letters", ""],
        "author": ["Marsh, Ida and Wren, Tom", "Marsh, I. and Wren, T.", "{Tide Group} and Marsh, Ida", "{TIDE GROUP}"],
        "keywords": ["fog, seals", "seals, fog", ""],
        "publisher": ["Quay Press", "Quay Press Ltd", "Moor Books"],
        "kind": ["article", "book"],
    }
    entries = {f"k{number}": {"number": number % 6, "year": 2001 + number // 6} for number in range(10)}
    for _ in range(7):
        for fields in chance.sample(list(entries.values()), 6):
            name = chance.choice([*choices, "doi"])
            fields[name] = chance.choice(choices.get(name) or ["", f"10.5555/{fields['number']}"])
        rebuild("".join(paper(key=key, **entries[key]) for key in chance.sample(list(entries), 8)))
        totals.append(rebuild.report.changes)
    assert all(any(getattr(each, name) for each in totals[1:]) for name in Totals.__struct_fields__)
