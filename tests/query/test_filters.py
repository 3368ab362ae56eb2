"""A filter's value means the same everywhere, and `source` also chooses whose citation counts are shown."""

import csv
import re
import shutil

import pytest
from explorer import serving
from page_reading import panel
from samples import ROOT, as_bytes, authorship, entry, work

import kg

SCOPUS = """Authors,Title,Year,Source title,DOI,Cited by,Document Type,EID
Roe R.,Tides of the north,2020,Sea,10.5555/tides,5,Article,2-s2.0-1
Roe R.,Ice of the south,2021,Sea,10.5555/ice,1,Article,2-s2.0-2
Roe R.,Salt of the east,2021,Sea,10.5555/salt,,Article,2-s2.0-3
"""
ROE = [authorship("R. Roe", 1)]
TIDES = work(1, title="Tides of the north", doi="10.5555/tides", publication_year=2020, authorships=ROE)
OPENALEX = [
    TIDES | {"cited_by_count": 9, "updated_date": "2023-01-01"},
    TIDES | {"cited_by_count": 2, "updated_date": "2024-01-01"},
    work(2, title="Ice of the south", doi="10.5555/ice", publication_year=2021, authorships=ROE, cited_by_count=30),
    work(3, title="Salt of the east", doi="10.5555/salt", publication_year=2021, authorships=ROE),
]
BOOK = entry("part", "incollection", title="Fog", booktitle="Weather", year=2020, month=5, editor="Eve Editor")
SOURCES, TYPES = "This graph has: OpenAlex, Scopus.", "This graph has: JournalArticle, BookChapter."


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("filters")
    inputs = {"scopus.csv": SCOPUS, "works.jsonl": OPENALEX, "own.bib": BOOK + BOOK}
    for name, content in inputs.items():
        (folder / name).write_bytes(as_bytes(content))
    kg.build([folder / name for name in inputs], folder / "graph.ttl")
    return kg.open(folder / "graph.ttl")


@pytest.fixture(scope="module")
def site(graph):
    with serving(graph.path) as server:
        yield server


@pytest.mark.parametrize(
    ("source", "counts", "impact"),
    [
        (None, {"ice": 30, "tides": 5, "salt": 0}, (3, 35, 2)),
        (" scopus\xa0", {"tides": 5, "ice": 1, "salt": 0}, (3, 6, 1)),
        ("OpenAlex", {"ice": 30, "tides": 2}, (3, 32, 2)),
    ],
)
def test_a_source_shows_its_own_counts(graph, tmp_path, source, counts, impact):
    cited = [(row["doi"][8:], row["citations"]) for row in graph.query("most-cited", source=source)]
    assert cited == list(counts.items())
    (author,) = graph.query("author-impact", source=source)
    assert (author["works"], author["citations"], author["hIndex"]) == impact
    for name, options in {
        "a": {"source": source},
        "b": {"query": "most-cited", "parameters": {"source": source}},
    }.items():
        graph.export_works(path := tmp_path / f"{name}.csv", **options)
        rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
        assert {row["DOI"][8:]: int(row["Cited by"]) for row in rows if row["Cited by"]} == counts


@pytest.mark.parametrize(
    ("name", "value", "listed", "status"),
    [("source", "WoS", SOURCES, 0), ("type", "Thesis", TYPES, 0), ("type", "Artikel", TYPES, 2)],
)
def test_a_wrong_value_lists_those_of_the_graph(graph, site, command, name, value, listed, status):
    asked = command("query", "top-authors", f"{name}={value}", "-g", graph.path)
    assert (asked.exit_code, listed in asked.stderr) == (status, True)
    for what, output in ("works", "w.ris"), ("coauthorship", "n.gexf"):
        exported = command("export", what, f"--{name}", value, "-g", graph.path, "-o", output)
        assert (exported.exit_code, listed in exported.stderr) == (2, True)
    assert listed in site.get("/query", params={"saved": "top-authors", name: value}).text
    with pytest.raises((kg.InputError, kg.QueryError), match=listed):
        graph.network("coauthorship", **{name: value})


def test_a_value_is_trimmed(graph, site):
    padded = {"type": " journal article\t", "source": " Scopus "}
    assert [row["works"] for row in graph.query("top-authors", **padded)] == [3]
    assert len(graph.network("coauthorship", **padded)) == 1
    assert "1 row" in panel(site.get("/query", params={"saved": "top-authors", **padded}).text, "Answer")


def test_input_records_are_those_of_kg_sources(graph, site):
    assert sum(row["records"] for row in graph.sources()) == 9
    assert re.search("distinct records 8 .* the 9 records of the sources", panel(site.get("/").text, "In this graph"))


def test_only_publications_have_a_year_and_a_whole_date(graph, site):
    dated = graph.query("SELECT ?year (STR(?date) AS ?day) { ?work kg:year ?year ; kg:date ?date } ORDER BY ?date")
    days = [(2020, "2020-01-01"), (2020, "2020-05-01"), (2021, "2021-01-01"), (2021, "2021-01-01")]
    assert [(row["year"], row["day"]) for row in dated] == days
    assert not graph.query("ASK { ?thing kg:year|kg:date ?when MINUS { ?thing a kg:Publication } }")
    (editor,) = graph.query("SELECT ?person { ?person foaf:name 'Eve Editor' }")
    assert "2020 Weather" in panel(site.get("/page", params={"id": editor["person"]}).text, "Edited or translated")


@pytest.mark.parametrize(
    ("query", "fault"),
    [
        ("open-access", "the share of open works is too high"),
        ("most-cited", "have no count"),
        ("SELECT * { ?work kg:year 2020 }", "its venues have kg:year too"),
        ("SELECT * { ?work a kg:Publication OPTIONAL { ?work kg:date ?date } }", "it has no kg:date"),
        ("concept-rollup", "no built-in parents"),
        ("works-per-year", None),
    ],
)
def test_a_graph_of_an_earlier_model_says_when_to_build_again(graph, tmp_path, query, fault):
    shutil.copy(ROOT / "tests/review/older_formats/2/graph.ttl", path := tmp_path / "graph.ttl")
    with path.open("a") as file:
        file.write("""<urn:paper> dcterms:isPartOf <urn:book> ; dcterms:accessRights pso:open-access .
            <urn:paper> dcterms:subject <urn:concept> . <urn:book> kg:year 2020 . <urn:record> dc:source "Scopus" .""")
    advice = [note for note in kg.open(path).query(query).notes if note.endswith("Build it again.")]
    assert [fault in note for note in advice] == [True] * bool(fault)
    assert not any("again" in note for note in graph.query(query).notes)
