"""Articles and prepositions, and the words of a venue's name that are left without them."""

from functools import lru_cache

from kg.values.text import fold

SMALL_WORDS = frozenset(
    ["a", "an", "and", "de", "der", "des", "di", "du", "et", "for", "fur", "in", "la", "of", "on", "the", "to", "und"]
)


@lru_cache(1 << 15)
def venue_words(name: str) -> tuple[str, ...]:
    words = fold(name).split()
    # A final letter is a section: "Physical Review A".
    return tuple(
        [word for word in words[:-1] if word not in SMALL_WORDS] + [word for word in words[-1:] if word != "the"]
    )
