"""A row of a table as a record, by the fields that mean the same whoever wrote it."""

import re
import unicodedata

from kg.model.records import Contributor, Funding, Kind, Organization, Record
from kg.read.fields import locators, names, plain_fields
from kg.read.fields.affiliations import add_untied_addresses
from kg.read.fields.draft import Draft
from kg.read.fields.kinds import with_degree
from kg.read.fields.venues import WHOLES, Venue, without_address
from kg.read.standards.ris.trials import add_registration
from kg.read.standards.table.declaration import Table
from kg.read.syntax.tables.cells import Cells
from kg.read.syntax.tagged import Fields
from kg.values import dates, keywords, pages
from kg.values.text import clean, plain

_NEXT_URL = re.compile(r"[\s;|]{1,200}+(?=(?:https?|ftp)://)")
_GRANT = re.compile(r"(.*?)\(grant numbers?:(.*)\)")
_OA_STATUS = re.compile(r"hybrid|gold|bronze|green")
_NO_DATE = ("n.d.", "n.d", "s.d.")


def read_row(cells: Cells, table: Table) -> Draft:
    """Takes the fields that it reads, which are these:

    key, type, document_type (what an article is), genre (a thesis's degree)
    doi, pmid, pmcid, arxiv, mag, urls, accessions
    title, short_title, other_titles, abstract, language, keywords, index_keywords, rights
    authors, editors, translators, affiliations (one for each author), publisher, place, funding
    publication_date, publication_year, month, day
    venue, short_venue, book (a part's, if it has a column of its own), series, conference, issn, isbn
    volume, issue, pages, first_page, last_page, article_number, page_count, edition, version
    cited_by_count, cited_keys, open_access, oa_status, retracted
    and any other plain field of `Record`, by its name
    """
    _narrow(cells, table)
    record = Record(table.usual_kind, cells.line("title"), table.format)
    _add_kind(cells, table, record)
    _add_identifiers(cells, table, record)
    _add_registration(cells, record)
    _add_people(cells, table, record)
    _add_other_titles(cells, record)
    _add_numbers(cells, record)
    _add_standing(cells, table, record)
    record.date = _date(cells)
    venue = _venue(cells, table, record.kind)
    _add_plain_fields(cells, table, record)
    document_types = tuple(filter(None, items(cells, table, "document_type")))
    record.original_types += tuple(each for each in document_types if each not in record.original_types)
    return Draft(record, venue, document_types)


def label(cells: Cells, field: str) -> str:
    return clean(cells.label(field))


def items(cells: Cells, table: Table, field: str) -> list[str]:
    """The items of a list, from all of its columns."""
    if field not in cells.unread:
        return []
    return [item.strip() for name in cells.columns_of(field) for item in _divided(cells, table, field, name)]


def _divided(cells: Cells, table: Table, field: str, column: str) -> list[str]:
    separator = table.separators.get(field, ";")
    text = plain(cells.listed(column, ";" if ";" in cells.unread.get(column, "") else ","))
    return separator(text) if callable(separator) else re.split(separator, text)


def _narrow(cells: Cells, table: Table) -> None:
    for field in (*table.without, *table.only):
        for name in filter(cells.unread.__contains__, cells.columns_of(field)):
            value = cells.unread.pop(name)
            if field in table.without:
                value = re.sub(table.without[field], "", value)
            if field in table.only:
                value = found[1] if (found := re.search(table.only[field], value)) else ""
            if value := value.strip():
                cells.unread[name] = value


def _add_kind(cells: Cells, table: Table, record: Record) -> None:
    if written := cells.line("type"):
        name = unicodedata.normalize("NFKC", written).lower().rstrip(".")
        by_ending = (kind for each, kind in table.kinds.items() if each.startswith("*") and name.endswith(each[1:]))
        record.original_types, record.kind = (written,), table.kinds.get(name) or next(by_ending, record.kind)
    elif record.kind is Kind.OTHER and "venue" in cells.unread and not {"volume", "issue"}.isdisjoint(cells.unread):
        record.kind = Kind.JOURNAL_ARTICLE
    if genre := cells.line("genre"):
        record.kind, record.original_types = with_degree(record.kind, genre), (*record.original_types, genre)


def _add_identifiers(cells: Cells, table: Table, record: Record) -> None:
    record.key, record.accessions = label(cells, "key"), keywords.distinct(items(cells, table, "accessions"))
    if record.key and table.accession:
        record.accessions += (f"{table.accession}:{record.key}",)
    if record.key and table.address:
        locators.add_urls(record, table.address.format(record.key), cells.log)
    locators.add_doi(record, clean(cells.text("doi")), cells.log)
    for scheme in "pmid", "pmcid", "arxiv":
        if written := cells.line(scheme) if scheme == "arxiv" else clean(cells.number(scheme)):
            locators.identify(record, scheme, written, cells.log)
    record.mag = mag if (mag := clean(cells.number("mag"))).isdecimal() else ""
    for name in cells.columns_of("urls"):
        for address in filter(None, _NEXT_URL.split(cells.text(name) or "")):
            locators.add_urls(record, address, cells.log)


