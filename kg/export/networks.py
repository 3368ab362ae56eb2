"""Networks drawn from the graph."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from statistics import fmean
from typing import TYPE_CHECKING, Any

from pyoxigraph import NamedNode

from kg.errors import InputError
from kg.export.clusters import clusters
from kg.export.network_kinds import KEYWORDS, NETWORKS, NetworkKind
from kg.query.display import expand, shorten
from kg.query.filter_pattern import filter_pattern
from kg.query.filters import Filters
from kg.query.graph import LocalGraph
from kg.query.results import Engine, Result
from kg.query.sparql import tree
from kg.query.terms import is_iri

if TYPE_CHECKING:
    import networkx

# Of the properties that a node has, the last gives its label.
_NAMING = "kg:usualSpelling", "skos:prefLabel", "rdfs:label", "foaf:name", "dcterms:title"
MAX_NODES = 10_000
MAX_AUTHORS = 50
COUNTINGS = "full", "fractional"
_WEIGHT_DIGITS = 6
_STRING = expand("xsd:string")

Link = tuple[int, int, float]  # the places of its two ends among the nodes, and its weight


class NoNetworkError(InputError):
    """Nothing is left to be a node."""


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
    min_weight: float
    shares: dict[str, float] | None = None
    """With fractional counting, what each work adds to each of its links."""
    left_out: list[int] = field(default_factory=list)
    """The counts of the nodes that `max_nodes` left out."""

    def links(self) -> Iterator[Link]:
        """Made one node at a time, because 10,000 nodes can have millions."""
        names = list(self.nodes)
        alphabetical = {place: rank for rank, place in enumerate(sorted(range(len(names)), key=names.__getitem__))}
        for one, weights in enumerate(self._neighbours()):
            others = weights if self.directed else [other for other in weights if other > one]
            for other in sorted(others, key=alphabetical.__getitem__):
                yield one, other, weights[other]

    def add_clusters(self) -> None:
        for facts, cluster in zip(self.nodes.values(), clusters(len(self.nodes), self._neighbours()), strict=True):
            facts["cluster"] = cluster

    def to_networkx(self) -> "networkx.Graph[str]":
        import networkx

        result: networkx.Graph[str] = (networkx.DiGraph if self.directed else networkx.Graph)(notes=self.notes)
        result.add_nodes_from(self.nodes.items())
        names = list(self.nodes)
        result.add_weighted_edges_from((names[one], names[other], weight) for one, other, weight in self.links())
        return result

    def _neighbours(self) -> Iterator[dict[int, Any]]:
        """For each node, the weight of its link to each node, itself included, as far as it reaches `min_weight`."""
        for one, name in enumerate(self.nodes):
            weights = Counter(self.ends.get(name, [])) if self.directed else self._shared(one)
            yield (
                {other: each for other, each in weights.items() if each >= self.min_weight}
                if self.min_weight
                else weights
            )

    @cached_property
    def _works_of(self) -> dict[int, list[tuple[list[int], float]]]:
        """The ends and the share of each. They are sorted, because the order of a sum can change its last digit."""
        works = defaultdict(list)
        for work in sorted(self.ends):
            described = self.ends[work], self.shares[work] if self.shares else 1
            for place in self.ends[work]:
                works[place].append(described)
        return works

    def _shared(self, one: int) -> dict[int, Any]:
        """The weight of the works that a node shares with each node."""
        if self.shares is None:
            return Counter(chain.from_iterable([places for places, _ in self._works_of[one]]))
        weights: dict[int, float] = defaultdict(float)
        for places, share in self._works_of[one]:
            for place in places:
                weights[place] += share
        return {place: round(weight, _WEIGHT_DIGITS) for place, weight in weights.items()}


def network(
    graph: LocalGraph,
    name: str,
    max_nodes: int = MAX_NODES,
    max_authors: int = MAX_AUTHORS,
    min_weight: float = 0,
    min_occurrences: int = 0,
    counting: str = "full",
    keywords: str | None = None,
    filters: Filters = Filters(),  # noqa: B008 (it is frozen)
) -> Network:
    """`keywords` says whose they are. By default they are the authors', or the databases' if no author gives any."""
    _check_choices(name, counting, keywords)
    run = graph.run
    passing, notes = filters.terms(run), []
    if name == "keywords" and not keywords and _has_only_index_keywords(run, passing):
        keywords = "databases"
        notes.append("No work has keywords from its authors, so these are the databases' (--keywords).")
    kind = KEYWORDS[keywords] if keywords else NETWORKS[name]
    pattern = _filtered(kind, passing)
    counts, only_iris = _counts(run, kind, pattern)
    if not counts:
        subject = "The works that pass the filters have" if filters else "This graph has"
        raise NoNetworkError(f"{subject} no {kind.lacking}, so there is no {name} network.")
    if name == "citation":
        counts.update({work: 0 for (work,) in _rows(run, f"SELECT DISTINCT ?work {{ {kind.condition} {pattern} }}")})
    kept, left_out = _most_frequent(counts, kind, min_occurrences, max_nodes, notes)

    ends = _ends(graph, pattern, {node: place for place, node in enumerate(kept) if counts[node]}, only_iris)
    described = _descriptions(graph, kept)
    nodes = {node: {"label": shorten(node), kind.count_name: counts[node]} | described[node] for node in kept}
    _add_mean_years(run, kind, nodes, ends)
    sizes = _sizes(run, kind, pattern) if name == "coauthorship" or counting == "fractional" else {}
    if name == "coauthorship" and (crowded := {work for work, size in sizes.items() if size > max_authors}):
        ends = {work: places for work, places in ends.items() if work not in crowded}
        notes.append(f"Works with more than {max_authors} authors make no links (--max-authors): {len(crowded):,}.")
    shares = {work: 1 / max(sizes[work] - 1, 1) for work in ends} if counting == "fractional" else None
    drawn = Network(nodes, name == "citation", notes, ends, min_weight, shares, left_out)
    drawn.add_clusters()
    return drawn


def _check_choices(name: str, counting: str, keywords: str | None) -> None:
    if name not in NETWORKS:
        raise InputError(f"There is no network called {name!r}. Choose from {', '.join(NETWORKS)}.")
    if counting not in COUNTINGS:
        raise InputError(f"The counting is {' or '.join(COUNTINGS)}, not {counting!r}.")
    if keywords and keywords not in KEYWORDS:
        raise InputError(f"The keywords are those of {' or '.join(KEYWORDS)}, not {keywords!r}.")
    if keywords and name != "keywords":
        raise InputError("--keywords goes with `kg export keywords`.")
    if counting == "fractional" and name == "citation":
        raise InputError("A citation links just two works, so the citation network has no fractional counting.")


def _filtered(kind: NetworkKind, passing: Mapping[str, str]) -> str:
    return " ".join([kind.pattern, *(filter_pattern(variable, passing) for variable in kind.filtered)])


def _has_only_index_keywords(run: Engine, passing: Mapping[str, str]) -> bool:
    def has(whose: str) -> bool:
        return bool(run(f"ASK {{ {_filtered(KEYWORDS[whose], passing)} }}"))

    return not has("authors") and has("databases")


def _counts(run: Engine, kind: NetworkKind, pattern: str) -> tuple[Counter[str], bool]:
    """How many works each node has, and whether all nodes are IRIs."""
    # The store counts, because it is slow to spell out an IRI, and most nodes are not kept.
    counted = f"{{ SELECT ?node (COUNT(*) AS ?works) {{ {pattern} }} GROUP BY ?node }}"
    counts: Counter[str] = Counter()
    only_iris = True
    terms: Any = run(f"SELECT ?node ?works {{ {kind.condition} {counted} }}").terms()
    for term, works in terms:
        counts[term.value] += int(works.value)
        only_iris &= isinstance(term, NamedNode)
    return counts, only_iris


def _most_frequent(
    counts: Counter[str], kind: NetworkKind, least: int, max_nodes: int, notes: list[str]
) -> tuple[list[str], list[int]]:
    """The nodes that are kept, the most frequent first, and the counts of those that only `max_nodes` leaves out."""
    frequent = [node for node, count in counts.items() if count >= least]
    if not frequent:
        most = max(counts.values())
        raise NoNetworkError(f"No node has {least:,} {kind.count_name} (--min-occurrences). The most is {most:,}.")
    if rare := len(counts) - len(frequent):
        notes.append(f"Nodes with fewer than {least:,} {kind.count_name} are left out (--min-occurrences): {rare:,}.")
    if len(frequent) > max_nodes:
        notes.append(f"Kept the top {max_nodes:,} of {len(frequent):,} nodes (--max-nodes).")
    kept = heapq.nsmallest(max_nodes, frequent, key=lambda node: (-counts[node], node))
    return kept, sorted(map(counts.__getitem__, frequent), reverse=True)[max_nodes:]


def _sizes(run: Engine, kind: NetworkKind, pattern: str) -> dict[str, int]:
    """How many nodes each work has, kept or not, so that a link's weight does not depend on the limits."""
    query = f"SELECT ?work (COUNT(*) AS ?size) {{ {kind.condition} {pattern} }} GROUP BY ?work"
    return {work: int(size) for work, size in _rows(run, query)}


