"""Zotero's CSV. Its notes, attachments and free text under "Extra" are the owner's, and are never taken."""

import re

from kg.model.records import VOLUME_KINDS, Kind
from kg.read.databases.producer import Producer, apply_habits
from kg.read.databases.recognition import identify
from kg.read.fields import locators
from kg.read.fields.draft import Draft
from kg.read.standards.table.declaration import Table
from kg.read.standards.table.record import label, read_row
from kg.read.syntax.tables.cells import Cells
from kg.values import identifiers

_KINDS = {
    "blogpost": Kind.WEB_CONTENT,
    "book": Kind.BOOK,
    "booksection": Kind.CHAPTER,
    "computerprogram": Kind.SOFTWARE,
    "conferencepaper": Kind.CONFERENCE_PAPER,
    "dataset": Kind.DATASET,
    "dictionaryentry": Kind.REFERENCE_ENTRY,
    "encyclopediaarticle": Kind.REFERENCE_ENTRY,
    "forumpost": Kind.WEB_CONTENT,
    "journalarticle": Kind.JOURNAL_ARTICLE,
    "letter": Kind.LETTER,
    "magazinearticle": Kind.ARTICLE,
    "manuscript": Kind.MANUSCRIPT,
    "newspaperarticle": Kind.ARTICLE,
    "patent": Kind.PATENT,
    "preprint": Kind.PREPRINT,
    "report": Kind.REPORT,
    "standard": Kind.STANDARD,
    "thesis": Kind.THESIS,
    "webpage": Kind.WEB_CONTENT,
}
# The lines of "Extra" are run together in this export.
_LABELLED_IDENTIFIER = re.compile(r"\b(?:PMID|PMCID|DOI|arXiv): ?\S+")


def _from_row(cells: Cells, full: bool) -> Draft | None:
    if cells.unread.get("type") in ("attachment", "note", "annotation"):
        cells.log.reject("not-a-record", "this is an attachment or a note, not a work")
        return None
    # A shortDOI is an alias that only doi.org can resolve, so it is kept as an address.
    short_doi = cells.line("doi") if cells.unread.get("doi", "").startswith("10/") else ""
    draft = read_row(cells, _TABLE)
    record = draft.record
    if short_doi and (address := identifiers.url(identifiers.DOI_BASE + short_doi)):
        record.urls = (address, *record.urls)
    apply_habits(draft, identify(cells.line("library_catalog").lower(), " ".join(record.urls)))
    for line in _LABELLED_IDENTIFIER.findall(cells.line("extra")):
        locators.offer_labelled(record, line)
    if record.kind is Kind.PATENT:
        record.patent_number = cells.line("number")
    elif record.kind in (Kind.REPORT, Kind.STANDARD):
        record.sequence = label(cells, "number")
    if record.kind in VOLUME_KINDS and draft.venue:
        draft.venue.volume = draft.venue.volume or label(cells, "series_number")
    return draft


_TABLE = Table(
    "zotero-csv",
    own_headings=("Abstract Note", "Manual Tags", "Automatic Tags", "File Attachments", "Library Catalog"),
    columns={
        "key": "Key",
        "type": "Item Type",
        "genre": "Type",
        "title": "Title",
        "short_title": "Short Title",
        "authors": "Author",
        "editors": "Editor",
        "translators": "Translator",
        "publication_date": "Date",
        "publication_year": "Publication Year",
        "venue": "Publication Title",
        "short_venue": "Journal Abbreviation",
        "conference": "Conference Name",
        "series": ("Series", "Series Title"),
        "series_number": "Series Number",
        "issn": "ISSN",
        "isbn": "ISBN",
        "publisher": "Publisher",
        "place": "Place",
        "volume": "Volume",
        "issue": "Issue",
        "number": "Number",
        "pages": "Pages",
        "page_count": "Num Pages",
        "edition": "Edition",
        "version": "Version",
        "abstract": "Abstract Note",
        "keywords": "Manual Tags",
        "index_keywords": "Automatic Tags",
        "language": "Language",
        "rights": "Rights",
        "doi": "DOI",
        "urls": "Url",
        "library_catalog": "Library Catalog",
        "extra": "Extra",
    },
    kinds=_KINDS,
    convert=_from_row,
    takes_plain_headings=True,
)
PRODUCERS = [Producer(table=_TABLE)]