def _add_registration(cells: Cells, record: Record) -> None:
    """CENTRAL gives a trial's number as its author, and its address in the register as its journal."""
    author = cells.unread.get("authors", "").rstrip(";, ")
    if author and " " not in author:
        fields = Fields([("AU", author), ("JF", cells.unread.get("venue", ""))])
        add_registration(fields, record)
        for tag, field in ("AU", "authors"), ("JF", "venue"):
            if tag not in fields.unread:
                cells.unread.pop(field, None)


def _people(cells: Cells, table: Table, field: str) -> tuple[tuple[Contributor, ...], bool]:
    """The names, and whether there are more."""
    if field not in cells.unread:
        return (), False
    found, incomplete = names.contributors(_divided(cells, table, field, field))
    return found, incomplete or field in cells.is_cut


def _add_people(cells: Cells, table: Table, record: Record) -> None:
    record.authors, record.authors_incomplete = _people(cells, table, "authors")
    record.translators, _ = _people(cells, table, "translators")
    addresses = items(cells, table, "affiliations")
    if len(addresses) == len(record.authors):
        for author, address in zip(record.authors, addresses, strict=True):
            author.affiliations = () if address in ("", "NA") else (address,)
    elif len(record.authors) == 1:
        record.authors[0].affiliations = keywords.distinct(addresses)
    else:
        add_untied_addresses(record, [address for address in addresses if address != "NA"])
    if publisher := cells.line("publisher"):
        record.publisher = Organization(publisher)
    record.place = cells.line("place")
    record.funding = tuple(
        grant for text in keywords.distinct(items(cells, table, "funding")) for grant in _grants(text)
    )


def _grants(text: str) -> list[Funding]:
    name, numbers = found.groups() if (found := _GRANT.fullmatch(text)) else (text, "")
    return [Funding(Organization(name.strip()), number.strip()) for number in numbers.split(",") if name.strip()]


def _add_other_titles(cells: Cells, record: Record) -> None:
    others = map(cells.line, cells.columns_of("other_titles"))
    record.other_titles = tuple(dict.fromkeys(title for title in others if title not in ("", record.title)))


def _add_plain_fields(cells: Cells, table: Table, record: Record) -> None:
    """Fills the fields that their declaration in `Record` says enough about."""
    for name in [name for name in cells.unread if name in plain_fields.BY_NAME]:
        field = plain_fields.BY_NAME[name]
        plain_fields.add(record, field, ";".join(items(cells, table, name)) if field.is_list else cells.line(name))


def _add_numbers(cells: Cells, record: Record) -> None:
    first, last = label(cells, "first_page"), label(cells, "last_page")
    written = label(cells, "pages") or (f"{first}-{last}" if first and last else first)
    record.first_page, record.last_page, record.page_range = pages.parse(written)
    record.article_number = label(cells, "article_number")
    record.edition = label(cells, "edition")
    if cells.unread.get("page_count", "").removesuffix(".0").isdecimal():
        record.page_count = cells.count("page_count") or None


def _add_standing(cells: Cells, table: Table, record: Record) -> None:
    is_blank = "cited_by_count" in cells.columns and "cited_by_count" not in cells.unread
    record.cited_by_count = 0 if is_blank and table.leaves_uncited_blank else cells.count("cited_by_count")
    record.citations = tuple(f"{table.accession}:{key}" for key in items(cells, table, "cited_keys") if key)
    record.retracted = cells.truth("retracted", cells.text("retracted")) or None
    record.open_access = cells.truth("open_access", cells.text("open_access"))
    written = cells.term("oa_status") or ""
    if status := _OA_STATUS.search(written):
        record.oa_status = status[0]
    if record.open_access is None and (status or written == "closed"):
        record.open_access = bool(status)


def _date(cells: Cells) -> str:
    """The year that the exporter gives counts, where the fuller date is of another."""
    if cells.unread.get("publication_date", "").lower() in _NO_DATE:
        cells.text("publication_date")
    date, year = cells.date("publication_date") or "", cells.count("publication_year")
    if year and not 1000 <= year <= 2999:
        cells.log.warn("invalid-date", f"{year} is not a year, and was left out")
        return date
    if not year or date.startswith(str(year)):
        return date
    month, day = dates.month_and_day(cells.line("month"))
    return dates.from_parts(year, month, cells.count("day") or day)


def _venue(cells: Cells, table: Table, kind: Kind) -> Venue:
    # A spreadsheet takes an ISSN without a hyphen for a number, and drops its leading zeros.
    issn = cells.number("issn") or ""
    numbers = [issn.zfill(8) if issn.isdigit() else issn, cells.number("isbn") or ""]
    venue = Venue(
        title=cells.line("venue"),
        short_title=cells.line("short_venue"),
        series=cells.line("series"),
        volume=label(cells, "volume"),
        issue=without_address(label(cells, "issue")),
        numbers=clean("; ".join(filter(None, numbers))),
        editors=_people(cells, table, "editors")[0],
    )
    if kind in WHOLES and (book := cells.line("book")):
        venue.title, venue.series = book, venue.series or ("" if venue.title == book else venue.title)
    if kind is Kind.CONFERENCE_PAPER and not venue.title:
        venue.name_after_meeting(cells.line("conference"))
    return venue
