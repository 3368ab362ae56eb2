"""The Cochrane Library's register of trials, CENTRAL, from its own site or from Ovid."""

import re

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.databases.ovid import ovid_address
from kg.read.databases.producer import Producer
from kg.read.fields import links
from kg.read.fields.draft import Draft
from kg.read.fields.subject_headings import take_as_headings
from kg.read.standards.ris.record import read_ris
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
            links.offer(record, "pmid", number)
        # Embase's former numbers start with the year, and each may now be another record's.
        elif not (len(number) == 10 and record.date and 0 <= int(number[:4]) - int(record.date[:4]) <= 1):
            accessions.append(f"embase:{number}")
    record.accessions = (*accessions, *record.accessions)


PRODUCERS = [
    Producer(
        "Cochrane CENTRAL",
        called=r"cochrane central",
        address=rf"/central/CN-\d|{ovid_address('cctr')}",
        is_own_ris=_is_own_ris,
        from_ris=_from_ris,
    )
]
