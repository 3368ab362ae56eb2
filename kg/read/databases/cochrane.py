"""The Cochrane Library: its reviews, and its register of trials, CENTRAL, from its own site or from Ovid."""

import re

from kg.model.problems import Log
from kg.model.records import Kind, Record
from kg.read.databases.ovid import ovid_address
from kg.read.databases.producer import Producer
from kg.read.fields import locators
from kg.read.fields.draft import Draft
from kg.read.fields.subject_headings import QUALIFIER, take_as_headings
from kg.read.standards.ris.record import read_ris
from kg.read.standards.table.declaration import Table
from kg.read.standards.table.record import read_row
from kg.read.syntax.tables.cells import Cells
from kg.read.syntax.tagged import Fields

_CENTRAL_ID = re.compile(r"CN-\d{8}")
_CROSS_REFERENCE = re.compile(r"(PUBMED|EMBASE) (\d+)")


def _is_own_ris(fields: Fields) -> bool:
    return any(map(_CENTRAL_ID.fullmatch, fields.unread.get("AN", []) + fields.unread.get("ID", [])))


def _from_ris(fields: Fields, log: Log) -> Draft:
    other_numbers = fields.text("C3")
    draft = read_ris(fields, log)
    _add_numbers(draft.record, other_numbers)
    take_as_headings(draft.record)
    return draft


def _add_numbers(record: Record, other_numbers: str) -> None:
    accessions = [f"central:{key}" for key in (record.key, *record.other_keys) if _CENTRAL_ID.match(key)]
    for name, number in _CROSS_REFERENCE.findall(other_numbers):
        if name == "PUBMED":
            locators.offer(record, "pmid", number)
        # Embase's former numbers start with the year, and each may now be another record's.
        elif not (len(number) == 10 and record.date and 0 <= int(number[:4]) - int(record.date[:4]) <= 1):
            accessions.append(f"embase:{number}")
    record.accessions = (*accessions, *record.accessions)


def _from_row(cells: Cells, full: bool) -> Draft:
    draft = read_row(cells, _TRIALS)
    _add_numbers(draft.record, f"{cells.line('other_numbers')} EMBASE {cells.number('embase') or ''}")
    take_as_headings(draft.record)
    return draft


_TRIALS = Table(
    "cochrane-csv",
    own_headings=("CENTRAL ID",),
    columns={
        "key": ("CENTRAL ID", "Cochrane Review ID"),
        "title": "Title",
        "document_type": "Publication Type",
        "authors": "Author(s)",
        "publication_year": "Year",
        "venue": "Source",
        "issn": "ISSN",
        "publisher": "Publisher",
        "volume": "Volume",
        "issue": "Issue",
        "pages": "Pages",
        "abstract": "Abstract",
        "keywords": "Keywords",
        "categories": "Cochrane Review Group Code",
        "doi": "DOI",
        "pmid": "PubMed ID",
        "embase": "Embase ID",
        "other_numbers": "Accession Number",
        "urls": "URL",
    },
    takes_usual_headings=True,
    usual_kind=Kind.JOURNAL_ARTICLE,
    without={
        "keywords": rf"\*|{QUALIFIER}",  # the mark of a major heading, and qualifiers, which may hold semicolons
        "abstract": r"^Abstract [-–] ",
        "pmid": r"(?i)^PUBMED ",
        "embase": r"(?i)^EMBASE ",
    },
    convert=_from_row,
)
_REVIEWS = _TRIALS._replace(own_headings=("Cochrane Review ID",))
PRODUCERS = [
    Producer(
        "Cochrane CENTRAL",
        called=r"cochrane central",
        address=rf"/central/CN-\d|{ovid_address('cctr')}",
        is_own_ris=_is_own_ris,
        from_ris=_from_ris,
        table=_TRIALS,
    ),
    Producer("Cochrane Library", table=_REVIEWS),
]
