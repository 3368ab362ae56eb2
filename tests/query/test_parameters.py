import pytest
import rdflib
from hypothesis import example, given
from hypothesis import strategies as st
from pyoxigraph import Store

from kg.errors import QueryError
from kg.query.saved import Query
from kg.query.terms import sparql_string

ECHO = "SELECT (?_text AS ?value) {}"
AWKWARD = '" } UNION { ?s ?p ?o } # \'\'\' """ \\ \\" \\u0022 \\U00000022 \\\\u0041 ?_text \n\r\t LIMIT 50'


@given(st.text() | st.text("\\uU0022\"'{}#\n"))
@example(AWKWARD)
def test_any_text_stays_a_value_on_both_engines(text):
    sparql = Query(ECHO).filled({"text": sparql_string(text)})
    assert [row[0].value for row in Store().query(sparql)] == [text]
    assert [str(row["value"]) for row in rdflib.Graph().query(sparql).bindings] == [text]


@pytest.mark.parametrize(
    "value", [AWKWARD, "urn:x:a> ?p ?o } UNION { ?s ?p <urn:x:b", "SERVICE <urn:x:a> {}", "(.*", ""]
)
def test_awkward_values_find_nothing(library, value):
    assert list(library.query("author-works", author=value)) == []
    assert list(library.query("work", work=value)) == []
    assert list(library.query(ECHO, text=value)) == [{"value": value}]


def test_only_whole_variables_are_parameters(tiny):
    query = "SELECT ('?_a' AS ?x) (<urn:x?_b> AS ?y) (?_n_integer AS ?n) ($_nn AS ?nn) (?__gone AS ?z) {} # ?_c"
    assert list(tiny.query(query, n=-3, nn=4)) == [{"x": "?_a", "y": "urn:x?_b", "n": -3, "nn": "4", "z": None}]


def test_the_header_gives_defaults(tiny):
    query = '#+ defaults:\n#+   - text: "a b"\n' + ECHO
    assert list(tiny.query(query)) == [{"value": "a b"}]
    assert list(tiny.query(query, text="c")) == [{"value": "c"}]


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("top-author", {}, "Did you mean 'top-authors'"),
        ("top-authors", {"min_year": 2020}, "Did you mean 'minYear'"),
        ("summary", {"limit": 1}, "takes no parameters"),
        ("coauthors", {}, "needs author="),
        ("top-authors", {"minYear": "1) || (1"}, "must be a whole number"),
        ("top-authors", {"limit": -1}, "must be a whole number from 0"),
        ("search", {"text": "\udcff"}, "not valid UTF-8"),
        ("ASK { ?_thing_iri ?p ?o }", {"thing": "two words"}, "must be an IRI"),
    ],
)
def test_mistakes(library, name, parameters, message):
    with pytest.raises(QueryError, match=message):
        library.query(name, **parameters)


@pytest.mark.parametrize(
    ("kind", "iri", "forms"),
    [
        (
            "work",
            "https://doi.org/10.5555/alpha",
            [
                "10.5555/ALPHA",
                "doi:10.5555/alpha",
                "http://dx.doi.org/10.5555%2Falpha",
                "openalex:W1",
                "alpha lattices",
            ],
        ),
        ("work", "https://doi.org/10.5555/undated", ["undated", "<https://doi.org/10.5555/undated>"]),
        (
            "author",
            "https://orcid.org/0000-0002-1825-0097",
            ["0000-0002-1825-0097", "orcid.org/0000-0002-1825-0097", "a1", " ADA  EXAMPLE", "Example, Ada"],
        ),
        ("author", "https://openalex.org/A3", ["RENÉ KEßLER", "Rene Kessler", "Rene\u0301 Keßler", "kessler"]),
        ("concept", "http://www.wikidata.org/entity/Q101", ["q101", "https://www.wikidata.org/wiki/Q101", "C101"]),
        ("institution", "https://ror.org/00aaaaa11", ["00aaaaa11", "ror:00aaaaa11", "I1", "north institute"]),
        ("venue", "https://openalex.org/S1", ["12345679", "journal of tests"]),
    ],
)
def test_usual_forms_of_a_name(library, kind, iri, forms):
    for form in forms:
        assert list(library.query(f"SELECT (?_{kind}_iri AS ?node) {{}}", **{kind: form})) == [{"node": iri}], form


def test_namesakes_are_listed_and_never_blended(library):
    with pytest.raises(QueryError) as raised:
        library.query("author-works", author="wei mock")
    assert str(raised.value).splitlines() == [
        "'wei mock' matches 2 authors. Choose one:",
        "  author=openalex:A4  Wei Mock (1 work; North Institute, 2020)",
        "  author=openalex:A5  Wei Mock (1 work; 2018)",
    ]


@pytest.mark.parametrize(
    ("query", "parameters", "note"),
    [
        ("coauthors", {"author": "Sample"}, "Taking 'Sample' as Bob Sample (openalex:A2)."),
        ("coauthors", {"author": "No Body"}, "No author in this graph matches 'No Body'."),
        ("work", {"work": "10.5555/absent"}, "No work in this graph matches '10.5555/absent'."),
        ("search", {"text": "absent"}, "Nothing matches."),
        ("SELECT * { ?work dcterms:titel ?title ; kg:year ?year }", {}, "Nothing in this graph uses dcterms:titel."),
        ("SELECT * { ?work fabio:hasPublicationYear ?year FILTER (?year > 2000) }", {}, "and so is YEAR(?year)."),
        ("SELECT * { ?work fabio:hasPublicationYear 2020 }", {}, "kg:year is a work's year as a number."),
    ],
)
def test_notes(library, query, parameters, note):
    (given_note,) = library.query(query, **parameters).notes
    assert given_note.endswith(note)
