"""The venues that records describe join each other, and the proceedings or book that the input holds itself."""

from functools import partial

from kg.link.clusters import Clusters
from kg.link.identity import Groups
from kg.link.rows import Key

_CERTAIN = ("openalex", "dblp", "issn", "iri")


def join_venues(groups: Groups, clusters: Clusters) -> None:
    # "iri" comes last and always joins, so that no two venues end up described under one IRI.
    for name in ("openalex", "dblp", "issn", "key", "isbn", "title", "iri"):
        for _, keys in groups.get(name, ()):
            if name == "iri":
                keys = [key for key in keys if not clusters.of(key).publication]
            if not all(key.format for key in keys):
                keys.sort(key=lambda key: (not key.format, -len(clusters.of(key).identifier_types)))
                clusters.join_agreeing(keys, partial(_agree, clusters, name))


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
        return not one.title or not other.title or bool(set(one.title.split()) & set(other.title.split()))
    # Had they any identifier in common, they would be one by now.
    return not ours.identifier_types & theirs.identifier_types & {"openalex", "dblp", "issn", "isbn"}
