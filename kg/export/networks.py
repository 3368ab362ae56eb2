"""Networks drawn from the graph."""

import heapq
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from pyoxigraph import NamedNode

from kg.errors import InputError
from kg.model.namespaces import AUTHORS_ORGANIZATION
from kg.query.display import shorten
from kg.query.filter_pattern import filter_pattern
from kg.query.filters import Filters
from kg.query.results import Engine
from kg.query.terms import is_iri

if TYPE_CHECKING:
    import networkx

MAX_NODES = 10_000
MAX_AUTHORS = 50

Link = tuple[int, int, int]  # the places of its two ends among the nodes, and its weight


class _Kind(NamedTuple):
    pattern: str  # gives each ?work and ?node that belong together, once
    count_name: str  # what the number of a node's works means
    lacking: str
    condition: str = ""  # on the ?node
    filtered: tuple[str, ...] = ("?work",)  # the variables that must pass the filters


def _once(pattern: str) -> str:
    return f"{{ SELECT DISTINCT ?work ?node {{ {pattern} }} }}"


_REBUILD = "(a graph from an earlier version must be built again)"
_KEYWORDS = "?work prism:keyword|kg:indexKeyword ?spelling . ?node kg:spelling ?spelling"
_COUNTRIES = """{ ?work pro:isDocumentContextFor/frapo:hasCountryCode ?code }
    UNION { ?work pro:isDocumentContextFor/pro:relatesToOrganization/frapo:hasCountryCode ?code }
    UNION { ?work kg:authorCountry ?code }
    ?node kg:countryCode ?code"""

NETWORKS = {
    "coauthorship": _Kind("?work dcterms:creator ?node", "works", "authors"),
    "citation": _Kind(
        "?work cito:cites ?node",
        "citations",
        "citations among its works",
        "{ SELECT ?node { ?node a kg:Publication } }",
        filtered=("?work", "?node"),
    ),
    "cocitation": _Kind("?work cito:cites ?node", "citations", "citations"),
    "coupling": _Kind("?node cito:cites ?work", "references", "citations", filtered=("?node",)),
    "concepts": _Kind(
        "?work dcterms:subject|kg:mentions ?node",
        "works",
        "concepts",
        # Headings and goals are in a scheme. Concepts are in none.
        "{ SELECT ?node { ?node a skos:Concept MINUS { ?node skos:inScheme [] } MINUS { ?node kg:isGeneric true } } }",
    ),
    "keywords": _Kind(_once(_KEYWORDS), "works", f"keywords {_REBUILD}"),
    "institutions": _Kind(
        _once(f"?work {AUTHORS_ORGANIZATION} ?node"),
        "works",
        "affiliations that name an organisation",
    ),
    "countries": _Kind(_once(_COUNTRIES), "works", f"countries {_REBUILD}"),
}


@dataclass
class Network:
    """A citation runs from the citing work to the cited. Other links weigh the works that their ends share.

    In the coupling network, those are the works that both ends cite.
    """

    nodes: dict[str, dict[str, Any]]
    directed: bool
    notes: list[str]
    """What was left out."""
    ends: dict[str, list[int]]
    """For each work, the places of its nodes, in order."""
    min_weight: int

    def links(self) -> Iterator[Link]:
        """Made one node at a time, because 10,000 nodes can have millions."""
        names = list(self.nodes)
        alphabetical = {place: rank for rank, place in enumerate(sorted(range(len(names)), key=names.__getitem__))}
        works_of = defaultdict(list)
        for ends in self.ends.values():
            for place in ends:
                works_of[place].append(ends)
        for one, name in enumerate(names):
            later = chain.from_iterable(ends[bisect_right(ends, one) :] for ends in works_of[one])
            weights = Counter(self.ends.get(name, []) if self.directed else later)
            for other in sorted(weights, key=alphabetical.__getitem__):
                if weights[other] >= self.min_weight:
                    yield one, other, weights[other]

    def to_networkx(self) -> "networkx.Graph[str]":
        import networkx

        result: networkx.Graph[str] = (networkx.DiGraph if self.directed else networkx.Graph)(notes=self.notes)
        result.add_nodes_from(self.nodes.items())
        names = list(self.nodes)
        result.add_weighted_edges_from((names[one], names[other], weight) for one, other, weight in self.links())
        return result


