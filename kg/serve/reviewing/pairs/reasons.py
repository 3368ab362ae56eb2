"""A build's evidence on a pair, sorted into what speaks for and against its being one thing."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from kg.match.works.weights import WEIGHTS

# The candidates file has a pair's evidence as one cell, for people to read. It is taken apart here only to lay it out.
# Its clauses have these forms:
#   weight -1.5: name -3.7, co-authors +0.6 (B Sample); but one is an erratum
#   the town fits, the country fits; against: only two words
_WEIGHED = re.compile(r"weight ([+-]\d+\.\d): ")
_WEIGHED_FACT = re.compile(r"(.+?) ([+-]\d+\.\d)( \(.*?\))?(?:, |$)")
_OBJECTION = re.compile("^but |^against: |, but ")
# These facts are mere headings. They have one wording if they weigh for the pair, and one if against it.
_HEADINGS = {
    "but not all of them": ("not all of the authors are the same",) * 2,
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


@dataclass
class Reasons:
    in_favour: list[Reason] = field(default_factory=list)  # the weightiest first
    against: list[Reason] = field(default_factory=list)
    weight: float | None = None
    start: Reason | None = None  # Two works' titles set the odds to start from, which even equal ones leave below 0.


def reasons_of(evidence: str) -> Reasons:
    reasons = Reasons()
    for clause in evidence.split("; "):
        if weighed := _WEIGHED.match(clause):
            reasons.weight = float(weighed[1])
            _add_weighed_facts(_WEIGHED_FACT.findall(clause[weighed.end() :]), reasons)
        else:
            in_favour, *against = _OBJECTION.split(clause)
            reasons.in_favour += [Reason(in_favour)] if in_favour else []
            reasons.against[:0] = map(Reason, against)
    return reasons


def _add_weighed_facts(facts: list[tuple[str, str, str]], reasons: Reasons) -> None:
    if facts and facts[0][0] in WEIGHTS:
        titles, weight, _ = facts.pop(0)
        reasons.start = Reason(titles, float(weight))
    for words, weight, names in sorted(facts, key=lambda fact: -abs(float(fact[1]))):
        is_against = float(weight) < 0
        reason = Reason((_HEADINGS[words][is_against] if words in _HEADINGS else words) + names, float(weight))
        (reasons.against if is_against else reasons.in_favour).append(reason)
