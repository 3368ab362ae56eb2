"""The named facts about a pair of records that the rules in `work_rules.py` are written in."""

import re
from functools import cached_property

from kg.match.authors import have_one_first_author, shared_authors
from kg.match.summary import Summary
from kg.match.venues.meetings import could_be_one_meeting
from kg.match.venues.names import could_be_one_journal, could_be_one_venue
from kg.match.works import positions
from kg.match.works.designations import designate_differently, differ_by_lost_sign
from kg.match.works.positions import ARTICLE_PAGES, differ, number, ordinal
from kg.match.works.titles import Title, TitleMatch, could_be_translations, match_titles, parse_title, share_subject
from kg.model.records import PART_KINDS, VOLUME_KINDS, Kind
from kg.values.text import fold, squash

_MIN_AUTHOR_SHARE = 0.6
# A study group that a database wrote as if it were a person. The pattern is for Python and DuckDB alike.
GROUP_NAME = r"\b(group|investigators|consortium|committee|collaborat[a-z]+|trialists|network|team|study|anonymous)\b"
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
    TitleMatch.NONE: "titles that may be translations",  # Unlike titles get this far only as those.
}


class Comparison:
    """Each fact is worked out when a rule first asks for it. A value that one record lacks never differs."""

    def __init__(self, one: Summary, other: Summary, title_recurs: bool = False, venues_are_one: bool = False) -> None:
        self.one, self.other = one, other
        self.both_ways = (one, other), (other, one)
        self.kinds = {one.kind, other.kind}
        self.same_year = bool(one.year) and one.year == other.year
        # `same_page` allows for a slip in the first page, and distrusts page 1. `equal_first_pages` does neither, and
        # `same_position` also wants the last page or the volume to agree.
        self.same_page = positions.start_on_one_page(one, other)
        # Only the whole collection shows these two: that a column bears the title, and that two names are one venue's.
        self._title_recurs, self._venues_are_one = title_recurs, venues_are_one

    def differ(self, field: str) -> bool:
        """Whether both records have this field of `Summary`, with different values."""
        return differ(getattr(self.one, field), getattr(self.other, field))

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
        found = match_titles(*self.titles)
        return TitleMatch.MISSPELLED if found < TitleMatch.MISSPELLED and self._lost_a_sign else found

    @cached_property
    def _lost_a_sign(self) -> bool:
        """Without pages in common, "interferon" and "interferon beta" are two subjects."""
        return self.same_page and self.same_volume and differ_by_lost_sign(*self.titles)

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
        return designate_differently(*self.titles) and not self._lost_a_sign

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
        one, other = self.one.authors, self.other.authors
        # A group stands for its writers, so it says nothing against them.
        return shared_authors(one, other) or shared_authors(_without_groups(one), _without_groups(other))

    @property
    def all_authors_agree(self) -> bool:
        """In a long list, one name in five may be garbled, and fewer than that may be missing."""
        fewer, more = sorted(record.authors.count("|") + 1 for record in (self.one, self.other))
        return (self.author_share or 0) >= 0.8 and fewer > 0.8 * more

    @property
    def same_authors(self) -> bool:
        return (self.author_share or 0) >= _MIN_AUTHOR_SHARE

    @property
    def same_first_author(self) -> bool:
        return have_one_first_author(self.one.authors, self.other.authors)

    @property
    def corporate_authors_differ(self) -> bool:
        one, other = self.one, self.other
        short, long = sorted((squash(one.corporate_author), squash(other.corporate_author)), key=len)
        fit = (len(short) > 9 and long.endswith(short)) or could_be_one_venue(
            one.corporate_author, other.corporate_author
        )
        return not (one.authors or other.authors or fit)

    # Venues and kinds

    @cached_property
    def venues_fit(self) -> bool:
        names = self.one.venue, self.other.venue
        if self.kind_families == {"article"} and could_be_one_journal(*names):
            return True
        is_confirmed = self.kind_families != {"article"} or self.same_volume or self.same_page
        # A journal that changes its name often keeps some of its words, and goes on counting its volumes.
        return is_confirmed and (could_be_one_venue(*names) or (self.same_volume and share_subject(*names)))

    @property
    def same_venue(self) -> bool:
        return bool(self.one.venue and self.other.venue) and self.venues_fit

    @property
    def two_meetings(self) -> bool:
        """True if the records name different conferences or books and share no page or ISBN."""
        one, other = self.one, self.other
        return (
            one.venue != other.venue
            and {one.venue_kind, other.venue_kind} <= VOLUME_KINDS
            and set(one.venue_isbns.split()).isdisjoint(other.venue_isbns.split())
            and not (self.same_page or self._venues_are_one or could_be_one_meeting(one.venue, other.venue))
        )

    @property
    def kind_families(self) -> set[str]:
        return {_KIND_FAMILIES.get(kind, kind) for kind in self.kinds}

    @property
    def kinds_differ(self) -> bool:
        """Exporters mistake a conference paper for an article, so those two fit in one venue or volume."""
        same_place = self.one.venue == self.other.venue != "" or (self.same_volume and self.same_venue)
        is_mistyped = self.kind_families == {"part", "article"} and same_place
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
        return positions.volumes_differ(self.one, self.other)

    @property
    def same_issue(self) -> bool:
        return self.same_volume and self.one.issue == self.other.issue and self.one.issue.isdigit()

    @property
    def issues_differ(self) -> bool:
        return positions.issues_differ(self.one, self.other)

    @property
    def editions_differ(self) -> bool:
        return differ(_edition(self.one.edition), _edition(self.other.edition))

    @property
    def numbers_differ(self) -> bool:
        return differ(*("".join(filter(str.isdigit, each.number)).lstrip("0") for each in (self.one, self.other)))

    @property
    def equal_first_pages(self) -> bool:
        """Unlike `same_page`, this holds for any page 1."""
        return self.one.first_page == self.other.first_page != ""

    @property
    def several_pages(self) -> bool:
        return positions.has_page_range(self.one) and positions.has_page_range(self.other)

    @cached_property
    def same_position(self) -> bool:
        """A first page may be the same by chance, so the last page or the volume must bear it out."""
        lengths_differ = differ(number(self.one.last_page), number(self.other.last_page))
        return self.same_page and (not lengths_differ or self.same_volume)

    @property
    def same_span(self) -> bool:
        """They take up the same pages, and more of them than two works could share."""
        count = positions.page_count(self.one)
        # Some journals count the pages of each issue from 1.
        same_start = self.same_page and self.equal_first_pages and not self.issues_differ
        return same_start and count == positions.page_count(self.other) >= ARTICLE_PAGES

    @property
    def pages_differ(self) -> bool:
        return positions.start_on_different_pages(self.one, self.other)

    @property
    def abstract_and_article(self) -> bool:
        return not self.same_page and any(
            positions.is_in_supplement(one) and other.issue and positions.is_full_article(other)
            for one, other in self.both_ways
        )

    @property
    def has_no_place(self) -> bool:
        return not any(record.volume or record.issue or record.first_page for record in (self.one, self.other))


def _without_groups(authors: str) -> str:
    return "|".join(name for name in authors.split("|") if not re.search(GROUP_NAME, name))


def _is_latin(text: str) -> bool:
    """A Greek letter in an English title does not make it Greek."""
    letters = text.replace(" ", "")
    return 2 * sum(map(str.isascii, letters)) > len(letters)


def _edition(text: str) -> str:
    """A version such as 1.10 stays whole."""
    return text if len(re.findall(r"\d+", text)) > 1 else ordinal(text) or fold(text)
