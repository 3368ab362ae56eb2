"""Maps of keywords, co-authors and co-citations. They are `kg export`'s networks, cut to a readable size."""

import shlex
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from kg.export.networks import MAX_AUTHORS, Network, NoNetworkError, network
from kg.query.display import shorten
from kg.report.collection import Collection, Row, is_few
from kg.report.drawing.network_map import Node, network_map
from kg.report.parts import Absent, Figure, MeanYear, Part, Table
from kg.report.sections.citations import BARE_IDENTIFIERS, reference_text, references
from kg.values.names import split_name
from kg.wording import counted, sentences

_NODES, _LEAST_OCCURRENCES, _LEAST_LINKED = 50, 2, 3


class _Map(NamedTuple):
    network: str
    title: str
    field: str  # what it rests on
    noun: str
    unit: str
    link: str  # when two nodes are linked


_MAPS = (
    _Map("keywords", "Map of authors' keywords", "authors' keywords", "keyword", "work", "a work has both"),
    _Map(
        "coauthorship",
        "Map of co-authors",
        "authors",
        "author",
        "work",
        f"they wrote a work together that has at most {MAX_AUTHORS} authors",
    ),
    _Map("cocitation", "Map of co-citations", "references", "cited work", "citation", "a work cites both"),
)


def maps(works: Collection) -> Iterator[Part]:
    for kind in _MAPS:
        yield _map(works, kind) if works.having(kind.field) else works.absent(kind.title, kind.field)


def _map(works: Collection, kind: _Map) -> Part:
    least = counted(_LEAST_OCCURRENCES, kind.unit)
    too_small = Absent(kind.title, f"Fewer than {_LEAST_LINKED} {kind.noun}s with at least {least} are linked.")
    try:
        found = network(works.graph, kind.network, _NODES, min_occurrences=_LEAST_OCCURRENCES, filters=works.filters)
    except NoNetworkError:
        return too_small
    links = list(found.links())
    linked = {end for one, other, _ in links for end in (one, other)}
    if len(linked) < _LEAST_LINKED:
        return too_small
    names = {iri: (works.name_of(iri, facts["label"]),) * 2 for iri, facts in found.nodes.items()}
    if kind.network == "cocitation":
        names = _cited_works([row for row in references(works) if row["reference"] in names])
        if is_few(sum(bool(full) for _, full in names.values()), len(names)):
            return Absent(kind.title, f"Most of the cited works have no name. {BARE_IDENTIFIERS}")
    nodes, rows = {}, []
    for place, (iri, facts) in enumerate(found.nodes.items()):
        if place in linked:
            (label, full_name), count = names[iri], facts[f"{kind.unit}s"]
            nodes[place] = Node(label, count, facts["cluster"])
            mean_year = MeanYear(facts["mean_year"]) if "mean_year" in facts else None
            rows.append((facts["cluster"], full_name or label, count, mean_year))
    limits = "--max-nodes", str(_NODES), "--min-occurrences", str(_LEAST_OCCURRENCES)
    table = Table(
        f"{kind.network}-map",
        kind.title,
        _caption(works, kind, found, nodes),
        ["Cluster", kind.noun.capitalize(), f"{kind.unit.capitalize()}s", "Mean year"],
        sorted(rows, key=lambda row: row[0]),
        [shlex.join(["kg", "export", kind.network, *limits, *works.filter_options(), "-o", f"{kind.network}.json"])],
        works.cautions(kind.field) + [BARE_IDENTIFIERS] * (not all(full for _, full in names.values())),
    )
    return Figure(table, partial(network_map, nodes, links))


def _caption(works: Collection, kind: _Map, found: Network, drawn: Mapping[int, Node]) -> str:
    counts = [facts[f"{kind.unit}s"] for facts in found.nodes.values()]
    frequent = f"{len(counts) + len(found.left_out):,} {kind.noun}s with at least {_LEAST_OCCURRENCES} {kind.unit}s"
    tied, unlinked = found.left_out.count(counts[-1]), len(counts) - len(drawn)
    return sentences(
        f"The {f'first {len(counts)} of the ' * bool(found.left_out)}{frequent}"
        + f", without the {unlinked} that no link joins to another" * bool(unlinked)
        + ".",
        f"The cut falls in a tie, and leaves out {tied:,} more with {counts[-1]:,} {kind.unit}s." * bool(tied),
        f"Two are linked if {kind.link}, and a thicker line means more such works.",
        f"A circle's area shows its {kind.unit}s, and its colour its Louvain cluster, which the legend names after its"
        " largest circle. Distances are only a guide.",
        works.basis(kind.field),
    )


def _cited_works(rows: list[Row]) -> dict[str, tuple[str, str]]:
    """For each IRI, a label such as "Richter 2006 (2)" and the whole reference."""
    names, seen = {}, Counter[str]()
    for row in rows:
        label = f"{_family_name(row)} {row['year'] or ''}".strip() if row["firstAuthor"] else reference_text(row)
        label = label or shorten(row["reference"]).removeprefix("openalex:")
        seen[label] += 1
        names[row["reference"]] = label + f" ({seen[label]})" * (seen[label] > 1), reference_text(row)
    return names


def _family_name(row: Row) -> str:
    """In a reference, a name with no comma and no initials is more likely a body's, and stays whole."""
    name: str = row["firstAuthor"]
    given, family = split_name(name)
    return family if not row["citation"] or "," in name or given.isupper() else name
