"""Joins the proceedings and books that records name to each other, and to those that the input holds itself."""

from functools import partial
from itertools import combinations

from kg.match.authors import shared_authors
from kg.match.summary import Summary
from kg.match.venues.abbreviations import abbreviates
from kg.model.records import VOLUME_KINDS, Kind
from kg.resolve.works.clusters import RecordClusters
from kg.resolve.works.identity import Claims
from kg.values.words import venue_words

# The types of identifier, in the order in which they join
_EVIDENCE = {
    "earlier": "same venue in an export",
    "openalex": "same openalex id",
    "dblp": "same dblp id",
    "key": "same citation key and year",
    "isbn": "same ISBN",
    "title": "same title and year",
    "iri": "same title, year and volume",
}
_CERTAIN = ("earlier", "openalex", "dblp", "iri")


def join_volumes(claims: Claims, clusters: RecordClusters) -> None:
    def agreement(shared: str, one: Summary, other: Summary) -> str:
        return _EVIDENCE[shared] if _agree(clusters, shared, one, other) else ""

    for shared in _EVIDENCE:
        for _, venues in claims.get(shared, ()):
            if shared == "iri":
                # Serials that would have one IRI have been told apart, by the list of journals.
                venues = [each for each in venues if each.kind in VOLUME_KINDS and not clusters.of(each).is_publication]
            if any(venue.is_venue for venue in venues):
                venues.sort(key=lambda venue: (venue.is_venue, -len(clusters.of(venue).identifier_types)))
                clusters.join_agreeing(venues, partial(agreement, shared))


def abbreviations(work: list[Summary]) -> list[tuple[str, str]]:
    """The ids of journals that the records of one work name in full and in short."""
    given = sorted({(record.container, record.venue) for record in work if record.venue_kind == Kind.JOURNAL})
    return [(one[0], other[0]) for one, other in combinations(given[:10], 2) if abbreviates(one[1], other[1])]


def _share_a_word(one: Summary, other: Summary) -> bool:
    """Whether the titles have a word in common, or either is missing."""
    return not one.title or not other.title or bool(set(venue_words(one.title)) & set(venue_words(other.title)))


def _share_most_words(one: Summary, other: Summary) -> bool:
    """Whether the titles share half of the shorter one's words. A paper often shares one with its proceedings."""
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
