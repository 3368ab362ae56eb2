"""Whether two references, or a reference and a record, mean one work."""

from enum import IntEnum

from rapidfuzz import fuzz

from kg.match.cited.description import SHORTEST_TITLE, Description
from kg.match.cited.titles import Titles, compare_titles, sources_fit
from kg.values.likeness import Likeness, likeness

_TITLE_THAT_STANDS_ALONE = 30  # letters, with which a title needs no author beside it
_TITLE_THAT_OUTWEIGHS_THE_AUTHOR = 50
_ARTICLE_NUMBER = 5  # digits
_MISSPELLED_NAME = 70  # percent


class Fit(IntEnum):
    NONE = 0
    AUTHORS = 1
    SOURCE = 2
    VOLUME = 3
    SHORT_TITLE = 4
    TITLE = 5
    ALIGNED = 6
    PAGE = 7
    TITLE_AND_PLACE = 8
    IDENTIFIER = 9

    @property
    def evidence(self) -> str:
        return _EVIDENCE[self]


_EVIDENCE = {
    Fit.AUTHORS: "the same first two authors and year",
    Fit.SOURCE: "the same first author, year and source",
    Fit.VOLUME: "the same first author, year, source and volume",
    Fit.SHORT_TITLE: "the same first author and year, and a shortened title",
    Fit.TITLE: "the same title",
    Fit.ALIGNED: "its counterpart in another database's list of one paper's references",
    Fit.PAGE: "the same page of the same volume or source",
    Fit.TITLE_AND_PLACE: "the same title, and the same volume or page",
    Fit.IDENTIFIER: "the same identifier",
}


def fit(one: Description, other: Description) -> Fit:
    """Only `other` may be a record."""
    if one.identifier and one.identifier.partition(":")[0] == other.identifier.partition(":")[0]:
        return Fit.IDENTIFIER if one.identifier == other.identifier else Fit.NONE
    # Most pairs are two papers by one author, and end here.
    if not (one.title and other.title) and differ(one.volume, other.volume):
        return Fit.NONE
    titles = compare_titles(one.name, other.name) if _may_be_titles(one, other) else Titles.UNLIKE
    if titles >= Titles.ABBREVIATED and (found := _by_title(one, other, titles)):
        return found
    if have_one_page(one, other):
        return _by_page(one, other, titles)
    return _by_less(one, other, titles)


def are_at_odds(one: Description, other: Description) -> bool:
    """Whether the two give different places, years or titles. Only the strongest evidence outweighs that."""
    return (
        differ(one.volume, other.volume)
        or have_other_pages(one, other)
        or years_apart(one, other) > 1
        or (_have_sure_titles(one, other) and compare_titles(one.title, other.title) <= Titles.DOUBTFUL)
    )


def differ(one: str, other: str) -> bool:
    return bool(one and other) and one != other


def years_apart(one: Description, other: Description) -> int:
    return abs(int(one.year) - int(other.year)) if differ(one.year, other.year) else 0


def have_one_page(one: Description, other: Description) -> bool:
    return bool(one.page) and one.page in (other.page, other.number)


def have_other_pages(one: Description, other: Description) -> bool:
    ours, theirs = one.number or one.page, other.number or other.page
    if not (ours and theirs) or have_one_page(one, other) or have_one_page(other, one):
        return False
    # Books, and works that have an article number, are often cited with pages from 1.
    has_a_number = one.number or other.number or max(len(ours), len(theirs)) >= _ARTICLE_NUMBER
    return not ("1" in (ours, theirs) and (has_a_number or not (one.volume or other.volume)))


def have_one_author(one: Description, other: Description, least: Likeness = Likeness.COMPATIBLE) -> bool:
    return bool(one.author_key and other.author_key) and likeness(one.author_key, other.author_key) >= least


def _may_be_titles(one: Description, other: Description) -> bool:
    """A name that stands alone before a volume is a journal's, unless the other has it for a title."""
    return bool(one.title or other.title) or not (one.volume or other.volume)


def _have_sure_titles(one: Description, other: Description) -> bool:
    return all(each.title and (each.source or each.is_record) for each in (one, other))


