"""Whichever engine answers, the rows are those that Oxigraph gives, unless Oxigraph is the one that is wrong."""

from random import Random

import pytest
from generated_queries import Queries, turtle

import kg
from kg import resources
from kg.model.namespaces import QUERY_PREFIXES
from kg.query.engines import routing, sparq_engine
from kg.query.results import collect
from kg.query.saved import Query

FRACTIONS = "#decimal", "#double"


def cell(term):
    """The standard leaves open how a computed number is spelt, and how many digits a quotient has."""
    if hasattr(term, "datatype") and term.datatype.value.endswith(FRACTIONS):
        return f"{float(term.value):.12g} {term.datatype}"
    return str(term)


def rows(result, ordered=False):
    found = [sorted(zip(result.columns, map(cell, row), strict=True)) for row in result.terms()]
    return found if ordered else sorted(found)


def assert_agree(graph, sparql):
    reference = collect(graph.store().query(sparql, prefixes=QUERY_PREFIXES))
    ordered = "ORDER BY" in sparql
    assert rows(graph.run(sparql), ordered) == rows(reference, ordered), sparql
    return reference


def random_graph(folder, random):
    (folder / "graph.ttl").write_text(turtle(random), encoding="utf-8")
    return kg.open(folder / "graph.ttl")


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return random_graph(tmp_path_factory.mktemp("varied"), Random(0))


@pytest.mark.parametrize("seed", range(4))
def test_generated_queries_get_the_same_rows(seed, tmp_path, monkeypatch):
    answered_by_sparq, run = [], sparq_engine.run

    def counting(*arguments):
        answered_by_sparq.append(run(*arguments))
        return answered_by_sparq[-1]

    monkeypatch.setattr(sparq_engine, "run", counting)
    random = Random(seed)
    graph, queries = random_graph(tmp_path, random), Queries(random)
    for _ in range(300):
        assert_agree(graph, queries.query())
    # Otherwise Oxigraph might have been compared with itself, or nothing with nothing.
    assert sum(len(result) > 0 for result in answered_by_sparq) > 120


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("3 - 1 - 1", 1),
        ("5-1+1", 5),
        ("5 -1 -1", 3),
        ("10 - 2 * 3 + 1", 5),
        ("1 - -1 - 1", 1),
        ("8 / 2 / 2", 2),
        ("1 / 4 * 100", 25),
        ("3 * 100 / 3", 100),
        ("100 * 3 * 1 / 3", 100),
        ('ROUND(STRLEN("a") / xsd:integer("4") * 100)', 25),
        ("(1 + 1) / (2 + 2) * 100", 50),
        ("100.0 * 1 / 4", 25),
        ("1 + 2 - 4", -1),
    ],
)
def test_arithmetic_goes_from_left_to_right(graph, expression, value):
    assert list(graph.run(f"SELECT (({expression}) = {value} AS ?right) {{}}")) == [{"right": True}]


def test_dates_of_mixed_precision_are_in_order_of_time(graph):
    dates = [row[0].value for row in graph.run("SELECT ?date { ?work dcterms:issued ?date } ORDER BY ?date").terms()]
    assert len({len(date) for date in dates}) == 3
    assert dates == sorted(dates)
    ends = graph.run("SELECT (MIN(?date) AS ?first) (MAX(?date) AS ?last) { ?work dcterms:issued ?date }")
    assert [term.value for term in next(ends.terms())] == [dates[0], dates[-1]]


@pytest.mark.parametrize("condition", ["?date != {}", "?date NOT IN ({})", "!(?date = {})"])
def test_dates_of_another_precision_are_unequal(graph, condition):
    dated = "SELECT * { ?work <http://purl.org/dc/terms/issued> ?date "
    condition = condition.format('"1900"^^xsd:gYear')
    assert rows(graph.run(f"{dated} FILTER ({condition}) }}")) == rows(graph.run(f"{dated} }}"))


def test_an_unbound_value_does_not_spoil_a_sum(graph):
    """Oxigraph gives no sum here."""
    total = "SELECT (SUM(?count) AS ?sum) (MAX(?count) AS ?most) {{ ?work a kg:Publication {} }}"
    counted = "{ ?work kg:citedByCount ?count }"
    assert rows(graph.run(total.format(f"OPTIONAL {counted}"))) == rows(assert_agree(graph, total.format(counted)))


