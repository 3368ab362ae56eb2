"""English words without their endings. Every function takes a word in lower case."""

import re
from functools import lru_cache

_PLURAL = re.compile(r"(?<=..[^aeiou])ies$|(?<=ss|sh|ch|.x)es$|(?<=..[^isu])(?<!ic)s$")
# The endings that spelling alone cannot undo: "viruses", "tomatoes", "analyses"
_OTHER_PLURALS = (("ses", "s"), ("oes", "o"))
_GREEK_PLURAL = re.compile(r"(?<=[yeo]s)es$")
_DERIVED = re.compile(r"(?<=[a-z]{5})(?:ical|ics?|ing|al|y|e)$|(?<=ic)s$")


@lru_cache(1 << 16)
def singular(word: str) -> str:
    """The likeliest singular. Most words in -ics, -is and -us are no plurals, and so they stay."""
    return _PLURAL.sub(lambda ending: "y" * (ending[0] == "ies"), word) if word.endswith("s") else word


def possible_singulars(plural: str) -> list[str]:
    """Every word that this may be the plural of. The caller can tell the real one by looking it up."""
    others = (plural.removesuffix(ending) + end for ending, end in _OTHER_PLURALS if plural.endswith(ending))
    found = dict.fromkeys((plural.removesuffix("s"), singular(plural), *others, _GREEK_PLURAL.sub("is", plural)))
    return [word for word in found if word != plural]


def root(word: str) -> str:
    """What a word shares with those that are derived from it: "biolog" for "biology" and "biological"."""
    return _DERIVED.sub("", singular(word))
