"""Ovid, a platform for several databases, and its copy of MEDLINE."""

import re

from kg.model.problems import Log
from kg.model.records import Contributor
from kg.read.databases.producer import Producer
from kg.read.fields import locators, names
from kg.read.fields.affiliations import add_address
from kg.read.fields.draft import Draft
from kg.read.fields.subject_headings import take_as_headings
from kg.read.standards.ris.record import read_ris
from kg.read.syntax.tagged import Fields
from kg.values.text import plain

_NUMBER = re.compile(r"ovid[.-]com\S*&AN=(\d+)")
_FOOTNOTE_LETTER = re.compile(r"^[a-z] (?=[A-Z])")
_RETRACTED = re.compile(r"Retraction in|Retracted and republished in", re.I)
_BOOK_TYPES = (["BOOK"], ["CHAP"])


def ovid_address(codes: str) -> str:
    """The pattern for the address of a record, from that for the codes that Ovid has for a database."""
    return rf"ovid[.-]com\S*?[?&]D=(?:{codes})&"


def _medline_from_ris(fields: Fields, log: Log) -> Draft:
    groups, notices, original_title = [], "", ""
    if fields.unread.get("TY") not in _BOOK_TYPES:
        # T3 lists comments, errata and retractions, and T2 is the title in its own language.
        groups, notices = fields.take("A2"), " ".join(fields.take("T3"))
        original_title = fields.text("T2") if "JF" in fields.unread else ""
    draft = read_ris(fields, log)
    record = draft.record
    if found := _NUMBER.search(" ".join(record.urls)):
        locators.offer(record, "pmid", found[1])
    # A reference manager keeps the database's name, but puts a number of its own in ID, and elsewhere in the record.
    elif [tag for tag, _ in fields.in_order[:3]] == ["TY", "DB", "ID"]:
        locators.offer(record, "pmid", fields.in_order[2][1])
    _add_addresses(fields.take("M2"), record.authors)
    record.authors += tuple(Contributor(plain(group), corporate=True) for group in groups)
    record.related, record.retracted = locators.dois_in(notices), bool(_RETRACTED.search(notices)) or None
    record.other_titles += (original_title,) if original_title else ()
    take_as_headings(record)
    return draft


def _add_addresses(lines: list[str], authors: tuple[Contributor, ...]) -> None:
    """Each is "Family, Given. Address.", and a name may hold stops too."""
    for line in map(plain, lines):
        for stop in list(re.finditer(r"\. ", line))[:4]:
            address = _FOOTNOTE_LETTER.sub("", line[stop.end() :])
            if not re.match(r"\w\. ", address) and (author := names.only_fit(line[: stop.start()], authors)):
                add_address(author, address)
                break


PRODUCERS = [
    Producer(
        "MEDLINE (Ovid)",
        called=r"ovid medline",
        address=ovid_address(r"me[ds]\w*|prem|pmnm\d*|ppez\w?"),
        from_ris=_medline_from_ris,
        marks_titles=True,
        appends_rights=True,
    )
]