@pytest.mark.parametrize(
    "where",
    [
        "?s ?p ?o . ?a ?b ?c",
        "?s ?p ?o.?a ?b ?c",
        "{ ?s ?p ?o } { ?a ?b ?c }",
        "?s ?p ?o FILTER (?s != ?a) ?a ?b ?c",
        "?s ?p ?o OPTIONAL { ?a ?b ?c }",
        "?s ?p ?o . [] ?b ?c",
        "?one a foaf:Person . ?other rdf:type foaf:Person",
        "?one kg:year 2020 . ?other kg:year 2021",
        "?one dcterms:title ?a . ?other dcterms:title ?b FILTER (?a = ?b)",
        "?work dcterms:creator ?person OPTIONAL { ?work dcterms:title ?title . ?person foaf:name ?name }",
        "?work dcterms:title ?title . ?person foaf:name ?name BIND (1 AS ?one) ?work dcterms:creator ?person",
        "?one cito:cites+ ?other ; dcterms:title ?title . ?other kg:year ?year",
        "?work dcterms:creator ?person OPTIONAL { ?work kg:year ?year } ?work a ?class . ?person foaf:name ?name",
        "{ SELECT ?s { ?s ?p ?o . ?a ?b ?c } }",
        "{ ?s ?p ?o } UNION { ?s ?p ?o . ?a ?b ?c }",
    ],
)
def test_unconnected_patterns_go_to_oxigraph(where):
    assert routing.form_for_sparq(f"SELECT * {{ {where} }} LIMIT 10") == ""


@pytest.mark.parametrize(
    "sparql",
    [
        "SELECT * { ?s ?p ?o } LIMIT 10",
        "select * { ?work dcterms:title ?title . ?person foaf:name ?name . $work dcterms:creator ?person }",
        "SELECT * { ?work dcterms:title ?title . FILTER regex(?title, 'a . ?b ?c ?d') ?work kg:year ?year }",
        "SELECT * { ?work dcterms:creator _:person . _:person foaf:name ?name }",
        "SELECT * { ?work a kg:Publication ; dcterms:creator [ foaf:name ?name ] . }",
        "SELECT * { { ?work a fabio:Book } UNION { ?person a foaf:Person } }",
        "SELECT * { ?work kg:year ?year MINUS { ?other a fabio:Book } }",
        "SELECT * { <urn:a> kg:year ?year . ?work kg:year ?later FILTER (?later > ?year) }",
        "SELECT * { ?person foaf:name 'Z' . ?work dcterms:title ?title }",
        "SELECT * { VALUES (?a ?b) { (1 2) } ?work kg:year ?year }",
        "SELECT * { { SELECT (COUNT(*) AS ?all) { ?s ?p ?o } } ?work kg:year ?year }",
        "SELECT * { ?work (cito:cites/cito:cites/cito:cites)*/dcterms:title ?title }",
        "SELECT (100 * ?a / ?b AS ?share) (?a - ?b AS ?gap) ((?a / ?b) * 100 AS ?same) { ?a ?p ?b }",
        "SELECT * { ?work dcterms:issued ?date FILTER (?date >= '2020-01-01'^^xsd:date) }",
        "SELECT * { ?work kg:year ?year } ORDER BY ?year # not by dcterms:issued, nor YEAR",
        "CONSTRUCT { ?work rdfs:label ?title . ?person rdfs:label ?name } "
        "{ ?work dcterms:title ?title ; dcterms:creator ?person . ?person foaf:name ?name }",
        "SELECT * { ?one dcterms:title ?title ; cito:cites+ ?other . ?other kg:year ?year }",
        "SELECT * { [] a kg:Publication ; dcterms:title ?title ; kg:year ?year ; }",
        "DESCRIBE <urn:a>",
    ],
)
def test_ordinary_queries_stay_on_sparq(sparql):
    assert routing.form_for_sparq(sparql) == sparql.split()[0].upper()


@pytest.mark.parametrize("path", sorted(resources.folder("queries").rglob("*.rq")), ids=lambda path: path.stem)
def test_saved_queries_stay_on_sparq(path):
    query = Query(path.read_text(encoding="utf-8"))
    examples = {"iri": "<urn:a>", "literal": '"a"', "integer": "1", "number": "1"}
    required = {name: examples[each.type] for name, each in query.parameters.items() if each.required or each.default}
    assert routing.form_for_sparq(query.filled(required))