def _by_title(one: Description, other: Description, titles: Titles) -> Fit:
    letters = min(len(one.name), len(other.name)) if titles >= Titles.ALIKE else 0
    has_a_title = bool(one.title or other.title)
    same_place = has_a_title and (have_one_page(one, other) or one.volume == other.volume != "")
    if not have_one_author(one, other):
        both_named = one.author_key and other.author_key and not _are_like_names(one, other)
        needed = _TITLE_THAT_OUTWEIGHS_THE_AUTHOR if both_named and not same_place else _TITLE_THAT_STANDS_ALONE
        is_abbreviated_alike = not (one.author_key or other.author_key) and one.year == other.year != ""
        if letters < needed and not (is_abbreviated_alike and len(min(one.name, other.name, key=len)) > SHORTEST_TITLE):
            return Fit.NONE
        # Many papers stand in one book of proceedings, and a book's review has the book's title.
        if both_named and (not has_a_title or not (same_place or (one.title and other.title and not other.is_record))):
            return Fit.NONE
    other_volume, other_page = differ(one.volume, other.volume), have_other_pages(one, other)
    # A slip in one number is likelier than two works with one long title and the other numbers in common.
    is_a_slip = letters >= _TITLE_THAT_STANDS_ALONE and one.year == other.year and other_volume != other_page
    if same_place and (not (other_volume or other_page) or (is_a_slip and titles is Titles.EQUAL)):
        return Fit.TITLE_AND_PLACE if have_one_page(one, other) or years_apart(one, other) <= 1 else Fit.NONE
    if other_volume or other_page:
        return Fit.NONE
    # A talk and the article that grew from it share their title, so the year or the source must bear it out.
    same_source = bool(one.title and other.title) and sources_fit(one.source, other.source)
    if years_apart(one, other) > same_source or (other.is_record and one.volume and one.title and not same_source):
        return Fit.NONE
    if not has_a_title and have_one_page(one, other):
        return Fit.NONE if one.page != "1" else Fit.SHORT_TITLE
    return Fit.TITLE if titles >= Titles.ALIKE and has_a_title else Fit.SHORT_TITLE


def _by_page(one: Description, other: Description, titles: Titles) -> Fit:
    same_volume, same_year = one.volume == other.volume != "", one.year == other.year
    same_source = sources_fit(one.source or one.title, other.source or other.title)
    is_telling = one.page != "1"
    if one.title and other.title and titles <= Titles.DOUBTFUL:
        # A title is often garbled or translated, but the abstracts of a meeting share their pages.
        is_garbled = titles is Titles.DOUBTFUL or (same_source and same_volume and not other.is_record)
        if not (is_garbled and is_telling and same_year):
            return Fit.NONE
    if not have_one_author(one, other):
        is_misspelled = not (one.author_key and other.author_key) or _are_like_names(one, other)
        return Fit.PAGE if is_misspelled and same_volume and same_year and same_source and is_telling else Fit.NONE
    if same_volume:
        is_borne_out = years_apart(one, other) <= 1 if is_telling else same_year and same_source
    else:
        is_borne_out = not differ(one.volume, other.volume) and same_year and (same_source or len(one.page) > 1)
    return Fit.PAGE if is_borne_out else Fit.NONE


def _by_less(one: Description, other: Description, titles: Titles) -> Fit:
    """At most one of the two has a page, so the authors must be the very same, and nothing may differ."""
    if one.year != other.year or not one.year or are_at_odds(one, other) or differ(one.issue, other.issue):
        return Fit.NONE
    has_coauthors = bool(one.coauthor_key and other.coauthor_key)
    if not have_one_author(one, other, Likeness.HALVED) or (
        has_coauthors and likeness(one.coauthor_key, other.coauthor_key) < Likeness.COMPATIBLE
    ):
        return Fit.NONE
    if not (one.name or one.volume or one.page) or not (other.name or other.volume or other.page):
        return Fit.AUTHORS if has_coauthors else Fit.NONE
    if _have_sure_titles(one, other) or not sources_fit(one.source or one.title, other.source or other.title):
        return Fit.NONE
    if one.volume == other.volume != "":
        # A database leaves out an article's number, but seldom its pages.
        is_unpaged = other.page in ("", "1") or other.number or len(other.page) >= _ARTICLE_NUMBER
        return Fit.VOLUME if is_unpaged or has_coauthors or not other.is_record else Fit.NONE
    if one.title and other.title:
        return Fit.NONE
    # An author may write often for one journal, so a reference with no place fits only a record with none.
    return Fit.NONE if other.is_record and (other.volume or one.volume) and not has_coauthors else Fit.SOURCE


def _are_like_names(one: Description, other: Description) -> bool:
    """Whether the first authors differ by a misspelling, by the order of a name's parts, or by the order of authors."""
    ours, theirs = (each.author_key.rpartition(" ")[2] for each in (one, other))
    return (
        fuzz.ratio(ours, theirs) >= _MISSPELLED_NAME
        or ours in f"{other.author_key} {other.coauthor_key}".split()
        or theirs in f"{one.author_key} {one.coauthor_key}".split()
    )
