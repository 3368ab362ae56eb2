"""People's names: their parts, and whether two of them can be one person's."""

import re
from enum import IntEnum
from functools import lru_cache

from kg.values.nicknames import are_forms_of_one_name
from kg.values.text import fold

_PARTICLE_WORDS = "af al av bin da das de del della den der di do dos du el la le ten ter van von zu"
_PARTICLES = frozenset(_PARTICLE_WORDS.split())
_SUFFIX = re.compile(r",? (?:Jr|Sr|II|III|IV|2nd|3rd)\.?$")
_INITIALS = re.compile(r"(?:[A-ZÀ-ÞА-Я][.-]*){1,3}")
_RUN_OF_INITIALS = re.compile(r"\b[A-Z]{2,3}\b")
_APOSTROPHES = re.compile("['`´‘’ʻʼ\ufffd]")
_PLAIN_NAME = re.compile(r"(?:[A-Z](?:[a-z]++[ -]|\. ))++(?![JS]r$)[A-Z][a-z]++")
_LATIN = re.compile("[a-z]")


class Likeness(IntEnum):
    DIFFERENT = 0
    UNKNOWN = 1  # written in different scripts
    COMPATIBLE = 2
    EQUAL = 3


def split_name(printed: str) -> tuple[str, str]:
    """The given and family names in "Ada King", "King, Ada" or "King AA". A suffix such as "Jr." is left out."""
    name = _SUFFIX.sub("", printed)
    family, comma, given = name.partition(",")
    if comma:
        return given.rpartition(",")[2].strip(), family.strip()
    words = name.split()
    start = len(words)
    while start > 1 and _INITIALS.fullmatch(words[start - 1]):
        start -= 1
    # "Wei LI" and "KING AA" are not safely initials after a family name, but "King AA" and "KING A.A." are.
    if start < len(words) and not _INITIALS.fullmatch(words[0]) and ("." in words[-1] or not name.isupper()):
        return " ".join(words[start:]), " ".join(words[:start])
    start = max(len(words) - 1, 0)
    while start > 1 and words[start - 1] in _PARTICLES:
        start -= 1
    return " ".join(words[:start]), " ".join(words[start:])


def reading_order(printed: str) -> str:
    """The name with "King, Ada" turned round."""
    if printed.count(",") != 1 or _SUFFIX.search(printed):
        return printed
    return " ".join(filter(None, split_name(printed)))


@lru_cache(1 << 17)
def name_key(printed: str) -> str:
    """Folded words with the family name last, and each initial a word of its own."""
    if _PLAIN_NAME.fullmatch(printed):
        return printed.replace(".", "").replace("-", " ").lower()
    given, family = split_name(_APOSTROPHES.sub("", printed))
    if not printed.isupper():
        given = _RUN_OF_INITIALS.sub(lambda initials: " ".join(initials[0]), given)
    # As a last given name, "Jr." tells a son from his father and still fits the name without it.
    suffix = _SUFFIX.search(printed)
    return fold(f"{given} {suffix[0] if suffix and given else ''} {family}")


def names_fit(one: str, other: str) -> bool:
    """Whether nothing speaks against two printed names being one person's."""
    return one == other or likeness(name_key(one), name_key(other)) > Likeness.DIFFERENT


def likeness(one_key: str, other_key: str) -> Likeness:
    one, other = one_key.split(), other_key.split()
    if sorted(one) == sorted(other) or "".join(one) == "".join(other):
        return Likeness.EQUAL
    if not one or not other or _script(one_key) != _script(other_key):
        return Likeness.UNKNOWN
    if _has_family_and_given_name(one, other) or _has_family_and_given_name(other, one):
        return Likeness.COMPATIBLE
    return Likeness.DIFFERENT


def _script(key: str) -> int:
    # Unicode's blocks are a good enough guide: Greek, Cyrillic and the rest each have their own.
    return 0 if _LATIN.search(key) else min(ord(key[0]) >> 8, 0x30)


def _has_family_and_given_name(name: list[str], other: list[str]) -> bool:
    *given, family = name
    # The family name may stand anywhere in the other: first, last, or as half of a double name.
    for place, word in enumerate(other):
        if spelled_alike(family, word) or family == "".join(other[place : place + 2]):
            rest = other[:place] + other[place + 1 :]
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
