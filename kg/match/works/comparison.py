"""The facts about a pair of records that both the rules and the weighing of evidence need."""

from functools import cached_property

from kg.match.authors import have_one_first_author, shared_authors
from kg.match.summary import Summary
from kg.match.works.pagination import ON_ONE_PAGE, Pagination, compare_pages, pagination_of
from kg.match.works.scraped import holds_title_of
from kg.match.works.title_likeness import TitleMatch, match_titles
from kg.match.works.titles import Title, parse_title
from kg.model.records import VOLUME_KINDS
from kg.values.text import fold


class Comparison:
    """Each fact is worked out when it is first asked for. A value that one record lacks never differs."""

    def __init__(self, one: Summary, other: Summary, title_recurs: bool = False) -> None:
        """Only the whole collection shows `title_recurs`: that several works bear the title, as a column's do."""
        self.one, self.other, self._title_recurs = one, other, title_recurs
        self.kinds = {one.kind, other.kind}

    def differ(self, field: str) -> bool:
        """Whether both records have this field of `Summary`, with different values."""
        ours, theirs = getattr(self.one, field), getattr(self.other, field)
        return bool(ours and theirs and ours != theirs)

    @property
    def years_apart(self) -> int:
        return abs(int(self.one.year) - int(self.other.year)) if self.differ("year") else 0

    @property
    def is_undated(self) -> bool:
        """A record that lacks even its year was scraped from a page or a citation, and may well be garbled."""
        return not (self.one.year and self.other.year)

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
        if found < TitleMatch.CUT and (holds_title_of(self.one, self.other) or holds_title_of(self.other, self.one)):
            return TitleMatch.CUT
        return found

    @property
    def equal_titles(self) -> bool:
        return self.folded_titles[0] == self.folded_titles[1]

    @property
    def title_inside_other(self) -> bool:
        return f" {self.folded_titles[0]} " in f" {self.folded_titles[1]} "

    @property
    def distinctive_title(self) -> bool:
        return not (self._title_recurs or self.titles[0].is_generic or self.titles[1].is_generic)

    # Authors

    @cached_property
    def author_share(self) -> float | None:
        """The share of the shorter list that the longer has too, or None if a record names nobody."""
        return shared_authors(self.one.authors, self.other.authors)

    @property
    def same_first_author(self) -> bool:
        return have_one_first_author(self.one.authors, self.other.authors)

    # Venues and pages

    @property
    def are_in_volumes(self) -> bool:
        """Whether both venues are proceedings or books."""
        return {self.one.venue_kind, self.other.venue_kind} <= VOLUME_KINDS

    @cached_property
    def paginations(self) -> tuple[Pagination, Pagination]:
        return pagination_of(self.one), pagination_of(self.other)

    @property
    def same_volume(self) -> bool:
        return self.paginations[0].volume == self.paginations[1].volume > 0

    @property
    def same_issue(self) -> bool:
        return self.same_volume and not self.paginations[0].issues.isdisjoint(self.paginations[1].issues)

    @cached_property
    def pages(self) -> str:
        return compare_pages(*self.paginations)

    @property
    def same_page(self) -> bool:
        return self.pages in ON_ONE_PAGE

    @property
    def other_pages(self) -> bool:
        return self.pages == "other pages"
