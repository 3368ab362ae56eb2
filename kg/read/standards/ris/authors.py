"""A RIS record's authors, with the addresses that can be tied to them."""

import re

from kg.model.records import Contributor, Record
from kg.read.fields import names
from kg.read.fields.affiliations import countries_in
from kg.read.syntax.tagged import Fields
from kg.values.text import plain

_AUTHOR_TAGS = ("AU", "A1")
_ADDRESS_TAGS = ("AD", "C1")
_NAMES_AND_ADDRESS = re.compile(r"\(([^()]++)\) (.+)")
_INITIALS_AND_NAME = re.compile(r"((?:\w\.-?)++ [^,]++), (.+)")


def add_authors(fields: Fields, record: Record, database: str) -> None:
    fields.take(*_AUTHOR_TAGS)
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
        elif latest:
            below.append((latest, tag, value))
    record.authors = tuple(authors)
    # Under the last name alone, they may be everybody's.
    if below and below[0][0] is not authors[-1]:
        for author, tag, address in below:
            fields.take(tag)
            _add(author, plain(address))
    elif "embase" in database:
        _add_embase_addresses(fields, record.authors)
    else:
        addresses = fields.unread.get("AD", [])
        lists_all = "scopus" in database or record.key.startswith("WOS:")
        if lists_all:
            record.countries = countries_in(plain(line) for address in addresses for line in address.split("\n"))
        if len(authors) == 1 or (len(addresses) == 1 and lists_all):
            for address in fields.take("AD"):
                for author in authors:
                    _add(author, plain(address))


def _add_embase_addresses(fields: Fields, authors: tuple[Contributor, ...]) -> None:
    """M1 is "(King A., e-mail; Li B.) Address", and AD is "A. King, Address" for the corresponding author."""
    for value in fields.take("M1"):
        if found := _NAMES_AND_ADDRESS.fullmatch(plain(value)):
            for name in found[1].split("; "):
                if author := names.only_fit(name, authors):
                    _add(author, found[2])
    for value in fields.take("AD"):
        if (found := _INITIALS_AND_NAME.fullmatch(plain(value))) and (author := names.only_fit(found[1], authors)):
            author.corresponding = True
            author.affiliations = author.affiliations or (found[2],)


def _add(author: Contributor, address: str) -> None:
    if address and address not in author.affiliations:
        author.affiliations += (address,)