def network(
    run: Engine,
    name: str,
    max_nodes: int = MAX_NODES,
    max_authors: int = MAX_AUTHORS,
    min_weight: int = 1,
    filters: Filters = Filters(),  # noqa: B008 (it is frozen)
) -> Network:
    if name not in NETWORKS:
        raise InputError(f"There is no network called {name!r}. Choose from {', '.join(NETWORKS)}.")
    kind = NETWORKS[name]
    passing = filters.terms(run)
    # The store counts, because it is slow to spell out an IRI, and most nodes are not kept.
    pattern = " ".join([kind.pattern, *(filter_pattern(variable, passing) for variable in kind.filtered)])
    counted = f"{{ SELECT ?node (COUNT(*) AS ?works) {{ {pattern} }} GROUP BY ?node }}"
    counts: Counter[str] = Counter()
    only_iris = True
    terms: Any = run(f"SELECT ?node ?works {{ {kind.condition} {counted} }}").terms()
    for term, works in terms:
        counts[term.value] += int(works.value)
        only_iris &= isinstance(term, NamedNode)
    if not counts and filters:
        raise InputError(f"The works that pass the filters have no {kind.lacking}, so there is no {name} network.")
    if not counts:
        raise InputError(f"This graph has no {kind.lacking}, so there is no {name} network.")
    if name == "citation":
        counts.update({work: 0 for (work,) in _rows(run, f"SELECT DISTINCT ?work {{ {kind.condition} {pattern} }}")})
    kept = heapq.nsmallest(max_nodes, counts, key=lambda node: (-counts[node], node))
    notes = [f"Kept the top {max_nodes:,} of {len(counts):,} nodes (--max-nodes)."] if len(counts) > max_nodes else []

    ends = _ends(run, pattern, {node: place for place, node in enumerate(kept) if counts[node]}, only_iris)
    if name == "coauthorship":
        crowded = list(_rows(run, f"SELECT ?work {{ {pattern} }} GROUP BY ?work HAVING (COUNT(*) > {max_authors})"))
        for (work,) in crowded:
            ends.pop(work, None)
        if crowded:
            notes.append(f"Works with more than {max_authors} authors make no links (--max-authors): {len(crowded):,}.")
    described = _descriptions(run, kept)
    nodes = {node: {"label": shorten(node), kind.count_name: counts[node]} | described[node] for node in kept}
    return Network(nodes, name == "citation", notes, ends, min_weight)


def _rows(run: Engine, query: str) -> Iterator[list[str]]:
    rows: Any = run(query).terms()
    return ([term.value for term in row] for row in rows)


def _ends(run: Engine, pattern: str, places: dict[str, int], only_iris: bool) -> dict[str, list[int]]:
    values = " ".join(f'(<{node}> "{place}")' for node, place in places.items() if is_iri(node))
    # Outside a subquery, long VALUES would be read again for each triple.
    query = f"""SELECT ?work (GROUP_CONCAT(?place) AS ?places) {{
        {{ SELECT * {{ VALUES (?node ?place) {{ {values} }} }} }} {pattern} }} GROUP BY ?work"""
    ends = {work: sorted(map(int, found.split())) for work, found in _rows(run, query)}
    # A graph from another tool may give an author as text or as a blank node.
    if not only_iris:
        for work, node in _rows(run, f"SELECT ?work ?node {{ {pattern} FILTER (!isIRI(?node)) }}"):
            if node in places:
                ends[work] = sorted({*ends.get(work, []), places[node]})
    return ends


def _descriptions(run: Engine, nodes: list[str]) -> dict[str, dict[str, Any]]:
    described: dict[str, dict[str, Any]] = defaultdict(dict)
    values = "VALUES ?node { " + " ".join(f"<{node}>" for node in nodes if is_iri(node)) + " }"
    for label in "kg:usualSpelling", "skos:prefLabel", "rdfs:label", "foaf:name", "dcterms:title":
        for node, text in sorted(_rows(run, f"SELECT ?node ?text {{ {values} ?node {label} ?text }}")):
            described[node]["label"] = text
    for node, year in _rows(run, f"SELECT ?node ?year {{ {values} ?node kg:year ?year }}"):
        described[node]["year"] = int(year)
    return described
