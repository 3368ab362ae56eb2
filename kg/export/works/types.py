"""What each format calls a kind of work."""

from typing import NamedTuple

from kg.export.works.work import Work
from kg.model.records import Kind


class Types(NamedTuple):
    ris: str
    bibtex: str
    csl: str
    genre: str = ""  # what the type alone does not say


_ARTICLE, _BOOK = Types("JOUR", "article", "article-journal"), Types("BOOK", "book", "book")
_CHAPTER, _OTHER = Types("CHAP", "incollection", "chapter"), Types("GEN", "misc", "document")
_TYPES = {
    Kind.ARTICLE: Types("MGZN", "article", "article-magazine"),
    Kind.BACHELORS_THESIS: Types("THES", "mastersthesis", "thesis", "Bachelor's thesis"),
    Kind.BOOK: _BOOK,
    Kind.BOOK_SET: _BOOK,
    Kind.CHAPTER: _CHAPTER,
    Kind.CONFERENCE_PAPER: Types("CPAPER", "inproceedings", "paper-conference"),
    Kind.DATABASE: Types("DBASE", "dataset", "dataset"),
    Kind.DATASET: Types("DATA", "dataset", "dataset"),
    Kind.DOCTORAL_THESIS: Types("THES", "phdthesis", "thesis", "PhD thesis"),
    Kind.JOURNAL_ARTICLE: _ARTICLE,
    Kind.MANUAL: Types("RPRT", "manual", "report"),
    Kind.MANUSCRIPT: Types("MANSCPT", "unpublished", "manuscript"),
    Kind.MASTERS_THESIS: Types("THES", "mastersthesis", "thesis", "Master's thesis"),
    Kind.PATENT: Types("PAT", "patent", "patent"),
    Kind.PREPRINT: Types("MANSCPT", "misc", "article", "Preprint"),
    Kind.PROCEEDINGS: Types("BOOK", "proceedings", "book"),
    Kind.REFERENCE_BOOK: _BOOK,
    Kind.REFERENCE_ENTRY: Types("ENCYC", "incollection", "entry-encyclopedia"),
    Kind.REPORT: Types("RPRT", "techreport", "report"),
    Kind.SOFTWARE: Types("COMP", "software", "software"),
    Kind.STANDARD: Types("STAND", "standard", "standard"),
    Kind.THESIS: Types("THES", "thesis", "thesis"),
    Kind.WEB_CONTENT: Types("ELEC", "online", "webpage"),
}
# No format has a type for these, so they are cited like any other part of their journal or book.
_PARTS = Kind.ABSTRACT, Kind.COMMENT, Kind.EDITORIAL, Kind.LETTER, Kind.RETRACTION, Kind.REVIEW


def types_of(work: Work) -> Types:
    if work.venue and (work.kind in _PARTS or (work.kind is Kind.OTHER and work.volume)):
        return _CHAPTER if work.is_in_volume else _ARTICLE
    return _TYPES.get(work.kind, _OTHER)
