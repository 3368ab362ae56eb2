"""Whether two references, or a reference and a record, mean one work."""

from enum import IntEnum

from rapidfuzz import fuzz

from kg.match.cited.bodies import are_one_body
from kg.match.cited.description import SHORTEST_TITLE, Description
from kg.match.cited.sources import are_one_source, holds_many_works, share_a_phrase, sources_fit
from kg.match.cited.titles import Titles, compare_titles
from kg.match.venues.listed import find_journal
from kg.values.common_names import is_east_asian
from kg.values.likeness import Likeness, likeness
from kg.values.names import family_of

_TITLE_THAT_STANDS_ALONE = 30  # letters, with which a title needs no author beside it
_TITLE_THAT_OUTWEIGHS_THE_AUTHOR = 50
_ARTICLE_NUMBER, _DOCUMENT_NUMBER = 5, 7  # digits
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
    """The strongest evidence that the two mean one work. `one` is a reference, and `other` may also be a record."""
    if one.identifier and one.identifier.partition(":")[0] == other.identifier.partition(":")[0]:
        return Fit.IDENTIFIER if one.identifier == other.identifier else Fit.NONE
    if not (one.title and other.title) and _are_plainly_two(one, other):
        return Fit.NONE
    titles = compare_titles(one.name, other.name) if _may_be_titles(one, other) else Titles.UNLIKE
    by_title = _by_title(one, other, titles) if titles >= Titles.ABBREVIATED else Fit.NONE
    if by_title is Fit.TITLE_AND_PLACE:
        return by_title
    by_page = _by_page(one, other, titles) if have_one_page(one, other) else Fit.NONE
    return max(by_title, by_page) or _by_less(one, other)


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
    if not (one.page and other.page):
        return False
    # The pages of an article with a number may be given as "86801U1-86801U6".
    short, long = sorted((one.page, other.page), key=len)
    return one.page in (other.page, other.number) or (len(short) >= _ARTICLE_NUMBER and long.startswith(short))


def have_other_pages(one: Description, other: Description) -> bool:
    if not (one.page and other.page) or have_one_page(one, other):
        return False
    has_more = (one.title and other.title) or (one.coauthor_key and other.coauthor_key) or (one.issue and other.issue)
    if "1" not in (one.page, other.page):
        # Scopus gives IEEE's own number for the document, where references give the article's.
        are_two_numberings = len(one.page) == len(other.page) == _DOCUMENT_NUMBER and (one.number or other.number)
        return not (are_two_numberings and has_more)
    # Books, and articles that have a number or no issue yet, are often cited with pages from 1. Two papers by one
    # author in one volume may be told apart by nothing else.
    return bool(one.volume or other.volume) and not (has_more or _has_a_number(one) or _has_a_number(other))


def _has_a_number(each: Description) -> bool:
    return each.page == each.number or len(each.page) >= _ARTICLE_NUMBER


def _have_one_coauthor(one: Description, other: Description) -> bool:
    ours, theirs = one.coauthor_key, other.coauthor_key
    return bool(ours and theirs) and (likeness(ours, theirs) >= Likeness.COMPATIBLE or ours[-5:] == theirs[-5:])


def have_one_author(one: Description, other: Description, least: Likeness = Likeness.COMPATIBLE) -> bool:
    ours, theirs = one.author_key, other.author_key
    return bool(ours and theirs) and (likeness(ours, theirs) >= least or are_one_body(ours, theirs))


def _are_plainly_two(one: Description, other: Description) -> bool:
    """Most pairs are two papers by one author, or two papers in one place, and this spares comparing any further."""
    if years_apart(one, other) > 1 or (differ(one.volume, other.volume) and one.page != other.page):
        return True
    return (
        not (one.title or other.title) and differ(one.author_key, other.author_key) and not _are_like_names(one, other)
    )


def _may_be_titles(one: Description, other: Description) -> bool:
    """A name that stands alone before a volume is a journal's, unless the other has it for a title."""
    return bool(one.title or other.title) or not (one.volume or other.volume)


def _have_sure_titles(one: Description, other: Description) -> bool:
    return all(each.title and (each.source or each.is_record) for each in (one, other))


def _have_one_source(one: Description, other: Description) -> bool:
    """One may name a book and the other its series. Few series have volumes in the thousands."""
    is_in_one_series = one.volume == other.volume != one.year and len(one.volume) > 3
    return is_in_one_series or sources_fit(one.source or one.title, other.source or other.title)


def _by_title(one: Description, other: Description, titles: Titles) -> Fit:
    letters = min(len(one.name), len(other.name)) if titles >= Titles.ALIKE else 0
    has_a_title = bool(one.title or other.title)
    same_place = has_a_title and (have_one_page(one, other) or one.volume == other.volume != "")
    if not (have_one_author(one, other) or _title_will_do_alone(one, other, letters, same_place)):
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
    # An article may come out early, but a book or a report of the next year is another edition.
    may_be_early = same_source and bool(one.volume or other.volume or other.is_record or holds_many_works(one.source))
    if years_apart(one, other) > may_be_early or (other.is_record and one.volume and one.title and not same_source):
        return Fit.NONE
    if not has_a_title and holds_many_works(one.source):
        return Fit.NONE
    return Fit.TITLE if titles >= Titles.ALIKE and has_a_title else Fit.SHORT_TITLE


