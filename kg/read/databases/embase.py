"""Embase, from its own site or from Ovid."""

import re

from kg.model.problems import Log
from kg.model.records import Contributor, Kind
from kg.read.databases.ovid import ovid_address
from kg.read.databases.producer import Producer
from kg.read.databases.scopus.kinds import KINDS
from kg.read.databases.scopus.people import people
from kg.read.fields import locators, names
from kg.read.fields.affiliations import add_address
from kg.read.fields.draft import Draft
from kg.read.standards.ris.record import read_ris
from kg.read.standards.table.declaration import Table
from kg.read.standards.table.record import items, read_row
from kg.read.syntax.tables.cells import Cells
from kg.read.syntax.tagged import Fields
from kg.values.text import plain

_NUMBER = re.compile(r"embase\.com/\S*\bid=L(\d+)|^L(\d+)$", re.M)
_NAMES_AND_ADDRESS = re.compile(r"\(([^()]++)\) (.+)")
_INITIALS_AND_NAME = re.compile(r"((?:\w\.-?)++ [^,]++), (.+)")
# "Fen Letters (2024) 15:1 (11-19) Article Number: 4063. Date of Publication: 1 Dec 2024"
# A supplement may stand in the place of the issue: "15 Suppl. 2 (S11)".
_SOURCE = re.compile(
    r"(?P<venue>.+?)\.? \((?P<publication_year>\d{4})\)"
    r"(?: (?!Article Number)(?P<volume>[\w/-]+)(?:[: ](?!Article Number)(?P<issue>[^(:]+?))?(?= \(| Art|\. Date|\.?$))?"
    r"(?: \((?P<pages>[^()]+)\))?(?: Article Number: (?P<article_number>\S+?)(?=\.(?: |$)))?"
    r"(?:.*Date of Publication: (?P<publication_date>.+))?"
)
_UNKNOWN_DAY = re.compile(r"^1 (?:Jan )?")
_COMMA = r",(?!\d|[^()]*\))"  # but not that in "1,3 butadiene" or among the qualifiers in brackets


def _from_ris(fields: Fields, log: Log) -> Draft:
    contacts = fields.take("AD")
    draft = read_ris(fields, log)
    record = draft.record
    locators.offer(record, "pmid", fields.text("C5"))
    _add_number(draft, *fields.take("U2"))
    _add_addresses(record.authors, fields.take("M1"), contacts)
    return draft


def _from_row(cells: Cells, full: bool) -> Draft:
    source = _SOURCE.match(cells.line("source"))
    for field, value in source.groupdict().items() if source else ():
        if value and not (field == "pages" and "first_page" in cells.unread):
            cells.unread.setdefault(field, value)
    if cells.unread.get("document_type", "").lower() in ("book", "chapter"):
        cells.unread["type"] = cells.unread["document_type"]
    # Embase gives the first day of the month, or of the year, where it knows no better.
    if date := cells.unread.get("publication_date"):
        cells.unread["publication_date"] = _UNKNOWN_DAY.sub("", date)
    authors, editors = (people(plain(cells.listed(role, ","))) for role in ("authors", "editors"))
    draft = read_row(cells, TABLE)
    draft.record.authors, draft.record.authors_incomplete = authors, "authors" in cells.is_cut
    if draft.venue:
        draft.venue.editors = editors
    _add_number(draft, draft.record.key)
    _add_addresses(authors, items(cells, TABLE, "addresses"), [cells.line("contact").partition(". Email: ")[0]])
    return draft


def _habits(draft: Draft) -> None:
    """Rayyan takes the corresponding author's address for the place of publication."""
    record = draft.record
    _add_number(draft)
    if _INITIALS_AND_NAME.fullmatch(contacts := record.place.strip('["]').replace('", "', "; ")):
        record.place = ""
        _add_addresses(record.authors, [], contacts.split("; "))


def _add_number(draft: Draft, *numbers: str) -> None:
    """The record's address holds it too, and is all that a screening tool keeps of it."""
    record = draft.record
    found = _NUMBER.search("\n".join([*record.urls, *numbers]))
    if found and (accession := f"embase:{found[1] or found[2]}") not in record.accessions:
        record.accessions += (accession,)


def _add_addresses(authors: tuple[Contributor, ...], addresses: list[str], contacts: list[str]) -> None:
    """An address is "(King A., e-mail; Li B.) Address", and that of the corresponding author "A. King, Address"."""
    for value in addresses:
        if found := _NAMES_AND_ADDRESS.fullmatch(plain(value)):
            for name in found[1].split("; "):
                if author := names.only_fit(name, authors):
                    add_address(author, found[2])
    for value in contacts:
        if (found := _INITIALS_AND_NAME.fullmatch(plain(value))) and (author := names.only_fit(found[1], authors)):
            author.corresponding = True
            author.affiliations = author.affiliations or (found[2],)


_EMTREE = tuple(f"Emtree {part} Index Terms{focus}" for focus in (" (Major Focus)", "") for part in ("Drug", "Medical"))
TABLE = Table(
    "embase-csv",
    own_headings=(*_EMTREE, "Embase Link", "Embase Accession ID", "Medline PMID", "PUI", "AiP/IP Entry Date"),
    own_together=("Author Names", "Source", "Date of Publication"),
    columns={
        "key": "PUI",
        "title": "Title",
        "other_titles": "Original Title",
        "document_type": "Publication Type",
        "authors": "Author Names",
        "addresses": "Author Addresses",
        "contact": "Correspondence Address",
        "editors": "Editors",
        "source": "Source",
        "publication_date": "Date of Publication",
        "publication_year": "Publication Year",
        "venue": "Source title",
        "issn": "ISSN",
        "isbn": "ISBN",
        "publisher": "Book Publisher",
        "volume": "Volume",
        "issue": "Issue",
        "first_page": "First Page",
        "last_page": "Last Page",
        "abstract": "Abstract",
        "keywords": "Author Keywords",
        "index_keywords": _EMTREE,
        "categories": ("Embase Classification", "Embase Classifications"),
        "language": ("Article Language", "Language of Article"),
        "doi": "DOI",
        "pmid": "Medline PMID",
        "urls": ("Embase Link", "Full Text Link"),
    },
    takes_usual_headings=True,
    kinds={"book": Kind.BOOK, "chapter": Kind.CHAPTER},
    usual_kind=Kind.JOURNAL_ARTICLE,
    separators={
        "addresses": r"(?:\. ?| ), ?(?=\([^()]++\) )|\.$",
        "categories": r" \(\d+\),? ?",
        "keywords": _COMMA,
        "index_keywords": _COMMA,
    },
    without={"index_keywords": r" \([a-z ,]+\)(?=,|$)", "publisher": r",.*", "pmid": r"\s+http.*"},
    convert=_from_row,
)
# Embase and Scopus are both Elsevier's, and have the same document types.
_EMBASE = Producer("Embase", called=r"embase", address=r"embase\.com/", from_ris=_from_ris, kinds=KINDS, habits=_habits)
_AT_OVID = _EMBASE._replace(
    called="", address=ovid_address(r"o?em(?:e[dxz]|cz)\w*"), marks_titles=True, appends_rights=True
)
PRODUCERS = [_AT_OVID, _EMBASE._replace(table=TABLE)]
