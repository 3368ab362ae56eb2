import csv
import io
import json
import sys
from datetime import date

import pytest
import rdflib

from kg.errors import KgError, QueryError

VALUES = """SELECT * { VALUES (?number ?other) {
  (1 1.5) (UNDEF true) (3 "2020-02-03"^^xsd:date) (4 "2021-02-30"^^xsd:date) (5 wd:Q1) (6 "a\\tb\\n\\"c\\""@en) } }"""


def test_rows_hold_python_values(tiny):
    result = tiny.query(VALUES)
    assert (result.columns, len(result)) == (["number", "other"], 6)
    others = [1.5, True, date(2020, 2, 3), "2021-02-30", "http://www.wikidata.org/entity/Q1", 'a\tb\n"c"']
    assert [row["other"] for row in result] == others


def test_a_data_frame_keeps_whole_numbers_beside_gaps(tiny):
    frame = tiny.query(VALUES).to_pandas()
    assert (frame.shape, str(frame["number"].dtype), frame["number"].sum()) == ((6, 2), "Int64", 19)


def test_missing_pandas_is_explained(tiny, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(KgError, match="pip install pandas"):
        tiny.query(VALUES).to_pandas()


@pytest.mark.parametrize("format", ["csv", "tsv", "json", "xml"])
def test_rdflib_reads_each_format(tiny, format):
    written = tiny.query('SELECT ?s ?text { ?s ?p ?o BIND ("é, \\"<&>\\"" AS ?text) }').serialize(format)
    rows = rdflib.query.Result.parse(io.BytesIO(written), format=format)
    assert [tuple(map(str, row)) for row in rows] == [("urn:x:a", 'é, "<&>"')]


def test_no_csv_cell_is_a_formula(tiny):
    result = tiny.query("SELECT * { VALUES ?x { '=1+1' '+a' '-a' '@a' ' =a' '\\ta' '=a'^^xsd:integer -5 'a=b' } }")
    cells = [cell for (cell,) in csv.reader(io.StringIO(result.serialize("csv").decode()))]
    assert cells == ["x", "'=1+1", "'+a", "'-a", "'@a", "' =a", "'\ta", "'=a", "-5", "a=b"]
    assert json.loads(result.serialize("json"))["results"]["bindings"][0]["x"]["value"] == "=1+1"


def test_xml_refuses_what_it_cannot_carry(tiny):
    with pytest.raises(QueryError, match="control character"):
        tiny.query("SELECT (?_text AS ?x) {}", text="\x01").serialize("xml")


@pytest.mark.parametrize(("said", "truth"), [("one", True), ("two", False)])
def test_ask(tiny, said, truth):
    result = tiny.query("ASK { ?s ?p ?_said }", said=said)
    assert bool(result) is truth
    assert json.loads(result.serialize("json"))["boolean"] is truth
    assert result.serialize() == f"{truth}\n".lower().encode()


@pytest.mark.parametrize("format", [None, "ntriples"])
def test_constructed_triples(tiny, format):
    result = tiny.query("CONSTRUCT { ?s dcterms:title 'a\\tb .\\n' ; kg:year 2020 } { ?s ?p ?o }")
    assert [row["object"] for row in result] == ["a\tb .\n", 2020]
    graph = rdflib.Graph().parse(data=result.serialize(format), format="nt" if format else "turtle")
    assert {value.toPython() for value in graph.objects()} == {"a\tb .\n", 2020}


def test_a_table_wraps_text_aligns_wide_letters_and_keeps_identifiers_whole(tiny):
    result = tiny.query("""SELECT ?title ?n ?work { VALUES (?title ?n ?work) {
        ("A title that is too long for one line" 7 <https://doi.org/10.5555/a-long-name>) ("格子" 12 UNDEF) } }""")
    assert result.to_table(width=50).splitlines() == [
        "title                   n  work",
        "─────────────────────  ──  ───────────────────────",
        "A title that is too     7  doi:10.5555/a-long-name",
        "long for one line",
        "格子                   12",
    ]


def test_a_table_shows_escape_codes_and_markup_as_text(tiny):
    result = tiny.query("SELECT (?_text AS ?x) {}", text="\x1b[2J\x9b\u202e[red]\nb")
    assert result.to_table().splitlines()[2:] == ["\\u001B[2J\\u009B\\u202E[red] b"]
