"""Scopus's CSV, from before and after 2023."""

import re

from kg.model.problems import Log
from kg.model.records import PART_KINDS, VOLUME_KINDS, Kind, Record
from kg.read.databases.scopus import values as scopus
from kg.read.fields.affiliations import countries_in
from kg.read.fields.venues import Venue
from kg.read.readers.table import TableReader
from kg.read.standards import table as works
from kg.read.syntax.tables.cells import Cells
from kg.values import identifiers
from kg.values.text import plain

READER = TableReader(__name__)

_WITH_ORIGINAL_TITLE = re.compile(r"(.{10,}?);? \[(.{10,})\]")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def convert(cells: Cells, full: bool, log: Log) -> Record | None:
    record = Record(format="scopus-csv", source=scopus.SOURCE)
    is_translated = cells.unread.get("language", "English") != "English"
    # Until 2023, the cell of an uncited work was blank.
    is_uncited = "cited_by_count" in cells.columns and "cited_by_count" not in cells.unread
    venue = works.begin(cells, record, scopus.KINDS, log)
    if (titles := _WITH_ORIGINAL_TITLE.fullmatch(record.title)) and (is_translated or "; [" in record.title):
        record.title, record.other_titles = titles[1], (titles[2],)
    record.cited_by_count = 0 if is_uncited else record.cited_by_count
    record.abstract = scopus.abstract(record.abstract)
    record.retracted = record.original_types == ("Retracted",) or None
    record.accessions = scopus.accessions(f"{cells.line('eid')} {cells.line('link')}")
    record.key = record.accessions[0].removeprefix("scopus:") if record.accessions else ""
    record.citations = scopus.citations(plain(cells.listed("references")))
    record.funding = scopus.funding(plain(cells.listed("funding_details").replace("\n\n", "; ")))
    if "open_access" in cells.columns or "access_type" in cells.columns:
        scopus.add_open_access(record, cells.line("open_access") or cells.line("access_type"))
    cells.text("source")
    _add_authors(cells, record)
    venue.editors = scopus.people(cells.line("editors"))
    if record.kind in VOLUME_KINDS:
        record.page_count = cells.count("page_count") or None
    # The document type does not say what the work appeared in, so the venue is made for the kind that does.
    kind, record.kind = record.kind, _settle_venue(cells, record.kind, venue)
    is_changed = kind is not record.kind
    finished = works.finish(record, venue, log)
    if is_changed:
        record.kind = kind
    return finished


def _add_authors(cells: Cells, record: Record) -> None:
    short, in_full = (scopus.people(plain(cells.listed(name))) for name in ("authors", "author_full_names"))
    record.authors = scopus.with_full_names(short, in_full)
    record.authors_incomplete = ("authors" if short else "author_full_names") in cells.is_cut
    scopus.add_author_ids(record.authors, works.label(cells, "author_s_id"))
    addresses = list(filter(None, plain(cells.listed("affiliations")).split("; ")))
    scopus.add_affiliations(record.authors, plain(cells.listed("authors_with_affiliations")), addresses)
    record.countries = countries_in(addresses)
    scopus.mark_corresponding(record.authors, cells.line("correspondence_address"))


def _settle_venue(cells: Cells, kind: Kind, venue: Venue) -> Kind:
    """Tells a journal, a series and a book apart, and gives the kind of work that is at home there."""
    issns, isbns = identifiers.issns(venue.numbers), identifiers.isbns(venue.numbers)
    # Some exports list the ISBNs of many volumes of the series, which would make them all one book.
    if len(isbns) > 2 and kind not in VOLUME_KINDS:
        venue.numbers = "; ".join(issns)
    if kind not in PART_KINDS:
        return Kind.CHAPTER if isbns and not issns and kind not in VOLUME_KINDS else kind
    if issns and venue.issue and not isbns:
        return Kind.JOURNAL_ARTICLE
    if issns and not _YEAR.search(venue.title) and (venue.volume or "conference_name" in cells.unread):
        venue.series, venue.title = venue.title, ""
    venue.title = venue.title or cells.line("conference_name")
    return kind
