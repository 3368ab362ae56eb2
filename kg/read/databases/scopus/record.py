"""The one way from Scopus's own fields to a record, whether they come as CSV, BibTeX or RIS."""

import re

from msgspec import Struct

from kg.model.records import VOLUME_KINDS
from kg.read.databases.scopus import people
from kg.read.databases.scopus.funding import funding
from kg.read.databases.scopus.kinds import settle_kinds
from kg.read.databases.scopus.references import further_works
from kg.read.fields.affiliations import add_untied_addresses
from kg.read.fields.draft import Draft
from kg.read.fields.venues import Venue

_EID = re.compile(r"2-s2\.0-\d+|(?<=scopus\.com/pages/publications/)\d+")
_OPEN_ACCESS = re.compile(r"All Open Access(?:[,;]\s+[\w\s]{1,20}?Open\s+Access)*")
_COPYRIGHT = re.compile(r"(?:(?<=[.?!)\]”]) ?(?:Copyright:? ?)?©| (?:Copyright:? )?© ?\d{4}).{0,300}$")
_LONGEST_NOTICE = 320
_LINK = re.compile(r"scopus\.com/(?:inward/record|record/display|pages/publications)")
_WITH_ORIGINAL_TITLE = re.compile(r"(.{10,}?);? \[(.{10,})\]")
_CITED_BY = re.compile(r"(?:^|; )Cited By:? *(?:\(since \d+\))?:? *(\d{1,9})\b", re.I)
_LABEL = re.compile(
    r"(?:^|; )(Correspondence Address|Funding details|Funding text \d+|CODEN|Export Date|Cited [Bb]y"
    r"|Conference (?:of(?= )|\w+(?= ?:))|All Open Access)(?: ?:)? ?"
)


class OwnFields(Struct):
    """What Scopus says beyond the standard's fields, as clean text."""

    document_type: str = ""
    language: str = ""  # as written, which is a list for a work in two languages
    conference: str = ""
    addresses: list[str] = []  # of all the authors
    authors_with_addresses: str = ""
    correspondence: str = ""
    funding: list[str] = []
    references: list[str] = []
    open_access: str | None = None  # None if it was not exported


def add_note(note: str, draft: Draft, own: OwnFields) -> None:
    """BibTeX and RIS have the fields that they lack a place for in a note, each behind a label."""
    if count := _CITED_BY.search(note):
        draft.record.cited_by_count = int(count[1])
    # A note may also speak of open access in other ways, as when it names a funder.
    if access := _OPEN_ACCESS.search(note):
        own.open_access = access[0]
    _, *labelled = _LABEL.split(note)
    for label, text in zip(labelled[::2], labelled[1::2], strict=True):
        if label == "Correspondence Address":
            own.correspondence = text
        elif label == "Funding details":
            own.funding.append(text)
        elif label in ("Conference name", "Conference of"):
            own.conference = text.strip()


def complete(draft: Draft, own: OwnFields) -> Draft:
    """The draft has the standard's fields by now."""
    record = draft.record
    draft.venue, draft.document_types = draft.venue or Venue(), ()
    settle_kinds(draft, draft.venue, own.document_type, own.conference)
    record.retracted = own.document_type.lower() == "retracted" or None
    is_translated = own.language not in ("", "English") or "; [" in record.title
    if is_translated and (titles := _WITH_ORIGINAL_TITLE.fullmatch(record.title)):
        record.title, record.other_titles = titles[1], tuple(dict.fromkeys((titles[2], *record.other_titles)))
    people.add_affiliations(record.authors, own.authors_with_addresses, own.addresses)
    people.mark_corresponding(record.authors, own.correspondence)
    add_untied_addresses(record, own.addresses)
    record.funding = tuple(dict.fromkeys(grant for text in own.funding for grant in funding(text)))
    record.citations, record.references = tuple(own.references), further_works(own.references)
    if own.open_access is not None:
        _add_open_access(draft, own.open_access.lower())
    # Beside a paper's pages, Scopus's count is the last less the first, which is one too few.
    if record.first_page and record.kind not in VOLUME_KINDS:
        record.page_count = None
    return draft


def accessions(text: str) -> tuple[str, ...]:
    """The record's EID, from the EID itself or from a link to the record."""
    found = _EID.search(text)
    return (f"scopus:2-s2.0-{found[0].removeprefix('2-s2.0-')}",) if found else ()


def habits(draft: Draft) -> None:
    """The abstract loses the copyright notice at its end, and the link to the record gives way to the EID in it."""
    record = draft.record
    if notice := _COPYRIGHT.search(record.abstract, max(0, len(record.abstract) - _LONGEST_NOTICE)):
        record.abstract = record.abstract[: notice.start()]
    for link in filter(_LINK.search, record.urls):
        if found := accessions(link):
            record.accessions = tuple(dict.fromkeys(record.accessions + found))
            record.urls = tuple(url for url in record.urls if url != link)


def _add_open_access(draft: Draft, text: str) -> None:
    """From "all open access; green open access; hybrid gold open access". The publisher's own copy counts first."""
    draft.record.open_access = "open access" in text
    draft.record.oa_status = next((status for status in ("hybrid", "gold", "bronze", "green") if status in text), "")
