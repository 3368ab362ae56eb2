"""What kind of publication Crossref's types name. OpenAlex passes them on, and once used them as its own."""

from kg.records import Kind

CROSSREF_KINDS = {
    "book": Kind.BOOK,
    "book-chapter": Kind.CHAPTER,
    "book-part": Kind.CHAPTER,
    "book-section": Kind.CHAPTER,
    "book-series": Kind.BOOK_SERIES,
    "book-set": Kind.BOOK_SET,
    "book-track": Kind.CHAPTER,
    "component": Kind.SUPPLEMENT,
    "database": Kind.DATABASE,
    "dataset": Kind.DATASET,
    "dissertation": Kind.THESIS,
    "edited-book": Kind.BOOK,
    "journal": Kind.JOURNAL,
    "journal-article": Kind.JOURNAL_ARTICLE,
    "journal-issue": Kind.JOURNAL_ISSUE,
    "journal-volume": Kind.JOURNAL_VOLUME,
    "monograph": Kind.BOOK,
    "peer-review": Kind.COMMENT,
    "posted-content": Kind.PREPRINT,
    "proceedings": Kind.PROCEEDINGS,
    "proceedings-article": Kind.CONFERENCE_PAPER,
    "proceedings-series": Kind.SERIES,
    "reference-book": Kind.REFERENCE_BOOK,
    "reference-entry": Kind.REFERENCE_ENTRY,
    "report": Kind.REPORT,
    "report-component": Kind.REPORT,
    "report-series": Kind.SERIES,
    "standard": Kind.STANDARD,
    "standard-series": Kind.SERIES,
}
_CONTAINER_KINDS = {
    Kind.CHAPTER: Kind.BOOK,
    Kind.CONFERENCE_PAPER: Kind.PROCEEDINGS,
    Kind.EDITORIAL: Kind.JOURNAL,
    Kind.JOURNAL_ARTICLE: Kind.JOURNAL,
    Kind.LETTER: Kind.JOURNAL,
    Kind.PREPRINT: Kind.REPOSITORY,
    Kind.REFERENCE_ENTRY: Kind.REFERENCE_BOOK,
    Kind.REVIEW: Kind.JOURNAL,
}


def container_kind(kind: Kind) -> Kind:
    """What a work of this kind appears in, for formats that give the venue's name alone."""
    return _CONTAINER_KINDS.get(kind, Kind.COLLECTION)
