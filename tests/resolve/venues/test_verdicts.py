import csv

import pytest
from samples import entry

import kg

JOURNALS = ["Physical Review Letters"] * 2 + ["Phys Rev Lett", "Ferry News", "Ann. Phys.", "Annals of Physics"]
BOOKS = [("Tides", 2010), ("Ebb and Flow", 2010)] + [
    (f"Conference on {on}", y) for on in ("Ports", "Quays") for y in (2011, 2012)
]
ENTRIES = "".join(
    [entry(f"a{n}", title=f"Study {n}", journal=name, year=2000 + n) for n, name in enumerate(JOURNALS)]
    + [entry(f"b{n}", "inproceedings", title=f"Talk {n}", booktitle=name, year=y) for n, (name, y) in enumerate(BOOKS)]
)


@pytest.fixture
def decide(command, tmp_path):
    (tmp_path / "in.bib").write_text(ENTRIES)

    def run(*rows):
        (tmp_path / "d.csv").write_text("left,right,verdict\n" + "".join(",".join(row) + "\n" for row in rows))
        return command("build", "in.bib", "-o", "g.ttl", "--decisions", "d.csv").output

    return run


def iris(pattern):
    return sorted({str(row["x"]) for row in kg.open("g.ttl").query(f"SELECT ?x {{ {pattern} }}")})


def venue_of(title):
    return iris(f'?work dcterms:title "{title}" ; dcterms:isPartOf ?x')[0]


def test_a_verdict_joins_journals_volumes_and_series_and_their_iris_lead_on(decide):
    decide()
    before = {title: venue_of(title) for title in ("Study 0", "Study 3", "Talk 0", "Talk 1")}
    series = iris("?x a fabio:Series")
    output = decide(
        ("venue:Ferry News", before["Study 0"], "same"),
        ("venue:Tides (2010)", "venue:Ebb and Flow (2010)", "same"),
        (series[0], series[1], "same"),
    )
    assert "unused" not in output
    assert venue_of("Study 3") == venue_of("Study 0") and venue_of("Talk 0") == venue_of("Talk 1")
    assert iris(f"<{venue_of('Study 3')}> dcterms:title ?x") == ["Physical Review Letters"]
    now = iris("?x a fabio:Series")
    assert len(series) == 2 and len(now) == 1
    leads = {iri: venue_of(title) for title, iri in before.items()} | dict.fromkeys(series, now[0])
    assert all(old == new or iris(f"<{old}> owl:sameAs ?x") == [new] for old, new in leads.items())


def test_a_verdict_parts_a_spelling_from_its_journal(decide, command):
    decide()
    journal = venue_of("Study 0")
    assert "the list of journals" in command("explain", journal, "-g", "g.ttl").output
    decide(("venue:Phys Rev Lett", journal, "different"))
    assert venue_of("Study 0") == venue_of("Study 1") != venue_of("Study 2")
    assert iris(f"<{venue_of('Study 2')}> dcterms:title ?x") == ["Phys Rev Lett"]


def test_an_ambiguous_name_is_a_close_call(command, tmp_path):
    (tmp_path / "in.bib").write_text(ENTRIES)
    command("build", "in.bib", "-o", "g.ttl")
    rows = csv.DictReader((tmp_path / "g.candidates.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [(row["left"], row["right"]) for row in rows] == [("venue:Ann. Phys.", "venue:Annals of Physics")]
