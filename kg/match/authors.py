"""How far two lists of authors agree. A list is name keys separated by bars, as `Summary.authors` has it."""

import math
import re
from functools import lru_cache
from itertools import product

from kg.values.common_names import family_frequency
from kg.values.likeness import Likeness, likeness, spelled_alike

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

    A rare family name may be misspelled or run into the next word. The first author's given name may be taken for the
    family name, which makes "Han, J." into "Jiawei, H.".
    """
    ours, theirs = (names[0].split() for names in (_names(one), _names(other)))
    if len(ours) > 1 < len(theirs) and ours[0][0] == theirs[-1][0] != ours[-1][0] == theirs[0][0]:
        return True
    return any(
        family in rival or rival in family or spelled_alike(family, rival)
        for family, rival in product(family_names(one), family_names(other))
        if min(len(family), len(rival)) >= _SHORTEST_TELLING_NAME and max(_rarity(family), _rarity(rival)) >= RARE
    )


def family_names(authors: str) -> set[str]:
    return {name.rpartition(" ")[2] for name in _names(authors)}


def rarity_of_shared_names(one: str, other: str) -> float:
    """Each family name that both lists have counts 1 if it is rare, and next to nothing if it is as common as Wang."""
    return math.fsum(map(_rarity, family_names(one) & family_names(other)))


def _share(one: list[str], other: list[str]) -> float | None:
    short, long = sorted((one, other), key=lambda names: (len(names), names))
    if not short:
        return None
    shared = sum(name in long or any(likeness(name, rival) >= Likeness.COMPATIBLE for rival in long) for name in short)
    return shared / len(short)


def _names(authors: str) -> list[str]:
    return [name for name in authors.split("|") if name]


@lru_cache(1 << 14)
def _rarity(family: str) -> float:
    return 1 - math.log10(1 + family_frequency(family)) / 3
