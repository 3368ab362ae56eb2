"""What two names that can be one person's say about whether they are."""

import math
import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import east_asian_width

from kg.match.people.terms import Vocabulary, rarities
from kg.values.common_names import family_frequency, given_frequency, is_east_asian
from kg.values.likeness import Likeness, is_halved, is_latin, likeness, without_particles, without_umlauts

_UNCOMMON = 0.1  # on the scale on which the commonest family name has 1
_UNKNOWN = 0.3  # on that scale, about where Ivanov stands
_INITIAL_AGREES, _NAME_AGREES, _MOST_AGREEMENT = 1.0, 1.5, 2.0


class NameEvidence(NamedTuple):
    equal_or_compatible: float
    full_and_common: float  # how common the family name is among authors, if both show a whole given name
    family_name_in_census: float
    both_names_in_census: float
    common_east_asian_given_name: float
    only_an_initial: float
    initial_and_common: float  # how common it is among authors, if one shows only an initial
    initial_against_name: float
    further_names_agree: float
    further_name_on_one_side: float
    short_form: float
    rearranged: float


@lru_cache(1 << 14)
def name_evidence(one_key: str, other_key: str) -> NameEvidence:
    """Only what both names show can count, so "A. Quill" against "Ada Quill" is as common as "A. Quill"."""
    alike = Likeness.EQUAL if one_key == other_key else likeness(one_key, other_key)
    (first, *further), (other_first, *other_further), family = _aligned(one_key, other_key, alike)
    is_full = len(first) > 1 and len(other_first) > 1
    shown_given = max(first, other_first, key=_popularity) if is_full else ""
    among_authors, in_census = _commonness(family, Vocabulary.FAMILY_NAMES), math.log10(1 + family_frequency(family))
    return NameEvidence(
        equal_or_compatible=1,
        full_and_common=among_authors if is_full else 0,
        family_name_in_census=in_census,
        both_names_in_census=in_census * math.log10(1 + given_frequency(shown_given)),
        common_east_asian_given_name=is_east_asian(family) * _commonness(shown_given, Vocabulary.GIVEN_NAMES),
        only_an_initial=not is_full,
        initial_and_common=0 if is_full else among_authors,
        initial_against_name=not is_full and max(len(first), len(other_first)) > 1,
        further_names_agree=_agreement(further, other_further),
        further_name_on_one_side=len(further) != len(other_further),
        short_form=is_full and first != other_first and without_umlauts(first) != without_umlauts(other_first),
        rearranged=alike in (Likeness.HALVED, Likeness.SWAPPED),
    )


def may_be_a_crowd(name: NameEvidence) -> bool:
    """Whether many teams with this name suggest namesakes. With a rare name they suggest one busy author."""
    return name.full_and_common > _UNCOMMON


def _aligned(one_key: str, other_key: str, alike: Likeness) -> tuple[list[str], list[str], str]:
    """The given names of each, and the family name that both show. Of two readings, the commoner name is taken."""
    if one_key == other_key:  # Nearly every name in a build is weighed against itself, so that must be quick.
        given = _given_names(words := _words(one_key))
        return given, given, words[-1]
    short, long = sorted((_words(one_key), _words(other_key)), key=lambda words: (len(words), words))
    if alike is Likeness.HALVED:
        short, long = (short, long[:-1]) if is_halved(short, long) else (long, short[:-1])
    elif alike is Likeness.SWAPPED:
        short = long = max(short, long, key=lambda words: _popularity_as_family(words[-1]))
    elif alike is Likeness.EQUAL:
        short = long
    family = max(short[-1], long[-1], key=_popularity_as_family)
    ours, theirs = _given_names(short), _given_names(long)
    if is_east_asian(family) and len(ours) == 1 and len(theirs) == 2 and len(theirs[0]) == 1:
        ours = _as_syllables(ours[0], theirs[1][0])
    return ours, theirs, family


def _words(name_key: str) -> list[str]:
    """Chinese is written with no space, and with the family name as the first character."""
    is_unspaced = " " not in name_key and east_asian_width(name_key[0]) == "W"
    return [name_key[1:], name_key[0]] if is_unspaced else name_key.split()


def _given_names(words: list[str]) -> list[str]:
    """A name of one word gets one empty given name."""
    return without_particles(words[:-1] or [""], words[-1])


def _as_syllables(given: str, second_initial: str) -> list[str]:
    """Parts "Xiaoming" at the M of "X. M.". The G of "Jing" starts no syllable."""
    parts = re.fullmatch(f"(..+?)({re.escape(second_initial)}h?[aeiou].*)", given)
    return list(parts.groups()) if parts else [given]


def _agreement(ours: list[str], theirs: list[str]) -> float:
    """How much of their further given names the two have in common."""
    if not ours or not theirs:
        return 0
    fewer, more = sorted((ours, theirs), key=len)
    partners = ((word, next((each for each in more if each[0] == word[0]), "")) for word in fewer)
    shown = [min(len(word), len(partner)) for word, partner in partners if partner]
    return min(sum(_NAME_AGREES if letters > 1 else _INITIAL_AGREES for letters in shown), _MOST_AGREEMENT)


def _popularity(given: str) -> tuple[float, str]:
    return given_frequency(given), given


def _popularity_as_family(family: str) -> tuple[float, float]:
    return _commonness(family, Vocabulary.FAMILY_NAMES), family_frequency(family)


def _commonness(name: str, vocabulary: Vocabulary) -> float:
    """The table has only names in Latin letters, so one in another script is not rare for being absent."""
    return 1 - rarities(vocabulary).get(name, 1) if is_latin(name) or not name else _UNKNOWN
