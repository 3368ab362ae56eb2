"""The ORCIDs and affiliations that exporters put in fields of their own, tied to the authors that they belong to."""

import re
from collections.abc import Iterator

from kg.model.problems import Log
from kg.model.records import Contributor, Record
from kg.read.fields import checked
from kg.read.fields.affiliations import add_untied_addresses
from kg.read.fields.names import only_fit
from kg.read.fields.orcids import add_orcids
from kg.read.syntax.bibtex.entry import Entry
from kg.values import tex

_ORCID_FIELDS = ("orcid-numbers", "orcid")
_CONTACT_FIELDS = ("correspondence_address1", "correspondence_address")
DETAIL_FIELDS = frozenset([*_ORCID_FIELDS, *_CONTACT_FIELDS, "author+an:orcid", "affiliation", "affiliations"])
_EMAIL = re.compile(r";? *email:.*", re.I)

Authors = tuple[Contributor, ...]


def add_details(entry: Entry, record: Record, log: Log) -> None:
    authors = record.authors
    add_orcids(entry.text(*_ORCID_FIELDS), authors, log)
    for author, text in _orcid_claims(entry, authors):
        author.orcid = checked.orcid(text, log) or author.orcid
    # Scopus lists the affiliations without saying whose they are.
    field = "affiliation" if "affiliation" in entry.fields else "affiliations"
    places = tuple(filter(None, map(str.strip, tex.to_text(entry.take(field)).split("; "))))
    if places and (len(authors) == 1 or len(places) == 1):
        for author in authors:
            author.affiliations = places
    contact = _EMAIL.sub("", entry.text(*_CONTACT_FIELDS))
    name, _, address = map(str.strip, contact.partition("; "))
    if corresponding := only_fit(name, authors):
        corresponding.corresponding = True
        if address and not corresponding.affiliations:
            corresponding.affiliations = (address,)
    add_untied_addresses(record, places)


def _orcid_claims(entry: Entry, authors: Authors) -> Iterator[tuple[Contributor, str]]:
    # biblatex's annotations count the authors: 1="0000-...".
    for place, text in re.findall(r'(\d{1,4})\s*=\s*"?([^";]+)', entry.text("author+an:orcid")):
        if 0 < int(place) <= len(authors):
            yield authors[int(place) - 1], text
