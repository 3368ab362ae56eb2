"""What can speak for or against taking some words for a name of the registry. A set of clues is a sum of these bits.

A clue's words are what `kg explain` says of it. Its weight is in `weights.json`, under the same words.
"""

import json
import math
from functools import cache, lru_cache
from pathlib import Path

WEIGHTS_PATH = Path(__file__).with_name("weights.json")
WORDINGS: dict[int, str] = {}
_SHOWN_WEIGHT = 0.5  # A clue that weighs less is left out of the evidence.


def _clue(wording: str) -> int:
    WORDINGS[bit := 1 << len(WORDINGS)] = wording
    return bit


ALWAYS = _clue("")

# The name
USUAL_NAME = _clue("its usual name")
OTHER_NAME = _clue("another of its names")
SHORTENED = _clue("the main words of its name")
ACRONYM = _clue("its acronym")
SHORT_ACRONYM = _clue("only two or three letters")
NOT_IN_CAPITALS = _clue("not in capitals")
ONE_WORD = _clue("only one word")
IN_CAPITALS = _clue("in capitals")
TWO_WORDS = _clue("only two words")
MANY_WORDS = _clue("four words or more")
RARE_WORD = _clue("a rare word")
COMMON_WORDS = _clue("only common words")
COMMONEST_WORDS = _clue("only the commonest words")
VAGUE = _clue("no word that tells it from others")
IN_OTHER_NAMES = _clue("a part of many names")
REORDERED = _clue("the words in another order")
RESPELLED = _clue("a word with another ending, or translated")
IS_A_PLACE = _clue("also the name of a place")
NAMES_A_UNIT = _clue("worded as a department")
NAMES_A_LABORATORY = _clue("worded as a laboratory or centre")
NAMES_A_HOSPITAL = _clue("worded as a hospital")
NAMES_A_UNIVERSITY = _clue("worded as a university")

# How it stands in the address
WHOLE_PART = _clue("it stands by itself")
AFTER_UNIT = _clue("it follows one of its units")
AFTER_SMALL_WORD = _clue("it follows a word such as 'of'")
AFTER_COMMON_WORD = _clue("it follows a word that is common in names")
AFTER_RARE_WORD = _clue("it follows a word that may be a name")
BEFORE_AND = _clue("another name may be joined to it")
BEFORE_SMALL_WORD = _clue("the name goes on with a word such as 'of'")
BEFORE_COMMON_WORD = _clue("a word that is common in names follows")
BEFORE_RARE_WORD = _clue("a word that may be a name follows")
BEFORE_UNIT = _clue("one of its units follows")
BEFORE_PLACE = _clue("a place follows")
BEFORE_LEGAL_FORM = _clue("a legal form follows")
CUT_FROM_ANOTHER_KIND = _clue("the words around it name another body")
ACROSS_COMMAS = _clue("the name runs over a comma")
WITH_PLACE = _clue("the name is completed by a place in the address")
ITS_SCHOOL = _clue("a school bears its name")
WORD_TOO_MANY = _clue("a word too many")
WORD_MISSING = _clue("a word missing")
IN_A_STREET = _clue("it stands in a street's or building's name")
BODY_FOLLOWS = _clue("a larger body may follow it")
NAMED_TWICE = _clue("the address names it twice")

# The organisation
OBSCURE = _clue("the registry says little of it")
KNOWN = _clue("it is well known")
PROMINENT = _clue("it is very well known")
HAS_ITEM = _clue("Wikidata has it")
CLOSED = _clue("it has closed or merged")
EDUCATION = _clue("it is a place of education")
COMPANY = _clue("it is a company")
FACILITY = _clue("it is a laboratory or facility")
GOVERNMENT = _clue("it is a government's body")
HAS_PARENT = _clue("it is a part of another")

# The place
SAME_TOWN = _clue("the town fits")
SAME_REGION = _clue("the region fits")
SAME_COUNTRY = _clue("the country fits")
LIKELY_COUNTRY = _clue("the place is in its country")
OTHER_TOWN = _clue("its seat is in another town")
OTHER_REGION = _clue("its seat is in another region")
UNLIKELY_COUNTRY = _clue("a place in another country")
NO_PLACE = _clue("no place to check it by")

