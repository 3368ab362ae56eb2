"""A trial's registration, which CENTRAL files as an article by the trial's number, in a journal named by an address.

Screening tools pass such records on without saying where they are from.
"""

import re

from kg.model.records import Kind, Record
from kg.read.fields import locators
from kg.read.syntax.tagged import Fields
from kg.values import identifiers
from kg.values.text import plain

_JOURNAL_TAGS = ("JA", "JF", "JO", "T2")
_BEFORE_NUMBER = re.compile(r"=|/show/|/study/")


def add_registration(fields: Fields, record: Record) -> None:
    """Takes the author and the journal, if the record is such a registration."""
    unread = fields.unread
    authors = unread.get("AU", []) + unread.get("A1", [])
    if len(authors) != 1:
        return
    tags = [tag for tag in _JOURNAL_TAGS if unread.get(tag, [""])[0].startswith("http")]
    if trial := _trial(plain(authors[0]).rstrip(","), [unread[tag][0] for tag in tags]):
        fields.take("AU", "A1")
        record.kind, record.accessions = Kind.ENTRY, (trial,)
        for address in filter(None, map(identifiers.url, fields.take(*tags))):
            locators.add_url(record, address)


def _trial(author: str, addresses: list[str]) -> str:
    """EndNote keeps only the letters of such an author, as in "Nct". The address still ends in the whole number."""
    start = author.partition(",")[0].lower()
    numbers = (_BEFORE_NUMBER.split(address)[-1] for address in addresses)
    whole = next((number for number in numbers if start and number.lower().startswith(start)), "")
    return identifiers.trial(author, bool(addresses)) or identifiers.trial(whole, in_any_register=True)
