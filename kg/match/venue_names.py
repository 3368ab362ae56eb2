"""Whether two names can be one venue's."""

from functools import lru_cache

from kg.values.words import venue_words


def abbreviates(one: str, other: str) -> bool:
    """Word for word, as "J. Natl. Cancer Inst." does "Journal of the National Cancer Institute"."""
    ours, theirs = venue_words(one), venue_words(other)
    return len(ours) == len(theirs) > 0 and all(map(shortens, ours, theirs))


@lru_cache(1 << 14)
def could_be_one_venue(one: str, other: str) -> bool:
    """Also where one name has a subtitle, is an acronym, or is missing."""
    short, long = sorted((venue_words(one), venue_words(other)), key=len)
    if not short or (len(short[0]) > 2 and short[0] in "".join(word[0] for word in long)):
        return True
    # "Nature Physics" is another journal than "Nature": a subtitle is set off by punctuation.
    if len(short) == 1 < len(long) and short[0] == long[0] and (one + other).replace(" ", "").isalpha():
        return False
    rest = iter(long)
    return all(any(shortens(word, full) for full in rest) for word in short)


def shortens(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    letters = iter(long)
    return short[0] == long[0] and all(letter in letters for letter in short)
