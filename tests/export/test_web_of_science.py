"""The plain text as wosfile reads it, and as bibliometrix cuts and matches its fields."""

import json
import re
from collections import Counter

import pytest
import wosfile
from hypothesis import given, settings
from hypothesis import strategies as st
from linked_collection import OLD_DOI

import kg
from kg.export.works.web_of_science.census import Census
from kg.export.works.web_of_science.references import count_confusable, reference_lines
from kg.export.works.web_of_science.spellings import Spellings, distinct
from kg.export.works.whole import Reference
from kg.values.text import fold

AUTHORS = "?work a kg:Publication ; dcterms:creator ?thing . ?thing a foaf:Person"
COUNTED = {
    "AU": AUTHORS,
    "AF": AUTHORS,
    "CR": "?work a kg:Publication ; cito:cites ?thing",
    "C3": "?work a kg:Publication ; (pro:isDocumentContextFor/pro:relatesToOrganization)|kg:authorOrganization ?thing",
}


def exported(graph, path, **filters):
    graph.export_works(path, **filters)
    return {record["TI"] if "TI" in record else record["UT"]: record for record in wosfile.records_from(str(path))}


def listed(record, tag):
    values = record.get(tag, [])
    return [each.strip().upper() for each in (values.split(";") if isinstance(values, str) else values)]


def names_people(record):
    return " ".join(record["AF"]) not in ("Anonymous", record.get("CA"))


def spread(uses):
    """How many works each thing has, whatever it is called."""
    return sorted(Counter(thing for _, thing in set(uses)).values())


def assert_same_counts(graph, path):
    records = list(wosfile.records_from(str(path)))
    assert len({record["UT"] for record in records}) == len(graph.run("SELECT ?work { ?work a kg:Publication }"))
    for tag, pattern in COUNTED.items():
        counted = [record for record in records if tag not in ("AU", "AF") or names_people(record)]
        found = [(record["UT"], name) for record in counted for name in listed(record, tag)]
        assert spread(found) == spread(map(tuple, graph.run(f"SELECT ?work ?thing {{ {pattern} }}").terms())), tag
    # bibliometrix ends an address at each full stop, and takes its last part for the country.
    addresses = [(each["UT"], re.sub(r"\[.*?\]", "", "".join(listed(each, "C1"))).split(".")) for each in records]
    countries = [(work, name) for work, lines in addresses for line in lines if (name := line.split(",")[-1].strip())]
    assert spread(countries) == sorted(row["works"] for row in graph.query("countries", limit=1000))


def local_citations(records):
    """By the cited record's title. bibliometrix compares the first author, the year, the source and the DOI."""
    found = Counter()
    for line in (line for record in records for line in listed(record, "CR")):
        found[(*line.split(", ")[:3], line.partition("DOI")[2].strip())] += 1
    keys = {
        each["TI"]: (listed(each, "AU")[0].replace(",", ""), each.get("PY"), each["J9"], each.get("DI", "").upper())
        for each in records
    }
    return {title: found[key] for title, key in keys.items() if found[key]}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("plain") / "works.txt"


@pytest.fixture(scope="module")
def records(linked, path):
    return exported(linked, path)


def test_an_independent_reader_counts_what_the_graph_does(linked, records, path):
    assert len(records) == 7
    assert_same_counts(linked, path)


def test_a_person_has_one_spelling_and_namesakes_differ(records):
    assert records["Tides of the Baltic Sea"]["AU"][0] == records["Dunes of the north"]["AU"][0]
    names = {name for record in records.values() for name in record["AU"] if name.startswith("Wang")}
    assert names == {"Wang, Yan", "Wang, Yan 2", "Wang, Yi"}


def test_references_find_the_works_of_the_set(records):
    assert local_citations(records.values()) == {
        "Tides of the Baltic Sea": 1,
        "Slate roofs, and how they last": 1,
        "Dunes of the north": 1,
    }


def test_other_references_are_spelled_alike_and_kept_apart(records):
    assert records["Harbours in winter"]["CR"][:3] == [
        "Dock A, 1980, CHAINS FOR ANCHORS IN DEEP WATER",
        "Dock A, 1980, ROPES OF HEMP AND THEIR CARE",
        "Reed IS, 1961, J AM CHEM SOC, V9, P17",
    ]
    assert records["Tides of the Baltic Sea"]["CR"] == ["Reed IS, 1960, J AM CHEM SOC, V8, P300"]
    assert "[Anonymous], OpenAlex W99" in records['Salt "marshes" \\ dunes']["CR"]


def test_addresses_and_keywords(records):
    tides, harbours = records["Tides of the Baltic Sea"], records["Harbours in winter"]
    assert [*tides.author_address.values()] == [
        ["University of Oxford, United Kingdom."],
        ["Peking University, Peoples R China."],
    ]
    assert tides["RP"] == f"{tides['AU'][1]} (corresponding author), Peking University, Peoples R China."
    assert harbours.author_address == {"Quay, Bo": ["Washington University in St Louis, USA."]}
    assert harbours["DE"][0] in tides["DE"]


