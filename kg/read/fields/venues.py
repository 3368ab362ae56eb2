"""Where a work appeared. Flat formats mix the fields of a work, its book and its series; this sorts them."""

import re
from functools import lru_cache

from msgspec import Struct

from kg.model.problems import Log, quoted
from kg.model.records import PART_KINDS, VOLUME_KINDS, Contributor, Kind, Record
from kg.read.fields import locators
from kg.read.fields.kinds import PREPRINT_SERVER, container_kind, is_preprint
from kg.values import identifiers

WHOLES = {kind: container_kind(kind) for kind in PART_KINDS}
_IN_SERIES = VOLUME_KINDS | {Kind.REPORT, Kind.STANDARD}

# "(1990-2004)" is a span of years, even if its check digit holds.
_WITH_ISSN = re.compile(r"(.+) \((\d{7}[\dX]|0\d{3}-\d{3}[\dX]|\d{4}-(?!19|20)\d{3}[\dX])\)")
# Ovid cuts "8 (7) (no pagination)" at the outer brackets.
_NO_PAGINATION = re.compile(r"(?:\) \(| ?\()?no pagination\)?$")
# The NLM's number for a journal, at times with its older code: "101154438", "0372351, uj9". Ovid has it in M1, which
# reference managers take for the issue.
_JOURNAL_CODE = re.compile(r"10\d{7}|0\d{6}|\d{7,8}[rR]|\d{7,9}[rR]?(?:, \w{3,9})+")


class Venue(Struct, gc=False):
    """What a record says of its venue, as clean text."""

    title: str = ""
    short_title: str = ""
    series: str = ""
    volume: str = ""
    issue: str = ""
    numbers: str = ""  # ISSNs and ISBNs as written
    issn_l: str = ""
    editors: tuple[Contributor, ...] = ()
    is_named_after_meeting: bool = False  # The title is the name of the conference.

    def name_after_meeting(self, meeting: str) -> None:
        """The name of the conference stands in for the title of its proceedings, until another record gives that."""
        if meeting and not self.title:
            self.title, self.is_named_after_meeting = meeting, True


def add_venue(record: Record, venue: Venue, log: Log) -> None:
    """The record has its kind, date, publisher and identifiers by now. It may turn out to be a preprint."""
    (venue.title, issn), (venue.short_title, _) = without_issn(venue.title), without_issn(venue.short_title)
    venue.numbers = venue.numbers or issn
    issns, isbns = _numbers(venue.numbers)
    if venue.numbers and not issns and not isbns:
        log.warn("invalid-identifier", f"{quoted(venue.numbers)} is not a valid ISSN or ISBN")
    locators.find_arxiv(record, f"{venue.title} {venue.volume} {record.publisher.name if record.publisher else ''}")
    book = record
    if record.kind in WHOLES and (venue.title or isbns):
        book = record.container = Record(
            WHOLES[record.kind], venue.title, date=record.date[:4], publisher=record.publisher, edition=record.edition
        )
        record.edition, book.is_named_after_meeting = "", venue.is_named_after_meeting
    book.editors, book.volume = venue.editors, venue.volume
    if book.kind in _IN_SERIES or book.kind in WHOLES or not (venue.title or issns):
        book.isbns, record.sequence = isbns, record.sequence or venue.issue
        series = venue.series or (venue.title if book is record and venue.title != record.title else "")
        if series:
            book.container = Record(Kind.BOOK_SERIES, series, issns=issns)
        elif book.date and book.kind in VOLUME_KINDS:
            book.issns = issns
    else:
        record.container, record.issue = _serial(record.kind, venue, issns), journal_issue(venue.issue)
        if record.arxiv and record.arxiv in record.volume:
            record.volume = ""
    if is_preprint(record):
        record.kind = Kind.PREPRINT


def without_issn(title: str) -> tuple[str, str]:
    """The title, and the ISSN that EBSCO adds to tell journals of one name apart: "Woods (03785955)"."""
    if title.endswith(")") and (found := _WITH_ISSN.fullmatch(title)) and identifiers.issns(found[2]):
        return found[1], found[2]
    return title, ""


def without_address(issue: str) -> str:
    """Zotero and Covidence take Embase's "(King A.) Address" for the issue."""
    return "" if issue.startswith("(") and " " in issue.partition(") ")[2] else issue


def journal_issue(written: str) -> str:
    """The issue without what exporters put in its place."""
    if len(written) < 7:
        return written
    return "" if _JOURNAL_CODE.fullmatch(written) else _NO_PAGINATION.sub("", written)


def preprint_server(title: str, issns: tuple[str, ...]) -> Record:
    # "arXiv preprint arXiv:1706.03762" is not a venue of its own.
    return Record(Kind.REPOSITORY, "arXiv" if title.lower().startswith(("arxiv", "corr")) else title, issns=issns)


def _serial(work_kind: Kind, venue: Venue, issns: tuple[str, ...]) -> Record:
    if PREPRINT_SERVER.match(venue.title):
        return preprint_server(venue.title, issns)
    kind = container_kind(work_kind)
    if kind is Kind.COLLECTION and (issns or venue.volume or work_kind is Kind.ARTICLE):
        kind = Kind.JOURNAL
    short_title = "" if venue.short_title == venue.title else venue.short_title
    return Record(kind, venue.title, issns=issns, issn_l=venue.issn_l, short_title=short_title)


@lru_cache(1 << 12)
def _numbers(written: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return identifiers.issns(written), identifiers.isbns(written)
