"""The choices that a network takes, and what its nodes carry."""

import json
from pathlib import Path

import networkx
import pytest

import kg
from kg.export.formats import vosviewer, vosviewer_notes
from kg.export.networks import Network

# Each work's year, authors, own keywords, and keywords from a database
WORKS = [
    (2010, "Ash Birch Cedar", "tide wave", "ocean"),
    (2013, "Ash Birch", "tide wave salt", "ocean"),
    (2020, "Dale Elm", "rock lava", "earth"),
    (2021, "Dale Elm", "rock lava", ""),
    (2022, "Fir", "", "earth ocean"),
]


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("networks")
    records = [
        f"PT J\nAU {f', Q{chr(10)}   '.join(authors.split())}, Q\nTI On {own} in {year}\nDE {own.replace(' ', '; ')}\n"
        f"ID {added.replace(' ', '; ')}\nPY {year}\nUT WOS:00000000000{year}\nER\n"
        for year, authors, own, added in WORKS
    ]
    (folder / "works.txt").write_text("FN Clarivate Analytics Web of Science\nVR 1.0\n" + "\n".join(records))
    kg.build([folder / "works.txt"], folder / "graph.ttl")
    return kg.open(folder / "graph.ttl")


def facts(network, name):
    return {node["label"].split()[-1]: node[name] for node in network.nodes.values()}


def weights(network):
    names = {iri: label.split()[-1] for iri, label in network.nodes(data="label")}
    return {" ".join(sorted(map(names.get, ends))): weight for *ends, weight in network.edges(data="weight")}


def test_keywords_are_the_authors_unless_others_are_asked_for(graph):
    own, added = {"tide": 2, "wave": 2, "salt": 1, "rock": 2, "lava": 2}, {"ocean": 3, "earth": 2}
    assert facts(graph.network("keywords"), "works") == own
    assert facts(graph.network("keywords", keywords="databases"), "works") == added
    assert facts(graph.network("keywords", keywords="all"), "works") == own | added


def test_without_authors_keywords_the_databases_are_taken_with_a_note(graph):
    network = graph.network("keywords", min_year=2022)
    assert weights(network) == {"earth ocean": 1}
    assert "these are the databases'" in network.graph["notes"][0]
    with pytest.raises(kg.InputError, match="no keywords from authors"):
        graph.network("keywords", min_year=2022, keywords="authors")


def test_rare_nodes_are_left_out(graph):
    network = graph.network("keywords", min_occurrences=2)
    assert weights(network) == {"tide wave": 2, "lava rock": 2}
    assert network.graph["notes"] == ["Nodes with fewer than 2 works are left out (--min-occurrences): 1."]
    with pytest.raises(kg.InputError, match="The most is 2"):
        graph.network("keywords", min_occurrences=3)


def test_a_fractional_weight_does_not_depend_on_the_nodes_that_are_kept(graph):
    strong = {"Ash Birch": 1.5, "Dale Elm": 2}
    network = graph.network("coauthorship", counting="fractional")
    assert weights(network) == strong | {"Ash Cedar": 0.5, "Birch Cedar": 0.5}
    assert weights(graph.network("coauthorship", counting="fractional", min_occurrences=2)) == strong
    assert weights(graph.network("coauthorship", counting="fractional", min_weight=0.6)) == strong


@pytest.mark.parametrize(("suffix", "read"), [("graphml", networkx.read_graphml), ("gexf", networkx.read_gexf)])
def test_nodes_carry_a_cluster_and_a_mean_year(command, graph, suffix, read):
    command("export", "keywords", "--counting", "fractional", "-g", graph.path, "-o", f"net.{suffix}")
    network = read(f"net.{suffix}")
    assert facts(network, "cluster") == {"tide": 1, "wave": 1, "salt": 1, "rock": 2, "lava": 2}
    assert facts(network, "mean_year") == {"tide": 2011.5, "wave": 2011.5, "salt": 2013, "rock": 2020.5, "lava": 2020.5}
    assert weights(network)["tide wave"] == 1.5


@pytest.mark.parametrize(
    ("options", "note"), [([], ""), (["--max-nodes", 2], "at least 3 nodes"), (["--min-weight", 3], "has no links")]
)
def test_a_file_that_vosviewer_would_refuse_is_announced(command, graph, options, note):
    result = command("export", "keywords", "-g", graph.path, "-o", "net.json", *options)
    assert ("VOSviewer will refuse" in result.stderr, note in result.stderr) == (bool(note), True)
    first = json.loads(Path("net.json").read_text())["network"]["items"][0]
    assert first["cluster"] >= 1
    assert first["scores"]["Avg. pub. year"] in (2011.5, 2020.5)


def test_vosviewer_gets_no_cluster_above_its_limit():
    nodes = {f"urn:{n}": {"label": str(n), "works": 1, "cluster": n} for n in (999, 1000, 1001)}
    network = Network(nodes, False, [], {"urn:work": [0, 1]}, 0)
    written = json.loads("".join(vosviewer(network, network.links())), strict=False)
    assert [item.get("cluster") for item in written["network"]["items"]] == [999, 1000, None]
    assert vosviewer_notes(network) == ["VOSviewer takes 1,000 clusters. Nodes of smaller ones have none: 1."]


@pytest.mark.parametrize(
    ("name", "options"),
    [("citation", {"counting": "fractional"}), ("countries", {"keywords": "all"}), ("keywords", {"counting": "half"})],
)
def test_a_choice_that_does_not_fit_is_refused(graph, name, options):
    with pytest.raises(kg.InputError, match=r"counting|--keywords"):
        graph.network(name, **options)
