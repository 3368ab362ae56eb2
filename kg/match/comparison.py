"""The named facts about a pair of records that the rules in `work_rules.py` are written in."""

import re
from functools import cached_property

from kg.match.authors import have_one_first_author, shared_authors
from kg.match.designations import designate_differently
from kg.match.meetings import could_be_one_meeting
from kg.match.summary import Summary
from kg.match.titles import Title, TitleMatch, could_be_translations, match_titles, parse_title
from kg.match.venue_names import could_be_one_venue
from kg.model.records import PART_KINDS, VOLUME_KINDS, Kind
from kg.values.text import fold

_MIN_AUTHOR_SHARE = 0.6
_DEGREES = frozenset({Kind.DOCTORAL_THESIS, Kind.MASTERS_THESIS, Kind.BACHELORS_THESIS})
# Sources disagree about the exact kind of a work, so only these broad families are compared.
_KIND_FAMILIES: dict[str, str] = {
    **dict.fromkeys(PART_KINDS, "part"),
    **dict.fromkeys(VOLUME_KINDS, "volume"),
    **dict.fromkeys((Kind.JOURNAL_ARTICLE, Kind.REVIEW, Kind.EDITORIAL, Kind.LETTER, Kind.ABSTRACT), "article"),
    **dict.fromkeys((Kind.THESIS, *_DEGREES), "thesis"),
    **dict.fromkeys((Kind.OTHER, Kind.ARTICLE, Kind.WEB_CONTENT), ""),
}
_TITLE_EVIDENCE = {
    TitleMatch.SAME: "same title",
    TitleMatch.MISSPELLED: "same title but for spelling",
    TitleMatch.EXTENDED: "one title extends the other",
    TitleMatch.CLOSE: "similar titles",
    TitleMatch.NONE: "titles in two languages",  # Unlike titles get this far only as translations.
}


class Comparison:
    """Each fact is worked out when a rule first asks for it. A value that one record lacks never differs."""

    def __init__(self, one: Summary, other: Summary, title_recurs: bool = False, venues_are_one: bool = False) -> None:
        self.one, self.other = one, other
        self.kinds = {one.kind, other.kind}
        self.same_year = bool(one.year) and one.year == other.year
        # `same_page` allows for a slip in the first page, and distrusts page 1. `equal_first_pages` does neither, and
        # `same_position` also wants the last page or the volume to agree.
        self.same_page = _start_on_one_page(one, other)
        # Only the whole collection shows these two: that a column bears the title, and that two names are one venue's.
        self._title_recurs, self._venues_are_one = title_recurs, venues_are_one

    def differ(self, field: str) -> bool:
        """Whether both records have this field of `Summary`, with different values."""
        return _differ(getattr(self.one, field), getattr(self.other, field))

    @property
    def evidence(self) -> str:
        """What agrees, in words."""
        facts = {
            "authors": self.same_authors,
            "year": self.same_year,
            "venue": self.same_venue,
            "pages": self.same_page,
        }
        return ", ".join([_TITLE_EVIDENCE[self.title_match], *(f"same {name}" for name in facts if facts[name])])

    @property
    def score(self) -> int:
        """Orders the pairs, so that the best partners join first. No rule depends on it."""
        score = 3 * self.title_match + round(4 * (self.author_share or 0)) + 2 * self.same_year + 4 * self.same_page
        return score + (self.one.authors.count("|") == self.other.authors.count("|")) + self.equal_titles

    # Titles

    @cached_property
    def titles(self) -> tuple[Title, Title]:
        return parse_title(self.one.title), parse_title(self.other.title)

    @cached_property
    def folded_titles(self) -> list[str]:
        """The shorter comes first."""
        return sorted((fold(self.one.title), fold(self.other.title)), key=len)

    @cached_property
    def title_match(self) -> TitleMatch:
        return match_titles(*self.titles)

    @property
    def equal_titles(self) -> bool:
        return self.folded_titles[0] == self.folded_titles[1]

    @property
    def same_title(self) -> bool:
        """The same but for labels and typing slips."""
        return self.title_match >= TitleMatch.MISSPELLED

    @property
    def title_letters(self) -> int:
        """The length of the shorter title."""
        return min(len(title.letters) for title in self.titles)

    @property
    def distinctive_title(self) -> bool:
        return not (self._title_recurs or self.titles[0].is_generic or self.titles[1].is_generic)

    @property
    def title_inside_other(self) -> bool:
        return f" {self.folded_titles[0]} " in f" {self.folded_titles[1]} "

    @property
    def title_numbers_differ(self) -> bool:
        ours, theirs = (title.numbers for title in self.titles)
        return bool(ours - theirs and theirs - ours)

    @property
    def designations_differ(self) -> bool:
        return designate_differently(*self.titles)

    @property
    def titles_look_translated(self) -> bool:
        return could_be_translations(self.one.title, self.other.title)

    @property
    def two_scripts(self) -> bool:
        return _is_latin(self.folded_titles[0]) != _is_latin(self.folded_titles[1])

    # Authors

    @cached_property
    def author_share(self) -> float | None:
        """The share of the shorter list that the longer has too, or None if a record names nobody."""
        return shared_authors(self.one.authors, self.other.authors)

    @property
    def same_authors(self) -> bool:
        return (self.author_share or 0) >= _MIN_AUTHOR_SHARE

    @property
    def same_first_author(self) -> bool:
        return have_one_first_author(self.one.authors, self.other.authors)

    @property
    def corporate_authors_differ(self) -> bool:
        one, other = self.one, self.other
        return not (one.authors or other.authors or could_be_one_venue(one.corporate_author, other.corporate_author))

    # Venues and kinds

    @cached_property
    def venues_fit(self) -> bool:
        return could_be_one_venue(self.one.venue, self.other.venue)

    @property
    def same_venue(self) -> bool:
        return bool(self.one.venue and self.other.venue) and self.venues_fit

    @property
    def two_meetings(self) -> bool:
        """True if the records name different conferences or books and share no page."""
        one, other = self.one, self.other
        return (
            one.venue != other.venue
            and {one.venue_kind, other.venue_kind} <= VOLUME_KINDS
            and not (self.same_page or self._venues_are_one or could_be_one_meeting(one.venue, other.venue))
        )

    @property
    def kind_families(self) -> set[str]:
        return {_KIND_FAMILIES.get(kind, kind) for kind in self.kinds}

    @property
    def kinds_differ(self) -> bool:
        """Exporters mistake a conference paper for an article, so those two fit if they name the very same venue."""
        is_mistyped = self.kind_families == {"part", "article"} and self.one.venue == self.other.venue != ""
        return len(self.kind_families - {""}) > 1 and not is_mistyped

    @property
    def degrees_differ(self) -> bool:
        return len(self.kinds) > 1 and self.kinds <= _DEGREES

    @property
    def part_and_whole(self) -> bool:
        return bool(self.kinds & PART_KINDS and self.kinds & VOLUME_KINDS)

    # Where in the venue, and when

    @property
    def years_apart(self) -> int:
        return abs(int(self.one.year) - int(self.other.year)) if self.differ("year") else 0

    @property
    def same_volume(self) -> bool:
        return self.one.volume == self.other.volume != ""

    @property
    def volumes_differ(self) -> bool:
        return _differ(_ordinal(self.one.volume), _ordinal(self.other.volume))

    @property
    def issues_differ(self) -> bool:
        return _differ(_number(self.one.issue), _number(self.other.issue))

    @property
    def editions_differ(self) -> bool:
        return _differ(_edition(self.one.edition), _edition(self.other.edition))

    @property
    def numbers_differ(self) -> bool:
        return _differ(*("".join(filter(str.isdigit, each.number)).lstrip("0") for each in (self.one, self.other)))

    @property
    def equal_first_pages(self) -> bool:
        """Unlike `same_page`, this holds for any page 1."""
        return self.one.first_page == self.other.first_page != ""

    @property
    def several_pages(self) -> bool:
        return _has_page_range(self.one) and _has_page_range(self.other)

    @cached_property
    def same_position(self) -> bool:
        """A first page may be the same by chance, so the last page or the volume must bear it out."""
        lengths_differ = _differ(_number(self.one.last_page), _number(self.other.last_page))
        return self.same_page and (not lengths_differ or self.same_volume)

    @property
    def pages_differ(self) -> bool:
        pages = [_settled_first_page(self.one), _settled_first_page(self.other)]
        one_in_supplement = all(pages) and len({page[0] in "Ss" for page in pages}) > 1
        return _differ(*map(_number, pages)) or one_in_supplement


