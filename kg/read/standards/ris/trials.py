"""A trial's registration, which CENTRAL files as an article by the trial's number, in a journal named by an address.

Screening tools pass such records on without saying where they are from.
"""

from kg.model.records import Kind, Record
from kg.read.fields import links
from kg.read.syntax.tagged import Fields
from kg.values import identifiers
from kg.values.text import plain

_JOURNAL_TAGS = ("JA", "JF", "JO", "T2")


def add_registration(fields: Fields, record: Record) -> None:
    """Takes the author and the journal, if the record is such a registration."""
    unread = fields.unread
    if not any(name.startswith("http") for tag in _JOURNAL_TAGS for name in unread.get(tag, ())):
        return
    authors = unread.get("AU", []) + unread.get("A1", [])
    if len(authors) != 1 or not (trial := identifiers.trial(plain(authors[0]).rstrip(","))):
        return
    fields.take("AU", "A1")
    record.kind, record.accessions = Kind.ENTRY, (trial,)
    for address in filter(None, map(identifiers.url, fields.take(*_JOURNAL_TAGS))):
        links.add_url(record, address)
