"""From what a list states of a work to its record, whatever the syntax."""

import re
from collections.abc import Iterable

from msgspec import Struct

from kg.model.listing import Listing
from kg.model.problems import Log
from kg.model.records import DATABASE_SEPARATOR, PLAIN_FIELDS, VOLUME_KINDS, Contributor, Kind, Organization, Record
from kg.read.fields import locators, names
from kg.read.fields.draft import Draft
from kg.read.fields.kinds import container_kind
from kg.values import dates, identifiers, pages
from kg.values.text import clean

KINDS = {kind.lower(): kind for kind in Kind}
_SERIES_KINDS = Kind.BOOK_SERIES, Kind.SERIES
PLAIN_TEXTS = {name: field.declared for name, field in PLAIN_FIELDS.items() if field.is_text and field.declared.heading}
_LABELS = {
    "PMID": "pmid",
    "PMCID": "pmcid",
    "arXiv": "arxiv",
    "Numbers": "standard_numbers",
    "Identifiers": "accessions",
    "Venue": "venue",
    "Sources": "sources",
    "Retracted": "retracted",
    "More authors": "more_authors",
}
_NEXT_STANDARD_NUMBER = re.compile(r"[;,] ?")


class Stated(Struct, gc=False):
    listing: Listing
    texts: dict[str, str]
    people: dict[str, list[Contributor]]  # by the role, as `Record` names it
    keywords: list[str]
    urls: list[str]

    def take_notes(self, lines: Iterable[str]) -> list[str]:
        """Takes the labelled lines that stand for fields which the format lacks, and returns the others."""
        others = []
        for line in lines:
            label, _, text = line.partition(": ")
            if label in _LABELS:
                self.texts[_LABELS[label]] = clean(text)
            else:
                others.append(line)
        return others


def person(family: str, given: str = "", suffix: str = "") -> Contributor:
    return Contributor(" ".join(filter(None, (given, family, suffix))), given, family)


def from_inverted(written: list[str]) -> list[Contributor]:
    """Reads "King, Ada, Jr.", and an organisation's name with its final comma."""
    found: list[Contributor] = []
    for name in written:
        parts = [part.strip() for part in name.split(",")]
        if name.endswith(","):
            found.append(Contributor(name[:-1], corporate=True))
        else:
            found += [person(*parts)] if len(parts) <= 3 and parts[0] else names.contributors([name])[0]
    return found


def keywords_in(text: str) -> list[str]:
    return [keyword for each in text.split(";" if ";" in text else ",") if (keyword := each.strip())]


def apply(stated: Stated, rest: Draft, format_name: str, log: Log) -> Draft:
    """`rest` is what the standard reader has made of the other fields."""
    record, listing, text = rest.record, stated.listing, stated.texts.get
    if listing.written_as and listing.written_as.lower() != "".join(record.original_types[:1]).lower():
        listing.type = listing.venue = ""  # The user has given the entry another type.
    record.kind, record.format = KINDS.get(listing.type.lower(), record.kind), format_name
    for name in "title", "place", *PLAIN_TEXTS:
        setattr(record, name, text(name) or getattr(record, name))
    _add_identifiers(stated, record, log)
    for role in "authors", "translators":
        setattr(record, role, tuple(stated.people[role]) or getattr(record, role))
    record.authors_incomplete |= bool(text("more_authors"))
    if publisher := text("publisher"):
        record.publisher = Organization(publisher)
    own_keywords = len(stated.keywords) - (int(listing.index_terms) if listing.index_terms.isdecimal() else 0)
    record.keywords += tuple(stated.keywords[:own_keywords])
    record.index_keywords += tuple(stated.keywords[own_keywords:])
    record.retracted = bool(text("retracted")) or record.retracted
    record.database = DATABASE_SEPARATOR.join(filter(None, map(str.strip, text("sources", "").split(";"))))
    _add_pages(record, text("first_page", ""), text("last_page", ""))
    if not text("venue") and (venue := rest.venue or record.container):
        stated.texts["venue"] = venue.title  # A user may have moved it to a field of another name.
    _add_venue(stated, record)
    return Draft(record)


def _add_identifiers(stated: Stated, record: Record, log: Log) -> None:
    text = stated.texts.get
    # The standard reader finds identifiers in keys and addresses. The list has those that the graph gave the work.
    record.doi, record.earlier_iri, record.export_id = "", stated.listing.iri, stated.listing.lasting_id()
    locators.add_doi(record, text("doi", ""), log)
    for scheme in "pmid", "pmcid", "arxiv":
        if written := text(scheme):
            locators.identify(record, scheme, written, log)
    record.accessions += tuple(filter(None, map(str.strip, text("accessions", "").split(";"))))
    for address in stated.urls:
        if url := identifiers.url(address):
            record.urls += (url,)
        else:
            locators.add_urls(record, address, log)


def _add_pages(record: Record, first: str, last: str) -> None:
    if last:
        record.first_page, record.last_page = first, last
    elif pages.parse(first).first == first:
        record.first_page = record.first_page or first
    else:
        record.page_range = first


def _add_venue(stated: Stated, record: Record) -> None:
    """The reverse of what an export does to set a venue's fields among the work's own."""
    text, title, series = stated.texts.get, stated.texts.get("venue", ""), stated.texts.get("series", "")
    listing = stated.listing
    kind = KINDS.get(listing.venue.lower()) or (container_kind(record.kind) if title else None)
    kind = kind or (Kind.BOOK_SERIES if series else None)
    venue = Record(kind, series if kind in _SERIES_KINDS else title, earlier_iri=listing.venue_iri) if kind else None
    record.container = venue or record.container
    book = venue if venue and kind in VOLUME_KINDS else record
    if book is not record:
        book.date = dates.from_text(listing.venue_year or record.date[:4])
        series_kind = KINDS.get(listing.series.lower(), Kind.BOOK_SERIES)
        book.container = Record(series_kind, series, earlier_iri=listing.series_iri) if series else None
    numbers = _NEXT_STANDARD_NUMBER.split(f"{text('isbn', '')};{text('issn', '')};{text('standard_numbers', '')}")
    serial = venue if venue and "issns" not in listing.own_fields() else record
    serial.issns = tuple(issn for each in numbers if len(each) < 10 for issn in identifiers.issns(each))
    shared = {
        "editors": tuple(stated.people["editors"]),
        "volume": text("volume"),
        "edition": text("edition"),
        "isbns": tuple(isbn for each in numbers for isbn in identifiers.isbns(each)),
    }
    for name, value in shared.items():
        if value:
            setattr(record if name in listing.own_fields() else book, name, value)
    issue, number = text("issue", ""), text("number", "")
    # Most formats have one field for an issue and for the number of a report, a patent or a chapter.
    if not number and "number" in listing.own_fields():
        issue, number = "", issue
    record.issue = issue or record.issue
    if number:
        setattr(record, "patent_number" if record.kind is Kind.PATENT else "sequence", number)