def test_a_cited_work_that_a_filter_leaves_out_is_still_described(linked, tmp_path):
    cited = exported(linked, tmp_path / "late.txt", min_year=2021)["Harbours in winter"]["CR"]
    assert cited[-1] == "Wang Y, 2005, SEA NOTES, V2, P31"


def test_it_is_read_back_as_bibkgs_own(linked, records, path, tmp_path):
    report = kg.build([path], tmp_path / "again.ttl")
    again = kg.open(tmp_path / "again.ttl")
    assert not report.problems
    for query in (
        "SELECT ?work ?title ?class { ?work a kg:Publication, ?class ; dcterms:title ?title }",
        "SELECT ?work ?source { ?work prov:wasDerivedFrom/dc:source ?source }",
        "SELECT ?work ?id { ?work a kg:Publication ; prism:doi|dcterms:identifier ?id }",
        "SELECT ?work ?title { ?work dcterms:isPartOf/dcterms:title ?title }",
        "SELECT ?work (COUNT(*) AS ?n) { ?work cito:cites ?cited } GROUP BY ?work",
        "SELECT ?work (COUNT(*) AS ?n) { ?work dcterms:creator ?author } GROUP BY ?work",
        "SELECT ?work ?body { ?work pro:isDocumentContextFor/pro:relatesToOrganization ?body }",
    ):
        assert sorted(again.run(query).tsv.splitlines()) == sorted(linked.run(query).tsv.splitlines()), query
    assert {row["format"] for row in again.run("SELECT ?format { ?record kg:format ?format }")} == {"bibkg-wos"}
    assert again.run(f'ASK {{ ?work prism:doi "{OLD_DOI}" }}')
    assert not again.run('ASK { ?person foaf:name ?name FILTER REGEX(?name, "2|Anonymous") }')


def test_it_starts_and_is_numbered_as_a_real_export(records, path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbfFN Clarivate Analytics Web of Science\nVR 1.0\nPT ")
    assert records["Tides of the Baltic Sea"]["UT"] == "WOS:000000000000101"
    assert records["Coasts"]["UT"].startswith("BIBKG:kg")


def test_bibliometrix_gets_the_address_fields_that_it_needs(linked, records, tmp_path):
    assert "Unknown" not in str(records)
    [book] = exported(linked, tmp_path / "books.txt", type="Book").values()
    assert (listed(book, "C1"), book["RP"]) == (["UNKNOWN."], "Unknown.")


def test_bare_dois_and_numbered_groups_keep_apart_and_come_back(tmp_path):
    dois = ["10.1000/a", "10.1000/b"]
    authors = [{"given": "Bo", "family": "Li"}, {"name": "Working Group 2"}]
    cited = [{"key": doi, "DOI": doi} for doi in dois]
    work = {"DOI": "10.1000/c", "type": "journal-article", "title": ["Tides"], "author": authors, "reference": cited}
    (tmp_path / "crossref.json").write_text(json.dumps({"status": "ok", "message-type": "work", "message": work}))
    kg.build([tmp_path / "crossref.json"], tmp_path / "first.ttl")
    [record] = exported(kg.open(tmp_path / "first.ttl"), tmp_path / "works.txt").values()
    assert len({line.partition("DOI ")[0] for line in record["CR"]}) == 2  # as bibliometrix's networks cut them
    kg.build([tmp_path / "works.txt"], tmp_path / "again.ttl")
    again = kg.open(tmp_path / "again.ttl")
    assert exported(again, tmp_path / "again.txt") == {"Tides": record}
    assert not again.run('ASK { ?thing ?property ?text FILTER REGEX(?text, "Unknown") }')


def test_a_reference_of_an_earlier_release_is_cut_into_its_parts():
    cited = Reference("urn:cited", label="Reed I.S., 1960, J AM CHEM SOC, V8, P300")
    assert reference_lines([], [cited], Spellings(Census())) == {"urn:cited": "Reed IS, 1960, J AM CHEM SOC, V8, P300"}


def test_works_that_bibliometrix_would_confuse_are_counted():
    lines = {"a": "Li B, 2001, SEA, P1", "b": "Li B, 2001, SEA, P9", "c": "Li B, 2001, SEA, DOI 10.1/c"}
    assert [count_confusable("ac", cited, lines) for cited in ("a", "ac", "b", "ab")] == [0, 0, 1, 1]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(["a", "A", "á", "a 2", "b"]), min_size=1, max_size=3), max_size=6))
def test_no_two_things_get_one_spelling(choices):
    chosen = distinct({str(number): each for number, each in enumerate(choices)})
    assert len(set(map(fold, chosen.values()))) == len(choices)