def _add_mean_years(
    run: Engine, kind: NetworkKind, nodes: dict[str, dict[str, Any]], ends: dict[str, list[int]]
) -> None:
    """That is the mean over a node's dated works. Where the nodes are the publications, it is their own year."""
    years: dict[int, list[int]] = defaultdict(list)
    if kind.nodes_are_publications:
        years |= {place: [facts["year"]] for place, facts in enumerate(nodes.values()) if "year" in facts}
    else:
        for work, year in _rows(run, "SELECT ?work ?year { ?work kg:year ?year }"):
            for place in ends.get(work, []):
                years[place].append(int(year))
    for place, facts in enumerate(nodes.values()):
        if years[place]:
            facts["mean_year"] = round(fmean(years[place]), 2)


def _rows(run: Engine, query: str) -> Iterator[list[str]]:
    return _texts(run(query))


def _texts(result: Result) -> Iterator[list[str]]:
    rows: Any = result.terms()
    return ([term.value for term in row] for row in rows)


def _rows_with_values(graph: LocalGraph, query: str, values: Iterable[tuple[tree.Node, ...]]) -> Iterator[list[str]]:
    """Fills the query's empty VALUES. Parsing 10,000 of them would take a third of a network's time."""
    from kg.query.sparql.parsing import parse

    rows = tuple(map(tree.Row, values))
    filled: Any = tree.substituted(
        parse(query), lambda node: node.but(rows=rows) if isinstance(node, tree.Values) and not node.rows else None
    )
    return _texts(graph.run_parsed(filled))


