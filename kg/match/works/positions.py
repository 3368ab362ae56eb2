"""Where in its venue a record says that the work stands: volume, issue and pages."""

import re

from kg.match.summary import Summary
from kg.match.works.titles import parse_title
from kg.model.records import Kind

ARTICLE_PAGES = 3  # Abstracts and letters share their pages with others. A work of this many pages does not.
_SUPPLEMENT = re.compile(r"sup|abstr|\bs ?\d|\ds\b", re.I)
# Embase writes the meeting after the name of the journal that printed its abstracts.
_MEETING_IN_JOURNAL = re.compile(r"\. ?Conference\b|\babstracts\b", re.I)
_ARTICLE_NUMBER = re.compile(r"e\d{3,}|[a-z]*\d{5,}", re.I)


def differ(one: str, other: str) -> bool:
    return bool(one and other and one != other)


def number(text: str) -> str:
    """Gives nothing for "Suppl" or "UNKNOWN", and the same for "S12" and "s012"."""
    return "".join(filter(str.isdecimal, text.partition("-")[0].partition(" ")[0])).lstrip("0")


def ordinal(text: str) -> str:
    """Gives the same for "2", "2nd", "II" and "Second"."""
    return number(text) or (text and min(filter(str.isdigit, parse_title(text).numbers), default=""))


def start_on_one_page(one: Summary, other: Summary) -> bool:
    if not one.first_page or not other.first_page:
        return False
    same_volume = one.volume == other.volume != ""
    same_end = same_volume and number(one.last_page) == number(other.last_page) and not issues_differ(one, other)
    # Some databases leave out the letter of a supplement's pages.
    same_number = same_volume and number(one.first_page) == number(other.first_page) != ""
    lost_letter = same_number and (one.first_page.isdigit() or other.first_page.isdigit())
    if one.first_page.lower() != other.first_page.lower() and not lost_letter:
        # The first page is taken for a slip if the volume and a last page above 9 agree.
        return same_end and has_page_range(one) and has_page_range(other) and len(number(one.last_page)) > 1
    # Very many works start on page 1, or on page iii of each issue.
    return same_end or number(one.first_page) not in ("", "1")


def start_on_different_pages(one: Summary, other: Summary) -> bool:
    pages = ["" if is_ahead_of_print(record) else record.first_page for record in (one, other)]
    one_in_supplement = all(pages) and len({page[0] in "Ss" for page in pages}) > 1
    return differ(*map(number, pages)) or one_in_supplement


def volumes_differ(one: Summary, other: Summary) -> bool:
    """A database that knows no volume may give the year in its place."""
    if (one.volume == one.year) != (other.volume == other.year) and one.year == other.year:
        return False
    return differ(ordinal(one.volume), ordinal(other.volume))


def issues_differ(one: Summary, other: Summary) -> bool:
    ours, theirs = _issue_numbers(one), _issue_numbers(other)
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def has_page_range(record: Summary) -> bool:
    return record.last_page not in ("", record.first_page)


def page_count(record: Summary) -> int:
    """Zero if the record does not say."""
    first, last = number(record.first_page)[:9], number(record.last_page)[:9]
    return max(int(last) - int(first) + 1, 0) if first and last else 0


def is_in_supplement(record: Summary) -> bool:
    return (
        record.kind == Kind.ABSTRACT
        or record.first_page.startswith(("S", "s"))
        or bool(_SUPPLEMENT.search(f"{record.volume} {record.issue}") or _MEETING_IN_JOURNAL.search(record.venue))
    )


def is_full_article(record: Summary) -> bool:
    return page_count(record) >= ARTICLE_PAGES and not is_in_supplement(record)


def is_ahead_of_print(record: Summary) -> bool:
    """An article that is online before its issue has no pages, or pages from 1, which say nothing."""
    return record.kind == Kind.JOURNAL_ARTICLE and not record.volume and record.first_page in ("", "1")


def are_online_and_print_pages(online: Summary, printed: Summary) -> bool:
    """Whether two ways of counting can explain why the pages differ."""
    if is_in_supplement(online) or is_in_supplement(printed):
        return False
    if online.first_page == "1" and is_full_article(online) and is_full_article(printed):
        return abs(page_count(online) - page_count(printed)) <= 1
    is_article_number = _ARTICLE_NUMBER.fullmatch(online.first_page) or printed.first_page == "1"
    return bool(is_article_number) and not has_page_range(online) and is_full_article(printed)


def _issue_numbers(record: Summary) -> set[str]:
    """A double issue has two. A year or an article number in this field is no issue at all."""
    found = set(map(number, re.split("[-/–]", record.issue.partition(" ")[0])))
    return {each for each in found if 0 < len(each) < 5 and each != record.year}
