"""Which references are the same in two databases' lists for one paper.

Each reference of one list is almost surely in the other, so far less evidence will do than between any two references.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz import fuzz

from kg.match.cited.description import Description
from kg.match.cited.fit import differ, fit, have_one_author, have_one_page, have_other_pages, years_apart
from kg.match.cited.sources import holds_many_works, sources_fit
from kg.match.cited.titles import Titles, compare_titles
from kg.values.names import family_of
from kg.values.text import fold
from kg.values.words import venue_words

_ENOUGH, _ENOUGH_TO_TEACH = 3, 5  # the points that pair two references in one list, and those that do so in every list
_LONG_NAME = 25  # letters
_MOST_COMPARED = 40_000  # pairs of references that share nothing which can be looked up


class Counterparts(NamedTuple):
    one: Description
    other: Description
    is_sure: bool  # enough to hold for these two spellings in every other list too


def align(ours: list[Description], theirs: list[Description]) -> list[Counterparts]:
    """Each reference gets at most one counterpart."""
    by_clue = defaultdict(list)
    for other in theirs:
        for clue in _clues(other):
            by_clue[clue].append(other)
    near = {(one, other): None for one in ours for clue in _clues(one) for other in by_clue[clue]}
    found = list(_best_first([(10 + each, one, other) for one, other in near if (each := _plain_fit(one, other))]))
    taken = {each for pair in found for each in pair[:2]}
    ours, theirs = [each for each in ours if each not in taken], [each for each in theirs if each not in taken]
    if len(ours) * len(theirs) <= _MOST_COMPARED:
        near = {(one, other): None for one in ours for other in theirs}
    left = [(one, other) for one, other in near if one not in taken and other not in taken]
    scored = [(_points(one, other), one, other) for one, other in left]
    return found + list(_best_first([each for each in scored if each[0] >= _ENOUGH or _is_a_remnant(*each)]))


def _is_a_remnant(points: int, one: Description, other: Description) -> bool:
    """One database may have kept little more than the year of what the other gives in full."""
    return points > 0 and one.year == other.year and not (one.identifies and other.identifies)


def _clues(each: Description) -> list[str]:
    return list(filter(None, (each.doi, family_of(each.author_key), each.page and each.volume + each.page)))


def _plain_fit(one: Description, other: Description) -> int:
    return 10 if one.thing == other.thing else 0 if differ(one.doi, other.doi) else fit(one, other)


def _best_first(scored: list[tuple[int, Description, Description]]) -> Iterator[Counterparts]:
    """Pairs references by falling score. A pair with an equally good rival is made too, but it is not `is_sure`."""
    scored.sort(key=lambda pair: (-pair[0], pair[1].text, pair[2].text))
    offers = defaultdict(list)
    for pair in scored:
        offers[pair[1]].append(pair)
        offers[pair[2]].append(pair)
    taken: set[Description] = set()
    for points, one, other in scored:
        if one not in taken and other not in taken:
            open_offers = [each for each in offers[one] + offers[other] if each[0] == points and taken.isdisjoint(each)]
            taken.update((one, other))
            yield Counterparts(one, other, points >= _ENOUGH_TO_TEACH and len(open_offers) == 2)


def _points(one: Description, other: Description) -> int:
    is_elsewhere = differ(one.doi, other.doi) or (differ(one.volume, other.volume) and differ(one.page, other.page))
    if is_elsewhere and not have_one_page(one, other):
        return 0
    points = _for_names(one, other)
    if have_one_author(one, other):
        points += 2
    elif _author_is_in_the_text(one, other) or _author_is_in_the_text(other, one):
        points += 1
    elif one.author_key and other.author_key:
        points -= 1
    if one.year and other.year:
        points += 1 - min(years_apart(one, other), 2)
    if one.volume and other.volume:
        points += 1 if one.volume == other.volume else -1
    return points + (2 * (one.page != "1") if have_one_page(one, other) else -have_other_pages(one, other))


def _for_names(one: Description, other: Description) -> int:
    titles = compare_titles(one.name, other.name)
    if titles >= Titles.ABBREVIATED:
        return 3 + (titles is Titles.EQUAL and bool(one.title or other.title))
    if one.title and other.title and one.source and other.source and titles is Titles.UNLIKE:
        return -2
    if _words_are_in_the_text(one, other) or _words_are_in_the_text(other, one):
        return 3
    if sources_fit(one.source or one.title, other.source or other.title):
        return 2
    are_titles = all(len(each.name) >= _LONG_NAME and not holds_many_works(each.name) for each in (one, other))
    return 1 if titles is Titles.DOUBTFUL else -are_titles


def _author_is_in_the_text(one: Description, other: Description) -> bool:
    family = family_of(one.author_key)
    return len(family) > 2 and fuzz.partial_ratio(family, fold(other.text[:300]), score_cutoff=85) > 0


def _words_are_in_the_text(one: Description, other: Description) -> bool:
    """Whether each word of one's title or source starts a word in the other's text, in order.

    A database may have taken any phrase of the reference for its title.
    """
    ours, theirs = venue_words(one.name), iter(venue_words(other.text[:300]))
    return len(one.name) > 5 and bool(ours) and all(any(word.startswith(start) for word in theirs) for start in ours)
