"""Joins the venues that records name to each other, and to the proceedings or book that the input holds itself."""

from functools import partial
from itertools import combinations

from kg.match.authors import shared_authors
from kg.match.summary import Summary
from kg.match.venues.abbreviations import abbreviates
from kg.model.records import Kind
from kg.resolve.works.clusters import RecordClusters
from kg.resolve.works.components import Batch
from kg.resolve.works.identity import Claims
from kg.resolve.works.schema import LinkKind
from kg.values.words import venue_words

_CERTAIN = ("earlier", "openalex", "dblp", "issn", "iri")


def join_venues(claims: Claims, clusters: RecordClusters) -> None:
    def agreement(shared: str, one: Summary, other: Summary) -> str:
        return f"same {shared}" if _agree(clusters, shared, one, other) else ""

    # The IRI comes last and always joins, so that no two venues are described under one IRI.
    for shared in ("earlier", "openalex", "dblp", "issn", "key", "isbn", "title", "iri"):
        for _, venues in claims.get(shared, ()):
            if shared == "iri":
                venues = [venue for venue in venues if not clusters.of(venue).is_publication]
            if any(venue.is_venue for venue in venues):
                venues.sort(key=lambda venue: (venue.is_venue, -len(clusters.of(venue).identifier_types)))
                clusters.join_agreeing(venues, partial(agreement, shared))


def abbreviations(work: list[Summary]) -> list[tuple[str, str]]:
    """The ids of journals that the records of one work name in full and in short."""
    given = sorted({(record.container, record.venue) for record in work if record.venue_kind == Kind.JOURNAL})
    return [(one[0], other[0]) for one, other in combinations(given[:10], 2) if abbreviates(one[1], other[1])]


def join_abbreviated(batch: Batch, clusters: RecordClusters) -> None:
    for link in sorted(batch.links(LinkKind.ABBREVIATION), key=lambda link: link.evidence):
        one, other = batch.records[link.one], batch.records[link.other]
        if _agree(clusters, "title", one, other):
            clusters.union(one, other)


def _share_a_word(one: Summary, other: Summary) -> bool:
    """True also if either has no title."""
    return not one.title or not other.title or bool(set(venue_words(one.title)) & set(venue_words(other.title)))


def _share_most_words(one: Summary, other: Summary) -> bool:
    """At least half of those in the shorter title. A paper often has one word in common with its proceedings."""
    ours, theirs = set(venue_words(one.title)), set(venue_words(other.title))
    return 2 * len(ours & theirs) >= min(len(ours), len(theirs))


def _agree(clusters: RecordClusters, shared: str, one: Summary, other: Summary) -> bool:
    """Whether two venues that have this type of identifier in common are one."""
    ours, theirs = clusters.of(one), clusters.of(other)
    if ours.is_publication and theirs.is_publication:
        return False
    if shared != "iri" and one.was_listed_apart_from(other):
        return False
    if shared in _CERTAIN:
        return True
    if ours.volume and theirs.volume and ours.volume != theirs.volume:
        return False
    if shared == "isbn":
        # Some reference managers call a conference paper a book, and give it the ISBN of its proceedings.
        if any(each.authors and not each.is_venue for each in (one, other)) and not _share_most_words(one, other):
            return False
        return not (one.year and other.year and abs(int(one.year) - int(other.year)) > 1)
    if shared == "key":
        # Two files may use one citation key for different books.
        return _share_a_word(one, other)
    if shared_authors(one.authors, other.authors) == 0 and not (ours.is_publication or theirs.is_publication):
        return False
    # If both have an identifier of one type, it differs, or they would be one by now.
    return not ours.identifier_types & theirs.identifier_types & {"openalex", "dblp", "issn", "isbn"}
