import json
from pathlib import Path

import networkx
import pyoxigraph
import pytest
import rdflib
from rdflib.compare import isomorphic
from samples import Built, as_bytes, authorship, entry, work

import kg

OA, WD = "https://openalex.org/", "http://www.wikidata.org/entity/"
PEOPLE = {1: "Ada <Test> & Co", 2: "Bob Sample", 3: "René Mock"}


def paper(number, authors, cites, concepts):
    return work(
        number,
        publication_year=2020,
        authorships=[authorship(PEOPLE[each], each) for each in authors],
        referenced_works=[f"W{each}" for each in cites],
        concepts=[{"wikidata": f"Q{each}", "display_name": f"Concept {each}", "score": 1} for each in concepts],
    )


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    papers = [paper(1, [1, 2], [3, 9], [1, 2]), paper(2, [1, 2, 3], [1, 3, 9], [1, 2]), paper(3, [3], [], [2, 3])]
    (source := tmp_path_factory.mktemp("papers") / "papers.jsonl").write_bytes(as_bytes(papers))
    return Built(path := source.with_name("graph.ttl"), kg.build(source, path)).path


@pytest.mark.parametrize(("suffix", "read"), [("graphml", networkx.read_graphml), ("gexf", networkx.read_gexf)])
@pytest.mark.parametrize(
    ("name", "base", "expected"),
    [
        ("coauthorship", OA, {"A1 A2": 2, "A1 A3": 1, "A2 A3": 1}),
        ("citation", OA, {"W1 W3": 1, "W2 W1": 1, "W2 W3": 1}),
        ("cocitation", OA, {"W3 W9": 2, "W1 W3": 1, "W1 W9": 1}),
        ("concepts", WD, {"Q1 Q2": 2, "Q2 Q3": 1}),
    ],
)
def test_networkx_reads_the_nodes_and_weights_back(command, graph, suffix, read, name, base, expected):
    assert command("export", name, "-g", graph, "-o", f"net.{suffix}").exit_code == 0
    network = read(f"net.{suffix}")
    order = list if network.is_directed() else sorted
    assert {
        " ".join(order(ends)).replace(base, ""): weight for *ends, weight in network.edges(data="weight")
    } == expected
    assert set(network) == {base + end for ends in expected for end in ends.split()}
    if name == "coauthorship":
        assert network.nodes[f"{OA}A1"] == {"label": PEOPLE[1], "works": 2, "mean_year": 2020, "cluster": 1}


@pytest.mark.parametrize(("suffix", "read"), [("graphml", networkx.read_graphml), ("gexf", networkx.read_gexf)])
@pytest.mark.parametrize("text", ["Ada King", "mailto:ada", 'A "<&>"\n\tKing'])
def test_an_author_may_be_text(command, tmp_path, suffix, read, text):
    (path := tmp_path / "other.ttl").write_text(f"[] <http://purl.org/dc/terms/creator> {json.dumps(text)}, <urn:b> .")
    assert command("export", "coauthorship", "-g", path, "-o", f"net.{suffix}").exit_code == 0
    assert list(read(f"net.{suffix}").edges(data="weight")) == [(text, "urn:b", 1)]
    assert read(f"net.{suffix}").nodes[text]["label"] == text


@pytest.mark.parametrize("name", ["citation", "cocitation"])
def test_python_gets_the_network_that_is_written(command, graph, name):
    result = command("export", name, "-g", graph, "-o", "net.graphml")
    network, written = kg.open(graph).network(name), networkx.read_graphml("net.graphml")
    assert (network.is_directed(), network.nodes, network.adj) == (written.is_directed(), written.nodes, written.adj)
    assert "3 nodes and 3 links" in result.stdout


def test_weak_links_and_rare_nodes_are_left_out(graph):
    assert list(kg.open(graph).network("cocitation", min_weight=2).edges) == [(f"{OA}W3", f"{OA}W9")]
    network = kg.open(graph).network("cocitation", max_nodes=2)
    assert list(network.edges(data="weight")) == [(f"{OA}W3", f"{OA}W9", 2)]
    assert network.graph["notes"] == ["Kept the top 2 of 3 nodes (--max-nodes)."]


def test_vosviewer_and_the_limits(command, graph):
    result = command("export", "coauthorship", "-g", graph, "-o", "net.json", "--max-nodes", 2, "--max-authors", 2)
    network = json.loads(Path("net.json").read_text())["network"]
    assert [(item["id"], item["label"], item["weights"]) for item in network["items"]] == [
        (1, PEOPLE[1], {"Works": 2}),
        (2, PEOPLE[2], {"Works": 2}),
    ]
    assert network["links"] == [{"source_id": 1, "target_id": 2, "strength": 1}]
    assert "top 2 of 3 nodes" in result.stderr
    assert "more than 2 authors" in result.stderr


@pytest.mark.parametrize("name", ["graph.jsonld", "graph.rdf"])
def test_other_syntaxes_hold_the_same_graph(command, graph, name):
    assert command("export", "graph", "-g", graph, "-o", name).exit_code == 0
    assert isomorphic(rdflib.Graph().parse(name), rdflib.Graph().parse(graph))
    assert len(set(pyoxigraph.parse(path=name))) == len(rdflib.Graph().parse(graph))


def test_mistakes_are_named(command, build):
    graph = build(entry(title="A")).path
    assert "has no citations" in command("export", "cocitation", "-g", graph, "-o", "net.gexf").stderr
    assert "must end in .graphml" in command("export", "citation", "-g", graph, "-o", "net.csv").stderr
