"""Networks drawn from the graph."""

from collections import Counter, defaultdict
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

from kg.errors import InputError
from kg.query.display import shorten
from kg.query.lookup import Run
from kg.query.terms import is_iri

if TYPE_CHECKING:
    import networkx

MAX_NODES = 10_000
MAX_AUTHORS = 50


class _Network(NamedTuple):
    pattern: str  # ties a ?work to a ?node
    count_name: str  # what the number of a node's works means
    lacking: str


NETWORKS = {
    "coauthorship": _Network("?work dcterms:creator ?node", "works", "authors"),
    "citation": _Network("?node a kg:Publication . ?work cito:cites ?node", "citations", "citations among its works"),
    "cocitation": _Network("?work cito:cites ?node", "citations", "citations"),
    "concepts": _Network(
        "?work dcterms:subject|kg:mentions ?node FILTER STRSTARTS(STR(?node), STR(wd:))", "works", "concepts"
    ),
}


def network(
    run: Run, name: str, max_nodes: int = MAX_NODES, max_authors: int = MAX_AUTHORS, min_weight: int = 1
) -> "networkx.Graph[str]":
    """A citation runs from the citing work to the cited. Other links weigh the number of works that their ends share.

    What was left out is said in the network's `graph["notes"]`.
    """
    import networkx

    if name not in NETWORKS:
        raise InputError(f"There is no network called {name!r}. Choose from {', '.join(NETWORKS)}.")
    nodes_of = defaultdict(set)
    for work, node in _pairs(run, f"SELECT ?work ?node {{ {NETWORKS[name].pattern} }}"):
        nodes_of[work].add(node)
    counts = Counter(node for nodes in nodes_of.values() for node in nodes)
    if not counts:
        raise InputError(f"This graph has no {NETWORKS[name].lacking}, so there is no {name} network.")
    if name == "citation":
        counts.update(dict.fromkeys(nodes_of, 0))
    kept = sorted(counts, key=lambda node: (-counts[node], node))[:max_nodes]
    notes = [f"Kept the top {max_nodes:,} of {len(counts):,} nodes (--max-nodes)."] if len(counts) > max_nodes else []
    if name == "coauthorship" and (crowded := [work for work, nodes in nodes_of.items() if len(nodes) > max_authors]):
        notes.append(f"Works with more than {max_authors} authors make no links (--max-authors): {len(crowded):,}.")
        for work in crowded:
            del nodes_of[work]

    result: networkx.Graph[str] = networkx.DiGraph(notes=notes) if name == "citation" else networkx.Graph(notes=notes)
    described = _descriptions(run, kept)
    result.add_nodes_from(
        (node, {"label": shorten(node), NETWORKS[name].count_name: counts[node]} | described[node]) for node in kept
    )
    numbers = {node: number for number, node in enumerate(kept)}
    weights: Counter[tuple[int, ...]] = Counter()
    for work, nodes in nodes_of.items():
        ends = sorted(numbers[node] for node in nodes if node in numbers)
        if name != "citation":
            weights.update(combinations(ends, 2))
        elif work in numbers:
            weights.update((numbers[work], end) for end in ends)
    result.add_weighted_edges_from(
        sorted((kept[a], kept[b], weight) for (a, b), weight in weights.items() if weight >= min_weight)
    )
    return result


def _pairs(run: Run, query: str) -> list[tuple[str, str]]:
    terms: Any = run(query).terms()
    return [(one.value, other.value) for one, other in terms]


def _descriptions(run: Run, nodes: list[str]) -> dict[str, dict[str, Any]]:
    described: dict[str, dict[str, Any]] = defaultdict(dict)
    # A graph from another tool may give an author as text or as a blank node.
    values = "VALUES ?node { " + " ".join(f"<{node}>" for node in nodes if is_iri(node)) + " }"
    for label in "skos:prefLabel", "rdfs:label", "foaf:name", "dcterms:title":
        for node, text in sorted(_pairs(run, f"SELECT ?node ?text {{ {values} ?node {label} ?text }}")):
            described[node]["label"] = text
    for node, year in _pairs(run, f"SELECT ?node ?year {{ {values} ?node kg:year ?year }}"):
        described[node]["year"] = int(year)
    return described
