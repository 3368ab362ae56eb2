import pytest

from kg import resources
from kg.query.saved import Query
from kg.query.sparql.hints import hints
from kg.query.sparql.parsing import parse


@pytest.mark.parametrize(
    ("sparql", "note"),
    [
        (
            "SELECT ?titel { ?w dcterms:title ?title }",
            "no pattern there binds it. Did you mean '?title'?",
        ),
        ("SELECT ?y { ?w kg:year ?y FILTER (?yaer > 2000) }", "?yaer has no value"),
        ("SELECT ?t { { SELECT ?w { ?w dcterms:title ?t } } }", "?t has no value"),
        ("SELECT ?w { ?w kg:year ?y { ?w a ?c FILTER (?y > 2000) } }", "?y has no value"),
        ("SELECT ?x (COUNT(*) AS ?n) { ?w kg:year ?y } GROUP BY ?x", "?x has no value"),
        ("SELECT (COUNT(?work) AS ?n) { ?w kg:year ?y }", "?work has no value"),
        ("SELECT ?y { ?w kg:year ?y ; kg:citedByCount ?c } GROUP BY ?y HAVING (?c > 5)", "neither grouped nor"),
        ("ASK { ?w kg:year ?y FILTER EXISTS { SELECT ?z { ?v kg:year ?z FILTER (?z > ?y) } } }", "?y has no value"),
        ("ASK { ?w kg:date ?d FILTER (?d > '2020-1-1'^^xsd:date) }", "'2020-1-1' is not an xsd:date."),
        ("ASK { ?w kg:date ?d FILTER (?d > '2020-01-01Z'^^xsd:date) }", "has a time zone"),
        ("ASK { ?w kg:date ?d FILTER (?d > xsd:date('2020')) }", "cannot be cast to an xsd:date."),
        ("CONSTRUCT { ?w rdfs:label ?titel } { ?w dcterms:title ?title }", "?titel has no value"),
        ("SELECT * { ?w dcterms:issued ?d FILTER (?d >= '2020-01-01'^^xsd:date) }", "kg:date holds a whole date"),
        ("SELECT * { ?w fabio:hasPublicationYear ?y FILTER (?y > 2000) }", "kg:year is a work's year as a number"),
        ("SELECT * { ?w kg:year ?y FILTER (?y = '2020') }", "?y is a number, which never equals text. Use STR(?y)."),
        ("SELECT * { ?w prism:volume ?v FILTER (?v > 5) }", "Use xsd:integer(?v)"),
        ("SELECT (SUM(?v) AS ?n) { ?w prism:volume ?v }", "Where ?v is text, SUM gives nothing."),
        ("SELECT * { ?w a [] FILTER REGEX(?w, 'doi') }", "Where ?w is an IRI, REGEX gives nothing. Use STR(?w)."),
        ("SELECT * { ?w dcterms:creator ?a, ?b FILTER (?a < ?b) } LIMIT 1", "IRIs have no order"),
    ],
)
def test_what_cannot_work_gets_a_note(command, examples, sparql, note):
    result = command("query", sparql, "-g", examples.path)
    assert result.exit_code == 0
    assert note in result.stderr


@pytest.mark.parametrize(
    "sparql",
    [
        "SELECT ?y (COUNT(*) AS ?n) { ?w kg:date ?d } GROUP BY (YEAR(?d) AS ?y) HAVING (?n > 1) ORDER BY ?n",
        "SELECT * { ?w kg:year ?y OPTIONAL { ?w kg:citedByCount ?c FILTER (?c > 2030 - ?y) } }",
        "SELECT * { ?w kg:year ?y FILTER NOT EXISTS { { ?v kg:year ?z FILTER (?z > ?y) } UNION { ?w co:index ?y } } }",
        "SELECT * { FILTER (?y > 2000.5) ?w kg:year ?y BIND (CONCAT(STR(?y), '!') AS ?x) }",
        "SELECT * { { ?w kg:year ?v FILTER (?v > 100) } UNION { ?w dcterms:title ?v FILTER CONTAINS(?v, 'a') } }",
        "SELECT * { ?s ?p ?o FILTER (?o > 5 || CONTAINS(?o, 'a') || ?o = ?__optional) }",
    ],
)
def test_a_sound_query_gets_none(library, sparql):
    assert hints(parse(sparql), library.kinds_of) == []


@pytest.mark.parametrize("path", sorted(resources.folder("queries").rglob("*.rq")), ids=lambda path: path.stem)
def test_a_saved_query_gets_none(library, path):
    query = Query(path.read_text(encoding="utf-8"))
    examples = {"iri": "<urn:a>", "literal": '"a"', "integer": "1", "number": "1"}
    sparql = query.filled({name: examples[each.type] for name, each in query.parameters.items()})
    assert hints(parse(sparql), library.kinds_of) == []