def _ends(graph: LocalGraph, pattern: str, places: dict[str, int], only_iris: bool) -> dict[str, list[int]]:
    values = ((tree.Iri(node), tree.Literal(str(place), _STRING)) for node, place in places.items() if is_iri(node))
    # Outside a subquery, long VALUES would be read again for each triple.
    query = f"""SELECT ?work (GROUP_CONCAT(?place) AS ?places) {{
        {{ SELECT * {{ VALUES (?node ?place) {{ }} }} }} {pattern} }} GROUP BY ?work"""
    ends = {work: sorted(map(int, found.split())) for work, found in _rows_with_values(graph, query, values)}
    # A graph from another tool may give an author as text or as a blank node.
    if not only_iris:
        for work, node in _rows(graph.run, f"SELECT ?work ?node {{ {pattern} FILTER (!isIRI(?node)) }}"):
            if node in places:
                ends[work] = sorted({*ends.get(work, []), places[node]})
    return ends


def _descriptions(graph: LocalGraph, nodes: list[str]) -> dict[str, dict[str, Any]]:
    described: dict[str, dict[str, Any]] = defaultdict(dict)
    values = ((tree.Iri(node),) for node in nodes if is_iri(node))
    found = f"?node ?term ?text FILTER (?term IN ({', '.join(_NAMING)}, kg:year))"
    ranks = {expand(term): rank for rank, term in enumerate(_NAMING)}
    query = f"SELECT ?node ?term ?text {{ {{ SELECT * {{ VALUES ?node {{ }} }} }} {found} }}"
    rows = _rows_with_values(graph, query, values)
    for node, term, text in sorted(rows, key=lambda row: (ranks.get(row[1], len(ranks)), row)):
        described[node] |= {"label": text} if term in ranks else {"year": int(text)}
    return described
