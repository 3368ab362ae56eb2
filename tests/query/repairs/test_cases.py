"""Queries as users write them, on the examples and, where the corpus is at hand, on 2,500 works from OpenAlex too."""

import os
from pathlib import Path
from random import Random

import pytest
from answers import rows, with_oxigraph
from samples import ROOT

import kg
from kg.errors import QueryError
from kg.query.sparql import tree
from kg.query.sparql.parsing import parse
from kg.query.sparql.printing import query_text
from kg.query.sparql.scope import mentioned

CASES = {path.stem: path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("cases/*/*.rq"))}
ANSWERED = [name for name in CASES if name != "regex-lookahead"]
NEUTRAL_CLAUSES = [
    "FILTER NOT EXISTS { ?any <urn:x:nothing> [] }",
    "FILTER NOT EXISTS { ?any <urn:x:nothing> ?neutral FILTER (?neutral != ?any) }",
    "FILTER (EXISTS { ?any <urn:x:nothing> [] } || 7 / 3 * 1.5 > 1)",
    "MINUS { ?any <urn:x:nothing> [] }",
]
NEUTRAL_COLUMNS = ["7 / 3 * 1.5", "YEAR(NOW()) - 1 - 1", "EXISTS { [] <urn:x:nothing> [] }", '1 != "1"']


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    corpus = [Path(folder, "corpus/openalex/works.jsonl.gz") for folder in filter(None, [os.environ.get("KG_CORPUS")])]
    path = tmp_path_factory.mktemp("cases") / "graph.ttl"
    kg.build([ROOT / "examples", *corpus], path)
    return kg.open(path)


@pytest.fixture(scope="module")
def other(graph):
    return with_oxigraph(graph.path)


@pytest.mark.parametrize("name", ANSWERED)
def test_neither_the_engine_nor_a_neutral_clause_changes_the_answer(graph, other, name):
    sparql, random = CASES[name], Random(name)
    result = graph.run(sparql)
    expected = rows(result, sparql)
    assert not result.notes, "sparq answers"
    assert rows(other.run(sparql), sparql) == expected

    query = parse(sparql)
    variable = random.choice(sorted(mentioned(query.where)) or ["any"])
    clause = parse(f"ASK {{ {random.choice(NEUTRAL_CLAUSES).replace('?any', f'?{variable}')} }}").where.elements
    elements = (
        (query.where,) if any(isinstance(each, tree.Query) for each in query.where.elements) else query.where.elements
    )
    assert rows(graph.run(query_text(query.but(where=tree.Group((*elements, *clause))))), sparql) == expected
    if query.form == "SELECT":
        column = parse(f"SELECT ({random.choice(NEUTRAL_COLUMNS)} AS ?neutral) {{}}").head
        wider = rows(graph.run(query_text(query.but(head=query.head + column))), sparql)
        assert [[pair for pair in row if pair[0] != "neutral"] for row in wider] == expected


@pytest.mark.parametrize(
    ("name", "same"),
    [
        ("routed-decimal-blank", "SELECT (3.5 AS ?a) (0 AS ?b) {}"),
        ("chain-exponent", "SELECT (200 AS ?x) {}"),
        ("chain-typed-literal", "SELECT (500 AS ?x) {}"),
        ("replace-group", "SELECT ('Doe_Jane' AS ?a) {}"),
        ("ne-volume-number", "SELECT (COUNT(*) AS ?n) { ?w prism:volume ?v }"),
        ("not-in-years", "SELECT (COUNT(*) AS ?n) { ?w kg:year ?y }"),
        ("ne-coalesce", "SELECT (COUNT(*) AS ?n) { ?w kg:citedByCount ?c }"),
        ("issued-newest", "SELECT ?d { ?w dcterms:issued ?d } ORDER BY DESC(STR(?d)) LIMIT 1"),
        ("routed-normalised-citations", CASES["routed-normalised-citations"].replace("?c / ?m", "(?c / ?m)")),
        *[
            (name, CASES[name].replace("FILTER NOT EXISTS", "MINUS"))
            for name in CASES
            if "routed-" in name and "EXISTS" in CASES[name]
        ],
    ],
)
def test_right_values(graph, name, same):
    assert rows(graph.query(CASES[name]), "") == rows(graph.query(same), "")


def test_a_look_ahead_is_named(graph, other):
    for each in graph, other:
        with pytest.raises(QueryError, match="it has a look-ahead"):
            each.query(CASES["regex-lookahead"])
