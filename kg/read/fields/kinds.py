"""What kind of publication a record is, by rules that several formats share."""

import re

from kg.model.records import Kind, Record
from kg.values.text import fold

# OpenAlex passes Crossref's types on, and once used them as its own.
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
_DEGREES = {
    Kind.BACHELORS_THESIS: re.compile(r"bachelor|\b(?:bathesis|b ?sc?|b ?a|honou?rs|undergraduate)\b|学士"),
    Kind.MASTERS_THESIS: re.compile(r"master|magist|mestrado|\b(?:mathesis|m ?sc?|m ?a|m ?phil|m ?eng)\b|硕士"),
    Kind.DOCTORAL_THESIS: re.compile(r"\bph ?d|do[ck]tor|doutor|\bd ?phil|candthesis|^dissertation$|博士"),
}
PREPRINT_SERVER = re.compile(
    r"(?:arxiv|(?:bio|med|chem|tech|engr|eartha|psya|soca)r?xiv|ssrn|social science research network|research square)\b"
    r"|corr(?:$|,? abs/)|preprints(?:\.org)?$|(?:iacr )?cryptol(?:ogy|\.) eprint",
    re.I,
)
_PREPRINT_DOI = re.compile(r"10\.(?:48550/arxiv|1101/(?:\d{6}$|20\d\d\.)|21203/rs|2139/ssrn|26434/|20944/|36227/)")
_MAY_BE_PREPRINTS = (Kind.JOURNAL_ARTICLE, Kind.OTHER, Kind.WEB_CONTENT, Kind.MANUSCRIPT)


def container_kind(kind: Kind) -> Kind:
    """What a work of this kind appears in, for formats that give the venue's name alone."""
    return _CONTAINER_KINDS.get(kind, Kind.COLLECTION)


def with_degree(kind: Kind, description: str) -> Kind:
    """For a thesis, the kind that its description names."""
    if kind is not Kind.THESIS and kind not in _DEGREES:
        return kind
    return next((degree for degree, words in _DEGREES.items() if words.search(fold(description))), kind)


def is_preprint(record: Record, archive: str = "") -> bool:
    """Whether a preprint server is the work's only home."""
    publisher = record.publisher.name if record.publisher else ""
    if record.kind not in _MAY_BE_PREPRINTS:
        # Zotero once filed preprints as the server's reports.
        return record.kind is Kind.REPORT and bool(PREPRINT_SERVER.match(publisher))
    if record.container and record.container.kind is not Kind.REPOSITORY:
        return False
    if _PREPRINT_DOI.match(record.doi):
        return True
    # arXiv has one prefix, so another DOI is a publisher's.
    if record.arxiv:
        return not record.doi
    return bool(record.container or PREPRINT_SERVER.match(archive) or PREPRINT_SERVER.match(publisher))
