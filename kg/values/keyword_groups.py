"""Which spellings are one keyword: those that differ only in case, hyphens or a plural."""

import re
from collections import defaultdict
from collections.abc import Container, Mapping

from kg.values.scripts import on_the_line
from kg.values.stems import possible_singulars
from kg.values.text import TYPOGRAPHIC_DASHES

# "Non-linear" is both "nonlinear" and "non linear". The dashes in "1-2" and "CD4-" mean something, and so they stay.
_JOINT = re.compile(r"(?<=[^\W\d])[-\s]+(?=\w)|(?<=\w)[-\s]+(?=[^\W\d])")
_DASH = re.compile(f"[{TYPOGRAPHIC_DASHES}]")
_LAST_WORD = re.compile(r"[^\W\d_]+$")
_NOT_PLURAL = re.compile(r"(?:ss|us|is|ics|^news|^means|^species|^.?.s)$")
# The next two are facts of English that no spelling shows, so they are listed, as far as they are common as keywords.
# A word that is missing from the first keeps two keywords apart, and one missing from the second joins two.
# Most words in -ics name a field, and are no plural: "economics" is not "economic". These can be counted.
_PLURAL_IN_ICS = re.compile(
    r"(?:biotic|plastic|^topic|^metric|^characteristic|heuristic|ceramic|demic|^clinic|^fabric)s$"
)
# These have a meaning that their singular lacks.
_OTHER_THAN_THEIR_SINGULAR = {"aids", "arts", "goods", "humanities", "windows", "customs", "glasses", "sars", "mers"}
_LONGEST_ACRONYM = 4
_SHORT_WORD = re.compile(r"\b([A-Za-z][a-z]{1,2}?)s?\b")  # not in capitals, and without the ending of a plural


def keyword_key(spelling: str) -> str:
    """A key that is equal for spellings which differ only in case, hyphens or subscripts."""
    return _JOINT.sub("", _DASH.sub("-", on_the_line(spelling).casefold()))


def singular_keys(spelling: str, short_words: Container[str] = ()) -> list[str]:
    """The keys that the singular might have, if the last word can be an English plural.

    Web of Science writes keywords in capitals, where "RATS" looks like an acronym. It counts as a plural only if "rat"
    is among the `short_words`, which are known to be ordinary words.
    """
    if not spelling.endswith(("s", "S")) or not (last := _LAST_WORD.search(spelling)):
        return []
    word, key = last[0], keyword_key(spelling)
    if key in _OTHER_THAN_THEIR_SINGULAR:
        return []
    if len(word) > 2 and word[:-1].isupper() and word[-1] == "s":  # "GPUs"
        return [key[:-1]]
    is_short = len(word) <= _LONGEST_ACRONYM and word[:-1].lower() not in short_words
    if word.isupper() and (is_short or not spelling.isupper()):
        return []
    if _NOT_PLURAL.search(word.lower()) and not _PLURAL_IN_ICS.search(word.lower()):
        return []
    return possible_singulars(key)


def group_keywords(uses: Mapping[str, int]) -> dict[str, list[str]]:
    """Each keyword's spellings, commonest first, by its key. A plural joins a singular only if that is used too."""
    ranked = sorted(uses, key=lambda spelling: (-uses[spelling], spelling.isupper(), spelling))
    keys = list(map(keyword_key, ranked))
    commonest = dict(zip(reversed(keys), reversed(ranked), strict=True))
    short_words = set(map(str.lower, _SHORT_WORD.findall("\n".join(ranked))))
    singulars = {
        key: next((singular for singular in singular_keys(spelling, short_words) if singular in commonest), key)
        for key, spelling in commonest.items()
    }
    groups = defaultdict(list)
    for key, spelling in zip(keys, ranked, strict=True):
        # "Lenses" leads to "lens", which may itself have been taken for a plural.
        groups[singulars[singulars[key]]].append(spelling)
    return groups
