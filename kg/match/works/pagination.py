"""The volume, issue and pages that a record gives, as numbers, and how those of two records compare."""

import re
from functools import lru_cache
from typing import NamedTuple

from kg.match.summary import Summary
from kg.match.works.titles import parse_title
from kg.model.records import Kind

_ARTICLE_PAGES = 3  # Abstracts and letters share their pages with others. A work of this many pages does not.
_LONGEST_ISSUE = 4  # digits
_SUPPLEMENT = re.compile(r"sup|abstr|\bs ?\d|\ds\b", re.I)
# Embase writes the meeting after the name of the journal that printed its abstracts.
_MEETING_IN_JOURNAL = re.compile(r"\. ?Conference\b|\babstracts\b", re.I)
_ARTICLE_NUMBER = re.compile(r"[a-e]\d{3,}|[a-z]*\d{5,}", re.I)
_END_OF_DOI = re.compile(r"\d{12,}")
_ROMAN = re.compile("[ivxl]+")
_DIGITS = re.compile(r"\d{1,9}")

# The results of `compare_pages` that put two records on one page
ON_ONE_PAGE = frozenset({"same pages", "same first page", "same last page", "same article number"})


class Pagination(NamedTuple):
    """A number is 0 where the record gives none."""

    volume: int
    issues: frozenset[int]  # A double issue has two.
    start: str  # the first page as it is written, in lower case
    first: int
    last: int
    article_number: int
    in_supplement: bool
    is_ahead_of_print: bool

    @property
    def page_count(self) -> int:
        return max(self.last - self.first + 1, 0) if self.first else 0

    @property
    def is_full_article(self) -> bool:
        return self.page_count >= _ARTICLE_PAGES and not self.in_supplement


def pagination_of(record: Summary) -> Pagination:
    start, volume = record.first_page.lower(), ordinal(record.volume)
    # Until an article has its issue, Ovid gives the day of the month as volume and page, and SAGE the end of the DOI.
    is_day = start == record.volume and 0 < volume <= 31 and not (record.issue or record.last_page)
    if is_day or (not volume and _END_OF_DOI.fullmatch(start)):
        start, volume = "", 0
    # An article that is online before its issue has no pages, or pages from 1, which say nothing.
    is_ahead_of_print = record.kind == Kind.JOURNAL_ARTICLE and not volume and start in ("", "1")
    return Pagination(
        volume=volume,
        issues=_issues(record.issue, record.year),
        start=start,
        first=_number(start),
        last=_number(record.last_page),
        article_number=_digits(record.number or (start if _ARTICLE_NUMBER.fullmatch(start) else "")),
        in_supplement=record.kind == Kind.ABSTRACT
        or start.startswith("s")
        or _is_supplement(record.volume, record.issue, record.venue),
        is_ahead_of_print=is_ahead_of_print,
    )


def compare_pages(one: Pagination, other: Pagination) -> str:
    """How the pages agree, in the words of `weights.py`. It is empty if they say nothing either way."""
    if one.article_number in {other.article_number, other.first} - {0} or other.article_number == one.first > 0:
        return "same article number"
    if one.article_number and other.article_number:
        return "other article number"
    if not (one.start and other.start):
        return ""
    # Some databases leave out the letter of a supplement's pages.
    has_lost_a_letter = one.volume == other.volume > 0 and (one.start.isdigit() or other.start.isdigit())
    if one.start == other.start or (one.first == other.first > 0 and has_lost_a_letter):
        return _compare_ends(one, other)
    if one.is_ahead_of_print or other.is_ahead_of_print:
        return ""
    ends = {each.last or each.first for each in (one, other)}
    if len(ends) == 1 and one.volume == other.volume > 0 and max(ends) > 9:
        return "same last page"
    if not all(each.first or _ROMAN.fullmatch(each.start) for each in (one, other)):
        return ""
    if _are_online_and_in_print(one, other) or _are_online_and_in_print(other, one):
        return "pages counted in two ways"
    return "other pages"


def _compare_ends(one: Pagination, other: Pagination) -> str:
    """How the last pages agree, for two records that have the same first page."""
    if one.page_count > 1 < other.page_count and abs(one.last - other.last) > 1:
        return "same first page but other last page"
    # Very many works start on page 1, or on page iii of each issue.
    if one.first <= 1:
        return "same pages from 1" if one.last == other.last > 1 else ""
    return "same pages" if min(one.page_count, other.page_count) >= _ARTICLE_PAGES else "same first page"


def _are_online_and_in_print(online: Pagination, printed: Pagination) -> bool:
    """Online, an article has a number in place of pages, or its pages are counted from 1."""
    if online.in_supplement or printed.in_supplement:
        return False
    if online.first == 1 and online.is_full_article:
        return abs(online.page_count - printed.page_count) <= 1 or printed.page_count <= 1
    return bool(_ARTICLE_NUMBER.fullmatch(online.start)) and online.page_count <= 1


@lru_cache(1 << 12)
def ordinal(text: str) -> int:
    """The number in a volume or an edition: 2 for "2", "2 (3)", "2nd", "II" and "Second"."""
    return _number(text) or min(map(int, filter(_DIGITS.fullmatch, parse_title(text).numbers)), default=0)


def _number(text: str) -> int:
    """Gives 0 for "Suppl 2" or "UNKNOWN", and the same for "S12" and "s012"."""
    return _digits(text.partition("-")[0].partition(" ")[0])


def _digits(text: str) -> int:
    return int("".join(filter(str.isdecimal, text))[-15:] or 0)


@lru_cache(1 << 12)
def _issues(text: str, year: str) -> frozenset[int]:
    """A year or an article number in this field is no issue at all."""
    numbers = map(_number, re.split("[-/–]", text.partition(" ")[0]))
    return frozenset(each for each in numbers if 0 < each < 10**_LONGEST_ISSUE and str(each) != year)


@lru_cache(1 << 12)
def _is_supplement(volume: str, issue: str, venue: str) -> bool:
    return bool(_SUPPLEMENT.search(f"{volume} {issue}") or _MEETING_IN_JOURNAL.search(venue))