# The other organisations that the address may name
IN_LONGER_NAME = _clue("a longer name fits too")
IN_NAME_OF_A_UNIT = _clue("it completes the name of a unit")
SCHOOL_OF_ANOTHER = _clue("it is a school of a university that is named")
IN_NAME_WITH_PLACE = _clue("the name of a local body fits too")
OVERLAPS_ANOTHER = _clue("some of the words belong to another name")
HAS_NAMESAKE = _clue("another has that name")
NAMESAKE_IS_NEARER = _clue("a namesake fits the place better")
NAMESAKE_FITS_BETTER = _clue("a namesake fits the wording better")
NAMESAKE_IS_BETTER_KNOWN = _clue("a namesake is better known")
BEST_OF_NAMESAKES = _clue("it fits best of its namesakes")
PARENT_NAMED = _clue("its parent is named too")
PART_NAMED = _clue("one of its parts is named too")
UNIVERSITY_NAMED = _clue("a university is named beside it")
UNIT_BESIDE_UNIVERSITY = _clue("it may be a unit of a university that is named")
ACRONYM_BESIDE_RELATIVE = _clue("the acronym stands beside a related body")
ONLY_NAME = _clue("no other organisation is named")

# Clues that others give together. Their weights only correct the sum of those, so they are no evidence to show.
_SHOWN = sum(WORDINGS) - ALWAYS
WELL_KNOWN_ACRONYM = _clue("a well-known acronym in its country")
ACRONYM_IN_ITS_TOWN = _clue("the acronym is known in that town")
ACRONYM_WITHOUT_COUNTRY = _clue("a little-known acronym with no country")
SPREAD_OUT = _clue("it is large enough to be in several towns")
PLAIN_UNIVERSITY = _clue("the exact name of a known university")
MAYBE_ANOTHER_UNIVERSITY = _clue("the words around it may make it another university")
INEXACT_AND_ELSEWHERE = _clue("neither the wording nor the place quite fits")
TRANSLATED = _clue("it may be a translation")
LONG_AND_INEXACT = _clue("most of a long name fits")
VAGUE_AND_ELSEWHERE = _clue("a vague name without its town")
CAMPUS = _clue("the campus in that town")

_BYTES = math.ceil(len(WORDINGS) / 8)
INEXACT = SHORTENED | ITS_SCHOOL | REORDERED | RESPELLED | WORD_MISSING | WORD_TOO_MANY
BEATEN = NAMESAKE_IS_NEARER | NAMESAKE_FITS_BETTER | NAMESAKE_IS_BETTER_KNOWN


@cache
def _weights() -> dict[int, float]:
    by_wording = json.loads(WEIGHTS_PATH.read_text())
    return {bit: by_wording[wording] for bit, wording in WORDINGS.items()}


@cache
def _byte_weights() -> list[list[float]]:
    """For each byte of a set of clues, the sum of the weights for each value that it can have."""
    weights, tables = list(_weights().values()), []
    for start in range(0, len(weights), 8):
        sums = [0.0]
        for weight in weights[start : start + 8]:
            sums += [total + weight for total in sums]
        tables.append(sums)
    return tables


@lru_cache(1 << 16)
def chance(clues: int) -> float:
    """How likely it is that the address means the organisation, from 0 to 1."""
    total = sum([sums[byte] for sums, byte in zip(_byte_weights(), clues.to_bytes(_BYTES, "little"), strict=True)])
    return 1 / (1 + math.exp(-total))


@lru_cache(1 << 12)
def in_words(clues: int) -> str:
    """What kind of name it is, and then the weightiest clues for and against."""
    kind = clues & (USUAL_NAME | OTHER_NAME | SHORTENED | ACRONYM)
    others = clues & _SHOWN & ~(kind | SAME_TOWN | SAME_REGION | SAME_COUNTRY | LIKELY_COUNTRY)
    weighed = sorted([(-abs(weight), weight, bit) for bit, weight in _weights().items() if others & bit])
    in_favour = [WORDINGS[bit] for bit in (SAME_TOWN, SAME_REGION, SAME_COUNTRY, LIKELY_COUNTRY) if clues & bit]
    in_favour += [WORDINGS[bit] for _, weight, bit in weighed if weight >= _SHOWN_WEIGHT]
    against = [WORDINGS[bit] for _, weight, bit in weighed if weight <= -_SHOWN_WEIGHT]
    said = ", ".join([f"ROR has this as {WORDINGS[kind]}", *in_favour])
    return f"{said}; against: {', '.join(against)}" if against else said
