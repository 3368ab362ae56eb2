"""Random queries get the same rows from both engines, and from rdflib."""

from random import Random

import pytest
import rdflib
from answers import cell, is_ordered, rows, with_oxigraph
from generated_queries import Queries, turtle

import kg
from kg.model.namespaces import QUERY_PREFIXES


@pytest.fixture(params=range(2))
def random(request):
    return Random(request.param)


@pytest.fixture
def path(tmp_path, random):
    (tmp_path / "graph.ttl").write_text(turtle(random), encoding="utf-8")
    return tmp_path / "graph.ttl"


def assert_same_rows(graph, queries, expected_rows):
    with_rows = 0
    for sparql in queries:
        result = graph.run(sparql)
        assert (rows(result, sparql), result.notes) == (expected_rows(sparql), []), sparql
        with_rows += len(result) > 0
    # Otherwise nothing might have been compared with nothing.
    assert with_rows > len(queries) / 2


def test_both_engines_give_the_same_rows(path, random):
    other, queries = with_oxigraph(path), Queries(random)
    assert_same_rows(kg.open(path), [queries.query() for _ in range(500)], lambda text: rows(other.run(text), text))


def test_rdflib_gives_the_same_rows(path, random, monkeypatch):
    monkeypatch.setattr(rdflib, "NORMALIZE_LITERALS", False)
    reference, queries = rdflib.Graph().parse(path), Queries(random, for_rdflib=True)

    def by_rdflib(sparql):
        answer = reference.query(sparql, initNs=QUERY_PREFIXES)
        if answer.type == "ASK":
            return [[("answer", str(bool(answer)).lower())]]
        if answer.type == "SELECT":
            # Where there is no group, rdflib gives one empty row.
            bindings = [row for row in answer.bindings if row or "GROUP BY" not in sparql]
        else:
            bindings = [dict(zip(["subject", "predicate", "object"], triple, strict=True)) for triple in answer]
        found = [
            sorted(
                (str(name), cell(str(term), getattr(term, "datatype", "")))
                for name, term in row.items()
                if term is not None
            )
            for row in bindings
        ]
        return found if is_ordered(sparql) else sorted(found)

    assert_same_rows(kg.open(path), [queries.query() for _ in range(150)], by_rdflib)
