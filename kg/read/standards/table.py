"""The fields that mean the same in every exporter's table, under the names that `columns` gives them."""

import re

from kg.model.problems import Log
from kg.model.records import Contributor, Funding, Kind, Organization, Record
from kg.read.fields import links, names
from kg.read.fields.venues import Venue, add_venue
from kg.read.syntax.tables.cells import Cells
from kg.values import keywords, languages, pages
from kg.values.text import clean, plain

_NEXT_URL = re.compile(r"[\s;|]{1,200}+(?=(?:https?|ftp)://)")


def begin(cells: Cells, record: Record, kinds: dict[str, Kind], log: Log) -> Venue:
    """Fills the record from the common fields. `kinds` is by the exporter's type, in lower case."""
    if written_type := cells.line("type"):
        record.original_types, record.kind = (written_type,), kinds.get(written_type.lower(), Kind.OTHER)
    elif "venue" in cells.unread and not {"volume", "issue"}.isdisjoint(cells.unread):
        record.kind = Kind.JOURNAL_ARTICLE
    record.title, record.abstract = cells.line("title"), cells.line("abstract")
    record.date = _date(cells)
    record.language = languages.code(cells.line("language").partition(";")[0])
    record.keywords, record.index_keywords = terms(cells, "keywords"), terms(cells, "index_keywords")
    record.cited_by_count = cells.count("cited_by_count")
    record.funding = tuple(Funding(Organization(name)) for name in terms(cells, "funding"))
    if publisher := cells.line("publisher"):
        record.publisher = Organization(publisher)
    first, last = label(cells, "first_page"), label(cells, "last_page")
    written_pages = label(cells, "pages") or (f"{first}-{last}" if first and last else first)
    record.first_page, record.last_page, record.page_range = pages.parse(written_pages)
    record.article_number = label(cells, "article_number")
    _add_identifiers(cells, record, log)
    # A spreadsheet takes an ISSN without a hyphen for a number, and drops its leading zeros.
    issn = cells.label("issn") or ""
    numbers = [issn.zfill(8) if issn.isdigit() else issn, cells.label("isbn") or ""]
    return Venue(
        title=cells.line("venue"),
        short_title=cells.line("short_venue"),
        volume=label(cells, "volume"),
        issue=label(cells, "issue"),
        numbers=clean("; ".join(filter(None, numbers))),
    )


def finish(record: Record, venue: Venue, log: Log) -> Record | None:
    """Rejects a row that names no work. An author alone is not enough, since a row of totals seems to have one."""
    if not (record.title or record.key or record.doi or record.pmid or record.urls or venue.title or venue.series):
        log.reject("empty-record", "the row has no title, venue or identifier")
        return None
    add_venue(record, venue, log)
    return record


def label(cells: Cells, name: str) -> str:
    return clean(cells.label(name))


def terms(cells: Cells, *columns: str) -> tuple[str, ...]:
    """The distinct items between semicolons."""
    return keywords.distinct(
        filter(None, (term.strip() for name in columns for term in plain(cells.listed(name)).split(";")))
    )


def people(cells: Cells, name: str) -> tuple[tuple[Contributor, ...], bool]:
    """The names between semicolons, and whether there are more."""
    found, incomplete = names.contributors(plain(cells.listed(name)).split(";"))
    return found, incomplete or name in cells.is_cut


def _date(cells: Cells) -> str:
    """The year that the exporter gives counts, where the fuller date is of another."""
    date, year = cells.date("publication_date") or "", cells.count("publication_year")
    if year and not 1000 <= year <= 2999:
        cells.log.warn("invalid-date", f"{year} is not a year, and was left out")
        return date
    return date if not year or date.startswith(str(year)) else str(year)


def _add_identifiers(cells: Cells, record: Record, log: Log) -> None:
    links.add_doi(record, clean(cells.text("doi")), log)
    for scheme in "pmid", "pmcid":
        if written := label(cells, scheme):
            links.identify(record, scheme, written, log)
    for column in "urls", "external_url":
        for address in filter(None, _NEXT_URL.split(cells.text(column) or "")):
            links.add_addresses(record, address, log)
