"""One record from several. No rule here looks at the order of the input."""

from msgspec.structs import astuple, replace

from kg.model import databases
from kg.model.records import PLAIN_FIELDS, VOLUME_KINDS, Kind, Record
from kg.resolve.works.align import leaves_out, merge_lists
from kg.resolve.works.identity import PUBLICATION_ID_TYPES
from kg.resolve.works.majority import follow_majority, independent, most_given, venue_support
from kg.values.identifiers import tidy_doi
from kg.values.text import fold, squash

_GATHERED_NAMES = "isbns issns accessions organizations funding addresses subjects references related versions"
_GATHERED = frozenset(_GATHERED_NAMES.split()) | {name for name, field in PLAIN_FIELDS.items() if field.is_list}
_PAGES = ("first_page", "last_page", "page_range")
_DISPUTABLE = ("title", "class", "year", "volume", "issue", "first_page", "pmid", "pmcid")
_BROADER = {
    Kind.JOURNAL_ARTICLE: Kind.ARTICLE,
    Kind.CONFERENCE_PAPER: Kind.CHAPTER,
    Kind.CHAPTER: Kind.ARTICLE,
    Kind.REFERENCE_ENTRY: Kind.CHAPTER,
    Kind.PREPRINT: Kind.ARTICLE,
    **dict.fromkeys((Kind.REVIEW, Kind.EDITORIAL, Kind.LETTER, Kind.RETRACTION, Kind.ABSTRACT), Kind.JOURNAL_ARTICLE),
    **dict.fromkeys((Kind.PROCEEDINGS, Kind.REFERENCE_BOOK, Kind.THESIS), Kind.BOOK),
    **dict.fromkeys((Kind.DOCTORAL_THESIS, Kind.MASTERS_THESIS, Kind.BACHELORS_THESIS), Kind.THESIS),
    **dict.fromkeys((Kind.JOURNAL, Kind.REPOSITORY, Kind.BOOK_SERIES), Kind.COLLECTION),
}


def rank(record: Record) -> tuple[int, bool, str, int, bool, int]:
    """The record that ranks higher wins a field: by its database, then the newer, then the fuller.

    The caller breaks ties by the records' ids.
    """
    # Abstracts, keywords and pages do not count, or editing them could change the winner's venue, and so an IRI.
    facts = record.authors, record.date, record.container, record.volume, record.issue, record.publisher, record.editors
    filled = sum(map(bool, facts))
    shouts = record.title.isupper()
    origin = databases.rank(record.database, record.format)
    return origin, bool(record.openalex), record.modified, not shouts, bool(record.doi), filled


def without(record: Record, withheld: set[str]) -> Record:
    """The record less the identifiers that are another work's, and less its references, which are spilled apart."""
    single = (name for name in PUBLICATION_ID_TYPES if name != "accession")
    lost = {name: "" for name in single if f"{name}:{tidy_doi(getattr(record, name))}" in withheld}
    accessions = tuple(each for each in record.accessions if f"accession:{each}" not in withheld)
    return replace(record, accessions=accessions, citations=(), **lost)


def merge(records: list[Record]) -> Record:
    """One record from those of a cluster, which come best first."""
    versions: dict[object, list[Record]] = {}
    for record in records:
        versions.setdefault((record.format, record.openalex or id(record)), []).append(record)
    # An older version of a record fills gaps, but what the newer one withdrew is not gathered back in.
    return _combine([_combine(same, are_versions=True) for same in versions.values()], are_versions=False)


def conflicts(merged: Record, record: Record) -> list[tuple[str, str, str]]:
    """The fields in which the record really disagrees with the result: name, value lost, value kept."""
    found = []
    for name in _DISPUTABLE:
        lost, kept = value_of(record, name), value_of(merged, name)
        if lost and lost != kept and not (name == "class" and _is_narrower(merged.kind, record.kind)):
            short, long = sorted((squash(lost), squash(kept)), key=len)
            if not (long.startswith(short) if name == "title" else long == short):
                found.append((name, lost, kept))
    if leaves_out(merged.authors, record.authors):
        found.append(("authors", value_of(record, "authors"), value_of(merged, "authors")))
    return found


