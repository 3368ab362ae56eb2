"""How far two lists of authors agree. A list is name keys separated by bars, as `Summary.authors` has it."""

import math
import re
from functools import lru_cache
from itertools import product, starmap

from kg.values.common_names import family_commonness
from kg.values.likeness import Likeness, likeness, spelled_alike
from kg.values.names import family_of

# A study group that a database wrote as if it were a person. The pattern is for Python and DuckDB alike.
GROUP_NAME = r"\b(group|investigators|consortium|committee|collaborat[a-z]+|trialists|network|team|study|anonymous)\b"
_GROUP_NAME = re.compile(GROUP_NAME)
_SHORTEST_TELLING_NAME = 4
RARE = 0.5  # the rarity of a family name that 30 people in 100,000 have


def shared_authors(one: str, other: str) -> float | None:
    """The share of the shorter list that the longer one has too, or None if a list names nobody.

    A group stands for its writers, so it says nothing against them.
    """
    lists = _names(one), _names(other)
    return _share(*lists) or _share(*([name for name in names if not _GROUP_NAME.search(name)] for names in lists))


def have_one_first_author(one: str, other: str) -> bool:
    ours, theirs = one.partition("|")[0], other.partition("|")[0]
    return bool(ours and theirs and likeness(ours, theirs))


def have_similar_names(one: str, other: str) -> bool:
    """Whether lists with no name in common may be one list, of which a copy is garbled.

    A rare family name may be misspelled or run into the next word. Given names may be taken for family names,
    which makes "Han, J." into "Jiawei, H.".
    """
    ours, theirs = ([name.split() for name in _names(authors)] for authors in (one, other))
    return all(map(_are_swapped, ours[:2], theirs[:2])) or any(starmap(_may_be_garbled, product(ours, theirs)))


def _are_swapped(one: list[str], other: list[str]) -> bool:
    return len(one) > 1 < len(other) and one[0][0] == other[-1][0] != one[-1][0] == other[0][0]


def _may_be_garbled(one: list[str], other: list[str]) -> bool:
    """Either the initials or the family name may be garbled, but not both: "A. Martin" is not "R. Martinelli"."""
    (*given, family), (*other_given, rival) = one, other
    have_other_initials = given and other_given and given[0][0] != other_given[0][0]
    if have_other_initials and family != rival:
        return False
    is_telling = min(len(family), len(rival)) >= _SHORTEST_TELLING_NAME and max(_rarity(family), _rarity(rival)) >= RARE
    return is_telling and (family in rival or rival in family or spelled_alike(family, rival))


def family_names(authors: str) -> set[str]:
    return {family_of(name) for name in _names(authors)}


def rarity_of_shared_names(one: str, other: str) -> float:
    """Each family name that both lists have counts 1 if it is rare, and next to nothing if it is as common as Wang."""
    lists = _names(one), _names(other)
    return min(math.fsum(map(_rarity, family_names("|".join(_found_in(*order))))) for order in (lists, lists[::-1]))


def _share(one: list[str], other: list[str]) -> float | None:
    short, long = sorted((one, other), key=lambda names: (len(names), names))
    return len(_found_in(short, long)) / len(short) if short else None


def _found_in(names: list[str], rivals: list[str]) -> list[str]:
    return [
        name for name in names if name in rivals or any(likeness(name, each) >= Likeness.COMPATIBLE for each in rivals)
    ]


def _names(authors: str) -> list[str]:
    return [name for name in authors.split("|") if name]


@lru_cache(1 << 14)
def _rarity(family: str) -> float:
    return 1 - family_commonness(family)
