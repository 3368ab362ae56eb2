"""Whether a word, or a name, is an abbreviation of another."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz.distance import Prefix

from kg.registries.journals import whole_words
from kg.values.text import fold
from kg.values.words import venue_words

# Abbreviations leave out these articles and prepositions, as they do those that `venue_words` drops.
_MORE_SMALL_WORDS = "da das degli dei del della delle den die do dos el en fuer its le les los sur voor zur"
_LEFT_OUT = frozenset(_MORE_SMALL_WORDS.split())
_POSSESSIVE = re.compile(r"(?<=\w)['’](?=s\b)", re.I)
_ELIDED = re.compile(r"\b(?:d|l|dell)['’](?=\w)", re.I)
_CAPITALIZED_FOR = re.compile(r"(?:^|(\w+)\W+)(?:For|FOR)\b(\.?)")
_VOWELS = frozenset("aeiouy")
_SECTIONS = frozenset("abcdefgh")
_LEAST_MISSPELT = 6  # In a shorter word, one more letter makes another word.


@lru_cache(1 << 15)
def name_words(name: str) -> tuple[str, ...]:
    """The folded words of a name that its abbreviation keeps."""
    name = _ELIDED.sub("", _POSSESSIVE.sub("", name))
    words = venue_words(name)
    if _has_for_as_abbreviation(name):
        words = tuple(word for word in fold(name).split() if word == "for" or word in words)
    return tuple(word for word in words if word not in _LEFT_OUT) or words


def _has_for_as_abbreviation(name: str) -> bool:
    """In "Can J For Res" it is short for "Forest". The preposition has no stop, and follows a whole word."""
    found = _CAPITALIZED_FOR.search(name) if "For" in name or "FOR" in name else None
    return found is not None and (bool(found[2]) or fold(found[1] or "") not in whole_words())


def is_cut_from(short: str, full: str) -> bool:
    """An abbreviation is the start of a word, perhaps with some of its later consonants: "nat" or "natl"."""
    if len(short) >= len(full) or short[0] != full[0]:
        return False
    start = Prefix.similarity(short, full)
    later = iter(full[start:])
    has_vowel = not _VOWELS.isdisjoint(short[start:].removesuffix("y"))  # "wkly" has none
    return not has_vowel and not short[-1].isdigit() and all(letter in later for letter in short[start:])


def shortens(short: str, full: str) -> bool:
    """True for the same word too. A whole word is no abbreviation: "neuron" is not short for "neuronal"."""
    return short == full or (is_cut_from(short, full) and short not in whole_words())


def words_fit(one: str, other: str) -> bool:
    """Whether either shortens the other, or they differ by one more letter, as "behavior" and "behaviour" do."""
    short, long = (one, other) if len(one) <= len(other) else (other, one)
    if len(long) == len(short) + 1 >= _LEAST_MISSPELT and (start := Prefix.similarity(short, long)):
        return short[start:] == long[start + 1 :]
    return shortens(short, long)


def is_short_for(short: Sequence[str], full: Sequence[str]) -> bool:
    """Whether each word of one name is the other's word, or an abbreviation of it. The words are `name_words`."""
    return _are_alike_in_shape(short, full) and all(map(shortens, short, full))


def is_plainly_short_for(short: str, full: str) -> bool:
    """Whether a name is an abbreviation beyond doubt. "Cell Research" may be another journal than "Cellular Research",
    so a single cut word needs its stop, unless only its first letter is left and no hyphen follows, as in "E-Health".
    """
    ours, theirs = name_words(short), name_words(full)
    if len(ours) < 2 or not is_short_for(ours, theirs):
        return False
    cut = [word for word, other in zip(ours, theirs, strict=True) if word != other]
    written = short.lower()
    return len(cut) > 1 or any(f"{word}." in written or (len(word) == 1 and f"{word}-" not in written) for word in cut)


def abbreviates(one: str, other: str) -> bool:
    """Whether two names fit word for word, as "J. Natl. Cancer Inst." and "Journal of the National Cancer Institute"
    do. Either may be the shorter, and a word may be misspelt."""
    ours, theirs = name_words(one), name_words(other)
    return _are_alike_in_shape(ours, theirs) and all(map(words_fit, ours, theirs))


def _are_alike_in_shape(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    if len(ours) != len(theirs) or not ours:
        return False
    # "Physical Review A" is not short for "Physical Review Applied".
    return ours[-1] == theirs[-1] or _SECTIONS.isdisjoint((ours[-1], theirs[-1]))
