"""Each repair has a case that both engines get right with it, and that an engine gets wrong without it."""

import tomllib
from pathlib import Path

import pytest
from answers import with_oxigraph
from servers import closed_port

import kg
from kg.errors import KgError
from kg.model.namespaces import PREFIXES
from kg.query.repairs import table
from kg.query.repairs.context import Context
from kg.query.sparql.datatypes import Datatypes
from kg.query.sparql.parsing import parse
from kg.query.sparql.printing import query_text
from kg.query.terms import text_of

GRAPH = """
<urn:a> dcterms:issued "2020"^^xsd:gYear ; kg:citedByCount 3 ; kg:fwci 2.0 ; prism:volume "2" ;
    dcterms:creator <urn:ada>, <urn:bo> ; prism:keyword "sea" ; kg:indexKeyword "sea" ; cito:cites <urn:b>, <urn:c> .
<urn:b> dcterms:issued "2019-05"^^xsd:gYearMonth ; prism:volume "xii" ; dcterms:creator <urn:ada> ; cito:cites <urn:c> .
<urn:c> dcterms:issued "2020-03-04"^^xsd:date ; kg:citedByCount 10 ; prism:volume "10" ; dcterms:creator <urn:bo> .
<urn:d> dcterms:issued "2018-12-31"^^xsd:date .
<urn:ada> foaf:name "Ada" . <urn:bo> foaf:name "Bo" .
"""
CASES = tomllib.loads(Path(__file__).with_name("repairs.toml").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def graphs(tmp_path_factory):
    path = tmp_path_factory.mktemp("repairs") / "graph.ttl"
    path.write_text("".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items()) + GRAPH)
    return {"sparq": kg.open(path, allow_service=True), "oxigraph": with_oxigraph(path, allow_service=True)}


def is_right(graph, case):
    try:
        with closed_port() as port:
            result = graph.run(case["query"].replace("CLOSED", f"http://127.0.0.1:{port}/"))
    except KgError as error:
        return "error" in case and case["error"] in str(error)
    return ", ".join(" ".join(map(text_of, row)) for row in result.terms()) == case.get("rows")


@pytest.mark.parametrize("engine", table.BOTH)
@pytest.mark.parametrize("repair", table.REPAIRS, ids=lambda repair: repair.name)
def test_both_engines_are_right(graphs, repair, engine):
    for case in CASES[repair.name]:
        assert is_right(graphs[engine], case), case


@pytest.mark.parametrize("repair", table.REPAIRS, ids=lambda repair: repair.name)
def test_the_repair_is_needed(graphs, repair, monkeypatch):
    """When this fails after an engine's upgrade, the repair can go."""
    cases = CASES[repair.name]
    if "word" in cases[0]:
        (engine,) = repair.engines
        for case in cases:
            query = parse(case["query"])
            repaired = table.repaired(query, engine, Context(query, Datatypes(query, graphs[engine].kinds_of)))
            assert query_text(repaired).count(case["word"]) == case["times"] != query_text(query).count(case["word"])
    else:
        monkeypatch.setattr(table, "REPAIRS", [other for other in table.REPAIRS if other != repair])
        assert not all(is_right(graphs[engine], case) for engine in repair.engines for case in cases)
