"""Whether two names can be one person's. This is the only comparer: works, lists and people all use it."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from itertools import combinations

from kg.values.common_names import is_east_asian
from kg.values.names import LINEAGE, PARTICLES, SUFFIX, name_key
from kg.values.nicknames import are_forms_of_one_name

_LATIN = re.compile("[a-z]")
_FEMININE_ENDING = re.compile("(?:[iln]|in)?[ae]|et(?:t[ae])?")  # Paula is not Paul, nor Danielle Daniel.
_GENERATION = re.compile(rf"(?!0)(?:{SUFFIX}|{LINEAGE})", re.I)  # dblp's number for a namesake is none.
_UMLAUT = re.compile("(?<=[aou])e")


class Likeness(IntEnum):
    DIFFERENT = 0
    UNKNOWN = 1  # They are written in different scripts.
    COMPATIBLE = 2  # There is a slip, or a first name was dropped. That will do within one work's list of authors.
    HALVED = 3  # One has only the first half of a double family name.
    SHORTENED = 4  # One has initials, a short form, or fewer given names.
    SWAPPED = 5
    EQUAL = 6


def names_fit(one: str, other: str) -> bool:
    """Whether nothing speaks against two printed names being one person's."""
    return one == other or likeness(name_key(one), name_key(other)) > Likeness.DIFFERENT


@lru_cache(1 << 16)
def likeness(one_key: str, other_key: str) -> Likeness:
    if found := _likeness_without_slips(one_key, other_key):
        return found
    one, other = one_key.split(), other_key.split()
    if _has_family_and_given_name(one, other) or _has_family_and_given_name(other, one):
        return Likeness.COMPATIBLE
    return Likeness.DIFFERENT


def close_names(keys: Iterable[str]) -> dict[str, list[str]]:
    """For each name key, the keys whose likeness to it is HALVED or more, including itself.

    Most names in a block plainly differ in their first word, and so they are not compared any further.
    """
    words = {key: key.split() for key in keys}
    close = {key: [key] for key in words}
    for (one, ours), (other, theirs) in combinations(words.items(), 2):
        first, second = ours[0], theirs[0]
        may_fit = first[:2] == second[:2] or len(first) == 1 or len(second) == 1 or first in theirs
        may_fit = may_fit or are_forms_of_one_name(first, second)
        if may_fit and _likeness_without_slips(one, other) >= Likeness.HALVED:
            close[one].append(other)
            close[other].append(one)
    return close


def _likeness_without_slips(one_key: str, other_key: str) -> Likeness:
    one, other = one_key.split(), other_key.split()
    if "".join(one) == "".join(other):
        return Likeness.EQUAL
    if not one or not other or _script(one_key) != _script(other_key):
        return Likeness.UNKNOWN
    if without_umlauts(one[-1]) == without_umlauts(other[-1]) and _is_shortened(one[:-1], other[:-1], one[-1]):
        return Likeness.SHORTENED
    if sorted(one) == sorted(other):
        return Likeness.SWAPPED
    return Likeness.HALVED if is_halved(one, other) or is_halved(other, one) else Likeness.DIFFERENT


def is_halved(half: list[str], double: list[str]) -> bool:
    """Whether the first name is the second without the last part of a double family name."""
    ends_alike = len(double) > 2 and len(double) >= len(half) and half[-1] == double[-2]
    return ends_alike and _is_shortened(half[:-1], double[:-2], half[-1])


def without_umlauts(word: str) -> str:
    """Gives the same for Müller and Mueller. A short name such as Xue stays as it is."""
    return _UMLAUT.sub("", word) if len(word) > 5 else word


def without_particles(given: list[str], family: str) -> list[str]:
    """The given names less a later "de" or "van". Beside an East Asian family name, such a word is a syllable."""
    return given if is_east_asian(family) else [*given[:1], *(word for word in given[1:] if word not in PARTICLES)]


def _is_shortened(one: list[str], other: list[str], family: str) -> bool:
    """Whether one list of given names is a shorter way to write the other."""
    (one, our_generation), (other, their_generation) = _apart_from_generation(one), _apart_from_generation(other)
    if our_generation and their_generation and our_generation != their_generation:
        return False
    short, long = sorted((without_particles(one, family), without_particles(other, family)), key=len)
    if not short:
        return False
    has_syllables = is_east_asian(family)
    if has_syllables and len(short) == 1 and len(long) == 2:
        # Xiao Li is not Xiao Ming Li, though Ada Byron may be Ada Augusta Byron. X. M. Li may be Xiaoming Li.
        if len(short[0]) > 1 and len(long[1]) > 1:
            return False
        if len(short[0]) > 2 and len(long[0]) == 1:
            return short[0][0] == long[0] and long[1] in short[0][1:]
    if not _is_one_given_name(short[0], long[0], has_syllables):
        return False
    rest = iter(long[1:])
    return all(any(_is_one_given_name(word, rival, has_syllables) for rival in rest) for word in short[1:])


def _apart_from_generation(given: list[str]) -> tuple[list[str], str]:
    """A name key has "jr" as its last given name. People drop it freely, whatever middle names they keep."""
    return (given[:-1], given[-1]) if len(given) > 1 and _GENERATION.fullmatch(given[-1]) else (given, "")


def _is_one_given_name(one: str, other: str, has_syllables: bool) -> bool:
    short, long = sorted((one, other), key=len)
    is_short_form = len(short) > 2 and not has_syllables and not _FEMININE_ENDING.fullmatch(long, len(short))
    is_shortened = long.startswith(short) and (len(short) == 1 or is_short_form)
    return is_shortened or without_umlauts(one) == without_umlauts(other) or are_forms_of_one_name(one, other)


def is_latin(key: str) -> bool:
    return bool(_LATIN.search(key))


def _script(key: str) -> int:
    # Unicode's blocks are a good enough guide: Greek, Cyrillic and the rest each have their own.
    return 0 if is_latin(key) else min(ord(key[0]) >> 8, 0x30)


def _has_family_and_given_name(name: list[str], other: list[str]) -> bool:
    *given, family = name
    # The family name may stand anywhere in the other: first, last, or as half of a double name.
    for position, word in enumerate(other):
        if spelled_alike(family, word) or family == "".join(other[position : position + 2]):
            rest = other[:position] + other[position + 1 :]
            if not given or not rest or _given_names_fit(given, rest):
                return True
    return False


def _given_names_fit(one: list[str], other: list[str]) -> bool:
    if "".join(one).startswith("".join(other)) or "".join(other).startswith("".join(one)):
        return True
    # People drop a first name and go by a later one, so one's first name may fit any of the other's.
    pairs = [(one[0], word) for word in other] + [(word, other[0]) for word in one[1:]]
    return any(
        a.startswith(b) or b.startswith(a) or spelled_alike(a, b) or are_forms_of_one_name(a, b) for a, b in pairs
    )


def spelled_alike(one: str, other: str) -> bool:
    """Equal but for a slip or a transliteration: Müller and Mueller, Katryn and Kathryn. Not Zhang and Zheng."""
    if one == other:
        return True
    longest = max(len(one), len(other))
    if longest < 5 or (longest == 5 and len(one) == len(other)):
        return False
    from rapidfuzz.distance import OSA

    return OSA.distance(one, other) <= (1 if longest < 9 else 2)
