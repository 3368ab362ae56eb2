"""The venues that records describe join each other, and the proceedings or book that the input holds itself."""

from functools import partial
from itertools import combinations

from kg.link.clusters import Clusters
from kg.link.compare import shared_authors
from kg.link.components import Batch
from kg.link.evidence import Sort
from kg.link.identity import Groups
from kg.link.rows import Key
from kg.link.venue_names import abbreviates, venue_words
from kg.records import Kind

_CERTAIN = ("openalex", "dblp", "issn", "iri")


def join_venues(groups: Groups, clusters: Clusters) -> None:
    # "iri" comes last and always joins, so that no two venues end up described under one IRI.
    for name in ("openalex", "dblp", "issn", "key", "isbn", "title", "iri"):
        for _, keys in groups.get(name, ()):
            if name == "iri":
                keys = [key for key in keys if not clusters.of(key).publication]
            if not all(key.format for key in keys):
                keys.sort(key=lambda key: (not key.format, -len(clusters.of(key).identifier_types)))
                clusters.join_agreeing(keys, partial(_agree, clusters, name), f"same {name}")


def abbreviations(work: list[Key]) -> list[tuple[str, str]]:
    """A journal's short and long names are one journal when two records of one work give them."""
    given = sorted({(key.container, key.venue) for key in work if key.venue_kind == Kind.JOURNAL})
    return [(one[0], other[0]) for one, other in combinations(given[:10], 2) if abbreviates(one[1], other[1])]


def join_abbreviated(batch: Batch, clusters: Clusters) -> None:
    for pair in sorted(batch.links(Sort.ABBREVIATION), key=lambda pair: pair.evidence):
        one, other = batch.keys[pair.one], batch.keys[pair.other]
        if _agree(clusters, "title", one, other):
            clusters.join(one, other, "abbreviation")


def _agree(clusters: Clusters, shared: str, one: Key, other: Key) -> bool:
    ours, theirs = clusters.of(one), clusters.of(other)
    if ours.publication and theirs.publication:
        return False
    if shared in _CERTAIN:
        return True
    if ours.volume and theirs.volume and ours.volume != theirs.volume:
        return False
    if shared == "isbn":
        return not (one.year and other.year and abs(int(one.year) - int(other.year)) > 1)
    if shared == "key":
        # Keys are not unique across files.
        return not one.title or not other.title or bool(set(venue_words(one.title)) & set(venue_words(other.title)))
    if shared_authors(one, other) == 0 and not (ours.publication or theirs.publication):
        return False
    # Had they any identifier in common, they would be one by now.
    return not ours.identifier_types & theirs.identifier_types & {"openalex", "dblp", "issn", "isbn"}