def _start_on_one_page(one: Summary, other: Summary) -> bool:
    if not one.first_page or not other.first_page:
        return False
    same_end = (
        _number(one.last_page) == _number(other.last_page)
        and one.volume == other.volume != ""
        and not _differ(_number(one.issue), _number(other.issue))
    )
    if one.first_page.lower() != other.first_page.lower():
        # The first page is taken for a slip if the volume and a last page above 9 agree.
        return same_end and _has_page_range(one) and _has_page_range(other) and len(_number(one.last_page)) > 1
    # Very many works start on page 1, or on page iii of each issue.
    return same_end or _number(one.first_page) not in ("", "1")


def _has_page_range(record: Summary) -> bool:
    return record.last_page not in ("", record.first_page)


def _settled_first_page(record: Summary) -> str:
    """An article that is online before its issue has pages from 1, which say nothing."""
    is_early = record.first_page == "1" and record.kind == Kind.JOURNAL_ARTICLE and not record.volume
    return "" if is_early else record.first_page


def _differ(one: str, other: str) -> bool:
    return bool(one and other and one != other)


def _is_latin(text: str) -> bool:
    """A Greek letter in an English title does not make it Greek."""
    letters = text.replace(" ", "")
    return 2 * sum(map(str.isascii, letters)) > len(letters)


def _ordinal(text: str) -> str:
    """Gives the same for "2", "2nd", "II" and "Second"."""
    return _number(text) or (text and min(filter(str.isdigit, parse_title(text).numbers), default=""))


def _edition(text: str) -> str:
    """A version such as 1.10 stays whole."""
    return text if len(re.findall(r"\d+", text)) > 1 else _ordinal(text) or fold(text)


def _number(text: str) -> str:
    """Gives nothing for "Suppl" or "UNKNOWN", and the same for "S12" and "s012"."""
    return "".join(filter(str.isdigit, text.partition("-")[0].partition(" ")[0])).lstrip("0")
