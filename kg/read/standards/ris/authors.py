"""A RIS record's authors, with the addresses that can be tied to them."""

from kg.model.records import Contributor, Record
from kg.read.fields import names
from kg.read.fields.affiliations import add_address
from kg.read.syntax.tagged import Fields
from kg.values.text import plain

_AUTHOR_TAGS = ("AU", "A1")
_ADDRESS_TAGS = ("AD", "C1")


def add_authors(fields: Fields, record: Record) -> None:
    if not fields.take(*_AUTHOR_TAGS):
        return
    authors: list[Contributor] = []
    below: list[tuple[Contributor, str, str]] = []  # the addresses that stand directly under a name
    latest = None
    for tag, value in fields.in_order:
        if tag in _AUTHOR_TAGS:
            # EndNote can list further names on lines of their own.
            people, more = names.contributors(value.split("\n"))
            authors += people
            record.authors_incomplete |= more
            latest = people[0] if len(people) == 1 else None
        elif tag not in _ADDRESS_TAGS:
            latest = None
        elif latest and tag in fields.unread:
            below.append((latest, tag, value))
    record.authors = tuple(authors)
    # Under the last name alone, they may be everybody's.
    if below and below[0][0] is not authors[-1]:
        for author, tag, address in below:
            fields.take(tag)
            add_address(author, plain(address))
    elif len(authors) == 1:
        for address in fields.take("AD"):
            add_address(authors[0], plain(address))
