"""Whether the titles of two references agree, when either may be cut short, abbreviated or run on."""

import re
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate, combinations

from rapidfuzz import fuzz

from kg.match.venues.abbreviations import is_cut_from, name_words
from kg.match.works.titles import Title, parse_title
from kg.values.text import squash
from kg.values.words import SMALL_WORDS

_ALIKE, _MISSPELT, _UNLIKE = 92, 82, 65  # percent
_SHORTEST_PART = 10  # letters
_SHORTEST_INNER_PART = 12
_SHORT_WORD = 3
_MOST_PARTS = 8
CUT_AFTER = 17  # Web of Science cuts a name at 20 letters, or at the end of a word just before.
_NUMBER = re.compile(r"\d+")
_BETWEEN_PARTS = re.compile(r"[:.,;?!(\[–—]| - ")


class Titles(IntEnum):
    UNLIKE = 0
    DOUBTFUL = 1  # They share much, but a word or a number differs.
    ABBREVIATED = 2
    ALIKE = 3  # There is a slip, or one has a subtitle or a remark that the other lacks.
    EQUAL = 4


@lru_cache(1 << 14)
def compare_titles(one: str, other: str) -> Titles:
    ours, theirs = _parts(one), _parts(other)
    if len(ours[0]) > len(theirs[0]):
        one, other, ours, theirs = other, one, theirs, ours
    if not ours[0]:
        return Titles.UNLIKE
    if ours[0] == theirs[0]:
        return Titles.EQUAL
    likeness = _likeness_to_a_part(ours[0], *theirs)
    if likeness >= _ALIKE:
        return Titles.DOUBTFUL if _are_told_apart(one, other) else Titles.ALIKE
    is_main_title = ours[0] == theirs[0][: theirs[1][1]]
    if is_main_title or is_cut_title(one, other):
        return Titles.ABBREVIATED
    is_inside = len(ours[0]) >= _SHORTEST_PART and fuzz.partial_ratio(ours[0], theirs[0], score_cutoff=_ALIKE)
    return Titles.DOUBTFUL if likeness >= _UNLIKE or is_inside else Titles.UNLIKE


@lru_cache(1 << 14)
def _parts(title: str) -> tuple[str, tuple[int, ...]]:
    """The title's letters, and the positions in them at which punctuation stood."""
    parts = list(map(squash, _BETWEEN_PARTS.split(title.replace("&", "and"), _MOST_PARTS)))
    return "".join(parts), tuple(accumulate(map(len, parts), initial=0))


def _likeness_to_a_part(short: str, long: str, bounds: tuple[int, ...]) -> float:
    """How alike the short title is to the long one, or to a stretch of it between punctuation, in percent.

    The longer title may go on into a subtitle or the source, or start with a body's name.
    """
    stretches = [
        long[start:end]
        for start, end in combinations(bounds, 2)
        if abs(end - start - len(short)) * 6 < len(short) >= (_SHORTEST_INNER_PART if start else _SHORTEST_PART)
    ]
    return max(fuzz.ratio(short, each) for each in (long, *stretches))


def _are_told_apart(one: str, other: str) -> bool:
    """However alike the rest, "Part I" is not "Part II", "in men" is not "in women", and a reply is not the paper."""
    ours, theirs = parse_title(one), parse_title(other)
    return ours.response != theirs.response or (_has_own_word(ours, theirs) and _has_own_word(theirs, ours))


def _has_own_word(title: Title, other: Title) -> bool:
    """A word that is only misspelt, or joined to its neighbour, is the other title's too."""
    unshared = set(title.words).difference(other.words, SMALL_WORDS)
    return any(
        len(word) <= _SHORT_WORD or word.isdigit() or fuzz.partial_ratio(word, other.letters) < _MISSPELT
        for word in unshared
    )


def is_short_for(short: str, long: str) -> bool:
    """Whether the second title starts with the first, or is abbreviated by it."""
    return len(short) < len(long) and (_parts(long)[0].startswith(_parts(short)[0]) or is_cut_title(short, long))


def have_other_numbers(one: str, other: str) -> bool:
    """Whether each has a number that the other lacks."""
    ours, theirs = set(_NUMBER.findall(one)), set(_NUMBER.findall(other))
    return not (ours <= theirs or theirs <= ours)


def is_cut_title(short: str, long: str) -> bool:
    """True for Web of Science's "STAT POWER ANAL BEHA" beside "Statistical power analysis for the behavioral…"."""
    if not short.isupper():
        return False
    ours, theirs = name_words(short), name_words(long)
    is_whole = len(ours) in (len(theirs), len(name_words(_BETWEEN_PARTS.split(long, 1)[0])))
    is_cut = len(short) >= CUT_AFTER or len(ours) > 2
    return 0 < len(ours) <= len(theirs) and (is_whole or is_cut) and all(map(is_one_word, ours, theirs))


def is_one_word(short: str, long: str) -> bool:
    return long.startswith(short) or is_cut_from(short, long)