def value_of(record: Record, name: str) -> str:
    if name == "authors":
        return "; ".join(person.name for person in record.authors)
    return record.date[:4] if name == "year" else str(getattr(record, "kind" if name == "class" else name))


def _combine(records: list[Record], are_versions: bool) -> Record:
    if len(records) == 1:
        return records[0]
    merged = replace(records[0])
    gathered = frozenset() if are_versions else _GATHERED
    for name, values in zip(Record.__struct_fields__, zip(*map(astuple, records), strict=True), strict=True):
        if name in gathered and isinstance(values[0], str):
            setattr(merged, name, " ".join(filter(None, values)))
        elif name in gathered:
            setattr(merged, name, tuple(dict.fromkeys(item for value in values for item in value)))
        elif values[0] in ("", (), None):
            setattr(merged, name, next((value for value in values if value not in ("", (), None)), values[0]))
    # The versions of one record are no independent witnesses, and a venue's records are weighed by their use.
    voters = [] if are_versions or merged.is_venue else independent(records)
    follow_majority(merged, voters)
    for record in records:
        if _is_narrower(record.kind, merged.kind) and record.is_venue == merged.is_venue:
            merged.kind = record.kind
        if record.date.startswith(merged.date):
            merged.date = record.date
    merged.primary_topic = next((record.primary_topic for record in records if record.topics), "")
    # Each source counts only the citations that it knows of.
    counts = [record.cited_by_count for record in records if record.cited_by_count is not None]
    merged.cited_by_count = merged.cited_by_count if are_versions else max(counts, default=None)
    merged.retracted = merged.retracted if are_versions else any(record.retracted for record in records)
    # A database that knows of no free copy does not outvote one that has found it.
    if not are_versions and (found_open := [record for record in records if record.open_access]):
        merged.open_access = True
        merged.oa_status = next((record.oa_status for record in found_open if record.oa_status), "")
    merged.doi = min(
        (record.doi for record in records if record.doi), key=lambda doi: (doi != tidy_doi(doi), doi), default=""
    )
    if f" {fold(merged.title)}".endswith(f" {fold(merged.subtitle)}"):
        merged.subtitle = ""
    paged = [record for record in records if record.first_page or record.page_range]
    first_page = most_given([record.first_page for record in voters], paged[0].first_page if paged else "")
    if agreeing := [record for record in paged if record.first_page == first_page]:
        fullest = max(agreeing, key=lambda record: record.last_page not in ("", record.first_page))
        merged.first_page, merged.last_page, merged.page_range = (getattr(fullest, name) for name in _PAGES)
    support = venue_support(voters)
    merged.container = max(
        (record.container for record in records), key=lambda venue: (_specificity(venue), support(venue))
    )
    merged.authors, merged.authors_incomplete = merge_lists(
        [(record.authors, record.authors_incomplete) for record in records], are_versions
    )
    merged.editors, _ = merge_lists([(record.editors, False) for record in records], are_versions)
    return merged


def _is_narrower(kind: Kind, other: Kind) -> bool:
    broader = _BROADER.get(kind)
    return kind != other and (other in (Kind.OTHER, broader) or bool(broader and _is_narrower(broader, other)))


def _specificity(venue: Record | None) -> int:
    """This year's proceedings say more than their series, and a journal more than a repository."""
    if venue is None:
        return 0
    if venue.kind in VOLUME_KINDS and venue.date:
        # A record that knows the volume's own title is likely to know its editors too.
        return 4 if venue.title and not venue.is_named_after_meeting else 3
    return 1 if venue.kind in (Kind.REPOSITORY, Kind.COLLECTION) else 2
