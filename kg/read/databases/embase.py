"""Embase, from its own site or from Ovid."""

import re

from kg.model.problems import Log
from kg.model.records import Contributor
from kg.read.databases.ovid import ovid_address
from kg.read.databases.producer import Producer
from kg.read.databases.scopus.kinds import KINDS
from kg.read.fields import links, names
from kg.read.fields.affiliations import add_address
from kg.read.fields.draft import Draft
from kg.read.standards.ris.record import read_ris
from kg.read.syntax.tagged import Fields
from kg.values.text import plain

_NUMBER = re.compile(r"embase\.com/\S*\bid=L(\d+)|^L(\d+)$", re.M)
_NAMES_AND_ADDRESS = re.compile(r"\(([^()]++)\) (.+)")
_INITIALS_AND_NAME = re.compile(r"((?:\w\.-?)++ [^,]++), (.+)")


def _from_ris(fields: Fields, log: Log) -> Draft:
    contacts = fields.take("AD")
    draft = read_ris(fields, log)
    record = draft.record
    links.offer(record, "pmid", fields.text("C5"))
    if found := _NUMBER.search("\n".join([*record.urls, *fields.take("U2")])):
        record.accessions += (f"embase:{found[1] or found[2]}",)
    _add_addresses(record.authors, fields.take("M1"), contacts)
    return draft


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


# Embase and Scopus are both Elsevier's, and have the same document types.
_EMBASE = Producer("Embase", called=r"embase", address=r"embase\.com/", from_ris=_from_ris, kinds=KINDS)
_AT_OVID = _EMBASE._replace(
    called="", address=ovid_address(r"o?em(?:e[dxz]|cz)\w*"), marks_titles=True, appends_rights=True
)
PRODUCERS = [_AT_OVID, _EMBASE]
