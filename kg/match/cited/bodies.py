"""Whether the first authors of two references are one corporate body."""

from functools import lru_cache

from kg.values.words import SMALL_WORDS

_FEWEST_WORDS = 3


def are_one_body(one_key: str, other_key: str) -> bool:
    """True for "World Health Organization" beside "WHO" or, as if it were a person, "Organization W.H."."""
    return one_key in _short_forms(other_key) or other_key in _short_forms(one_key)


@lru_cache(1 << 14)
def _short_forms(name_key: str) -> tuple[str, ...]:
    """A reference puts the family name first and a name key puts it last, so the key ends with a body's first word."""
    *later, first = name_key.split(" ")
    words = [first, *(word for word in later if word not in SMALL_WORDS)]
    if len(words) < _FEWEST_WORDS or any(len(word) == 1 for word in later):
        return ()
    initials = [word[0] for word in words]
    return "".join(initials), " ".join([*initials[:-1], words[-1]])
