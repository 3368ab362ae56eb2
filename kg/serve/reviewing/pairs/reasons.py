"""A build's evidence on a pair, sorted into what speaks for and against its being one thing."""

import math
import re
from typing import NamedTuple

# The files beside a graph keep evidence as one line, in one of these forms:
#   weight -1.5: name -3.7, co-authors +0.6 (B Sample); but one is an erratum
#   the town fits, the country fits; against: only two words
_WEIGHED = re.compile(r"weight ([+-]\d+\.\d): ")
_WEIGHED_FACT = re.compile(r"(.+?) ([+-]\d+\.\d)( \(.*?\))?(?:, |$)")
_OBJECTIONS = re.compile("[;,] but |; against: ")
# The evidence on people has only headings. These are their words if they weigh for the pair, and against it.
_HEADINGS = {
    "name": ("the names agree, and are rare enough", "the name is common, shortened or written in two ways"),
    "co-authors": ("they share co-authors", "they share few or no co-authors"),
    "field": ("they publish in related fields", "they publish in unrelated fields"),
    "affiliation": ("their affiliations are alike", "their affiliations are unlike"),
    "venue": ("they publish in like venues", "they publish in unlike venues"),
    "words": ("their titles and abstracts share rare words", "their titles and abstracts are unlike"),
    "number of works": ("they have few works", "each has many works"),
}


class Reason(NamedTuple):
    words: str
    weight: float | None = None


class Reasons(NamedTuple):
    in_favour: list[Reason]  # the weightiest first
    against: list[Reason]
    weight: float | None


def weight_of(evidence: str) -> float:
    """A merge that was not weighed, as one by a verdict, is beyond doubt."""
    return float(found[1]) if (found := _WEIGHED.match(evidence)) else math.inf


def reasons_of(evidence: str) -> Reasons:
    facts, *objections = _OBJECTIONS.split(evidence)
    against = [Reason(each) for each in objections]
    if not (weighed := _WEIGHED.match(facts)):
        return Reasons([Reason(facts)], against, None)
    in_favour: list[Reason] = []
    found = _WEIGHED_FACT.findall(facts[weighed.end() :])
    for words, weight, names in sorted(found, key=lambda fact: -abs(float(fact[1]))):
        is_against = float(weight) < 0
        reason = Reason((_HEADINGS[words][is_against] if words in _HEADINGS else words) + names, float(weight))
        (against if is_against else in_favour).append(reason)
    return Reasons(in_favour, against, float(weighed[1]))
