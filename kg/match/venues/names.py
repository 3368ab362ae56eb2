"""Whether two names can be one venue's."""

import re
from functools import lru_cache

from rapidfuzz import fuzz

from kg.match.venues.abbreviations import abbreviates, name_words, words_fit
from kg.match.venues.titles import initials, main_title
from kg.values.words import venue_words

_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# What sets off a subtitle, the name in another language, or the meeting that Embase adds
_SUBTITLE = re.compile(r"[:=–—]| [-/] |\. ?(?=Conference\b)")
# "ACM SIGMOD Record" is "SIGMOD Record", but "BMC Cancer" is not "Cancer".
_SOCIETY = re.compile(r"^[A-Z/]{3,} (?=[A-Z]{3,} [A-Z][a-z]|Trans)")
_RESPELT = 85  # how alike, of 100, two spellings of one title are


@lru_cache(1 << 14)
def could_be_one_venue(one: str, other: str) -> bool:
    """A loose test, which also holds where one name has a subtitle, is an acronym, or is missing."""
    short, long = sorted((venue_words(one), venue_words(other)), key=len)
    if not short or (len(short[0]) > 2 and short[0] in initials(long)):
        return True
    # "Nature Physics" is another journal than "Nature": a subtitle is set off by punctuation.
    if len(short) == 1 < len(long) and short[0] == long[0] and (one + other).replace(" ", "").isalpha():
        return False
    rest = iter(long)
    return all(any(words_fit(word, full) for full in rest) for word in short)


@lru_cache(1 << 14)
def could_be_one_journal(one: str, other: str) -> bool:
    """A stricter test, in which a name inside another does not fit: "Cancer" is not "British Journal of Cancer"."""
    names = [_SOCIETY.sub("", _REMARK.sub("", name).strip()) for name in (one, other)]
    return not all(map(venue_words, names)) or any(
        abbreviates(name, part) or venue_words(name) == (initials(venue_words(part)),)
        for name, longer in (names, names[::-1])
        for part in (longer, *_SUBTITLE.split(longer))
    )


@lru_cache(1 << 14)
def are_related(one: str, other: str) -> bool:
    """Whether two titles with one ISSN look like forms of one name. Titles in two scripts may be."""
    short, long = sorted((name_words(main_title(one)), name_words(main_title(other))), key=len)
    if not short or short[0].isascii() != long[0].isascii():
        return True
    if len(short) == 1 and short[0] in initials(long):
        return True
    # "GCB Bioenergy" is "Global Change Biology Bioenergy".
    acronyms = [word for word in short if len(word) > 2 and word in initials(long)]
    shared = sum(word in acronyms or any(words_fit(word, each) for each in long) for word in short)
    return 3 * shared >= 2 * len(short) or fuzz.ratio("".join(short), "".join(long)) >= _RESPELT
