"""Zotero's CSV. Its notes, attachments and free text under "Extra" are the owner's, and are never taken."""

import re

from kg.model.problems import Log
from kg.model.records import VOLUME_KINDS, Kind, Record
from kg.read.databases import recognition as databases
from kg.read.fields import links
from kg.read.fields.kinds import with_degree
from kg.read.readers.table import TableReader
from kg.read.standards import table as works
from kg.read.syntax.tables.cells import Cells
from kg.values import identifiers

READER = TableReader(__name__)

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


def convert(cells: Cells, full: bool, log: Log) -> Record | None:
    record = Record(format="zotero-csv", key=cells.text("key") or "")
    if cells.unread.get("type") in ("attachment", "note", "annotation"):
        log.reject("not-a-record", "this is an attachment or a note, not a work")
        return None
    if cells.unread.get("publication_date", "").lower() in ("n.d.", "n.d", "s.d."):
        cells.text("publication_date")
    # A shortDOI is an alias that only doi.org can resolve, so it is kept as an address.
    if cells.unread.get("doi", "").startswith("10/"):
        record.urls = tuple(filter(None, [identifiers.url(f"{identifiers.DOI_BASE}{cells.line('doi')}")]))
    venue = works.begin(cells, record, _KINDS, log)
    databases.apply_habits(record, databases.identify(cells.line("library_catalog").lower(), " ".join(record.urls)))
    if genre := cells.line("genre"):
        record.kind, record.original_types = with_degree(record.kind, genre), (*record.original_types, genre)
    for line in _LABELLED_IDENTIFIER.findall(cells.line("extra")):
        links.offer_labelled(record, line)
    record.authors, record.authors_incomplete = works.people(cells, "authors")
    venue.editors, record.translators = works.people(cells, "editors")[0], works.people(cells, "translator")[0]
    if (short_title := cells.line("short_title")) != record.title:
        record.short_title = short_title
    record.place, record.rights = cells.line("place"), cells.line("rights")
    record.edition, record.version = works.label(cells, "edition"), cells.line("version")
    if cells.unread.get("num_pages", "").isdecimal():
        record.page_count = cells.count("num_pages") or None
    if record.kind is Kind.PATENT:
        record.patent_number = cells.line("number")
    elif record.kind in (Kind.REPORT, Kind.STANDARD):
        record.sequence = works.label(cells, "number")
    if record.kind is Kind.CONFERENCE_PAPER:
        venue.title = venue.title or cells.line("conference_name")
    venue.series = cells.line("series") or cells.line("series_title")
    if record.kind in VOLUME_KINDS:
        venue.volume = venue.volume or works.label(cells, "series_number")
    return works.finish(record, venue, log)