def _title_will_do_alone(one: Description, other: Description, letters: int, same_place: bool) -> bool:
    """Whether two that have one title, of so many letters, are one work though they do not name one author."""
    if not (one.author_key or other.author_key) and one.year == other.year != "":
        return min(len(one.name), len(other.name)) > SHORTEST_TITLE
    if same_place or not (one.author_key and other.author_key) or _are_like_names(one, other):
        return letters >= _TITLE_THAT_STANDS_ALONE
    # Many papers stand in one book of proceedings, and a book's review has the book's title.
    return letters >= _TITLE_THAT_OUTWEIGHS_THE_AUTHOR and bool(one.title and other.title) and not other.is_record


def _by_page(one: Description, other: Description, titles: Titles) -> Fit:
    same_volume, same_year = one.volume == other.volume != "", one.year == other.year
    same_source = _have_one_source(one, other)
    is_telling = one.page != "1"
    if one.title and other.title and titles <= Titles.DOUBTFUL:
        # A title is often garbled or translated, but the abstracts of a meeting share their pages.
        is_garbled = titles is Titles.DOUBTFUL or (same_source and same_volume)
        if not (is_garbled and is_telling and same_year):
            return Fit.NONE
    if not have_one_author(one, other):
        is_misspelled = not (one.author_key and other.author_key) or _are_like_names(one, other)
        return Fit.PAGE if is_misspelled and same_volume and same_year and same_source and is_telling else Fit.NONE
    if same_volume:
        is_borne_out = years_apart(one, other) <= 1 if is_telling else same_year and same_source
    elif differ(one.volume, other.volume):
        is_borne_out = same_year and same_source and len(one.page) > 1 and _have_one_coauthor(one, other)
    else:
        is_borne_out = same_year and (same_source or len(one.page) > 1)
    return Fit.PAGE if is_borne_out else Fit.NONE


def _by_less(one: Description, other: Description) -> Fit:
    """No title or page shows them to be one, so the authors must be the very same, and nothing may differ."""
    if one.year != other.year or not one.year or are_at_odds(one, other) or differ(one.issue, other.issue):
        return Fit.NONE
    has_coauthors = bool(one.coauthor_key and other.coauthor_key)
    if not have_one_author(one, other, Likeness.HALVED) or (has_coauthors and not _have_one_coauthor(one, other)):
        return Fit.NONE
    if not (one.name or one.volume or one.page) or not (other.name or other.volume or other.page):
        return Fit.AUTHORS if has_coauthors else Fit.NONE
    if _have_sure_titles(one, other):
        return Fit.NONE
    if one.volume == other.volume != "" and _have_one_source(one, other):
        # A database leaves out an article's number, but seldom its pages.
        is_unpaged = other.page in ("", "1") or _has_a_number(other)
        return Fit.VOLUME if is_unpaged or has_coauthors or not other.is_record else Fit.NONE
    return Fit.SOURCE if _fit_by_source_alone(one, other, has_coauthors) else Fit.NONE


def _fit_by_source_alone(one: Description, other: Description, has_coauthors: bool) -> bool:
    ours, theirs = one.source or one.title, other.source or other.title
    if (one.title and other.title) or not (are_one_source(ours, theirs) or _are_at_one_meeting(one, other)):
        return False
    is_a_common_name = is_east_asian(family_of(one.author_key))
    # An author may write often for one journal, so a reference with no volume fits only a record with none. One with a
    # volume may mean that record as it later came out, or a paper by a namesake.
    if other.is_record:
        return has_coauthors or not (other.volume or (one.volume and is_a_common_name))
    # One gives only the volume, and the other only the page.
    if all(each.volume or each.page not in ("", "1") for each in (one, other)):
        return False
    return has_coauthors or not is_a_common_name


def _are_at_one_meeting(one: Description, other: Description) -> bool:
    """A journal's paper has a volume and a DOI, and the journal may share a phrase with a meeting in its field."""
    is_in_a_journal = any(each.volume and (each.doi or find_journal(each.source)) for each in (one, other))
    return not (other.is_record or is_in_a_journal) and share_a_phrase(one.source, other.source)


def _are_like_names(one: Description, other: Description) -> bool:
    """Whether the first authors differ by a misspelling, by the order of a name's parts, or by the order of authors."""
    ours, theirs = family_of(one.author_key), family_of(other.author_key)
    return (
        fuzz.ratio(ours, theirs) >= _MISSPELLED_NAME
        or are_one_body(one.author_key, other.author_key)
        or ours.endswith(theirs)
        or theirs.endswith(ours)
        or ours in f"{other.author_key} {other.coauthor_key}".split()
        or theirs in f"{one.author_key} {one.coauthor_key}".split()
    )
