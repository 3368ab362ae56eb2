"""Broader concepts, phrases and generic concepts, all without the network."""

import gzip
from graphlib import TopologicalSorter

import pytest
from samples import entry, work

import kg
from kg.concepts import vocabulary
from kg.export.networks import network

PAPERS = (
    entry("a", title="Convolutional neural networks", keywords="implementation; compiler")
    + entry("b", title="A graph neural network and a recurrent neural network", keywords="implementation")
    + entry("c", title="Random forests", keywords="implementation")
)


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hierarchy")
    (folder / "papers.bib").write_text(PAPERS)
    kg.build([folder / "papers.bib"], folder / "graph.ttl", jobs=1)
    return kg.open(folder / "graph.ttl")


def counts(graph, name, **parameters):
    return {row["name"]: row["works"] for row in graph.query(name, **parameters)}


def test_the_shipped_hierarchy_is_whole_and_has_no_cycles():
    lines = gzip.decompress(vocabulary.ITEMS_FILE.read_bytes()).decode().split("\n")
    items = [vocabulary.Item(*line.split("\t")) for line in lines]
    ordered = set(TopologicalSorter({item.key: [item.broader] for item in items if item.broader}).static_order())
    assert ordered <= {item.key for item in items}


def test_any_kind_of_a_concept_is_found_from_one_that_no_work_has(graph):
    result = graph.query("subclass-works", concept="Artificial neural network")
    names = ["Convolutional neural network", "Graph neural networks", "Recurrent neural network"]
    assert (sorted(row["name"] for row in result), result.notes) == (names, [])
    assert not graph.query("ASK { ?narrower wdt:P279 ?broader }")


def test_a_rolled_up_ranking_counts_each_work_once(graph):
    assert counts(graph, "concept-rollup")["Machine learning"] == 3
    below = counts(graph, "concept-rollup", concept="Machine learning")
    assert below == {"Artificial neural network": 2, "Ensemble learning": 1}


def test_a_phrase_is_a_subject_of_its_own(graph):
    (row,) = graph.query("concept-works", concept="graph neural network")
    assert row["how"] == "mentioned"
    assert graph.query("ASK { <https://w3id.org/bibkg/phrase/graph-neural-network> a skos:Concept }")


def test_a_generic_concept_stays_in_the_graph_and_out_of_rankings_and_networks(graph):
    assert len(graph.query("concept-works", concept="Implementation")) == 3
    assert counts(graph, "top-concepts", generic="yes", limit=1) == {"Implementation": 3}
    assert "Implementation" not in counts(graph, "top-concepts") | counts(graph, "concept-rollup")
    assert counts(graph, "concept-cooccurrence", concept="Compiler") == {"Convolutional neural network": 1}
    labels = {node["label"] for node in network(graph, "concepts").nodes.values()}
    assert labels == set(counts(graph, "top-concepts"))


def test_an_edge_that_the_input_reverses_makes_no_cycle(build):
    child = vocabulary.item(vocabulary.iri_of(vocabulary.senses("neuron")[0].key))
    parent = vocabulary.item(vocabulary.iri_of(child.broader))
    tag = {"id": "https://openalex.org/C1", "wikidata": parent.key, "display_name": "Parent"}
    entity = tag | {"level": 2, "ancestors": [{"wikidata": child.key, "display_name": child.name, "level": 1}]}
    graph = build([work(concepts=[tag])], [entity])
    assert graph.of_works("dcterms:subject/skos:broader").count(vocabulary.iri_of(child.key)) == 1
    assert graph.values("?x skos:broader+ ?x") == []
