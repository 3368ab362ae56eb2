"""CNKI, the China National Knowledge Infrastructure, in the formats of EndNote, RefWorks and NoteExpress."""

import re

from kg.model.problems import Log
from kg.model.records import Kind, Organization
from kg.read.databases.producer import Producer
from kg.read.fields.draft import Draft
from kg.read.standards.ris.record import read_ris
from kg.read.syntax.tagged import Fields
from kg.values import keywords
from kg.values.text import plain

_BETWEEN_ADDRESSES = re.compile(r"(?:^|[;；])\s*(?:\d\d?\.)?")
_MARKS = re.compile(r"^(?:Abstract\(#br\)|正(?= )|<正>)|\(#br\)")  # a heading, the mark of an excerpt, and a line break


def _from_ris(fields: Fields, log: Log) -> Draft:
    addresses = keywords.distinct(_BETWEEN_ADDRESSES.split(plain(";".join(fields.take("AD")))))
    if "AB" in fields.unread:
        fields.unread["AB"] = [_MARKS.sub(" ", text) for text in fields.unread["AB"]]
    fields.take("A4")  # a conference's organiser or a patent's owner, but no translator
    draft = read_ris(fields, log)
    record, venue = draft.record, draft.venue
    # The addresses are those of all the authors, in one list.
    if len(addresses) == 1 or len(record.authors) == 1:
        for author in record.authors:
            author.affiliations = addresses
    else:
        record.organizations = tuple(map(Organization, addresses))
    if record.kind is Kind.CONFERENCE_PAPER and venue:
        # The third title is that of the proceedings, and a lone number counts the pages.
        venue.title, venue.series = venue.series or venue.title, ""
        if record.first_page.isdecimal() and not record.last_page and len(record.first_page) < 3:
            record.page_count, record.first_page = int(record.first_page), ""
    return draft


PRODUCERS = [Producer("CNKI", called=r"\bcnki\b", from_ris=_from_ris)]
