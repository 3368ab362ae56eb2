"""Decides from Wikidata's answers which item a thing is, and follows concepts up their classes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kg.services.wikidata import questions
from kg.services.wikidata.asking import Asker
from kg.services.wikidata.questions import Facts, Question
from kg.services.wikidata.things import Identifiers
from kg.values.identifiers import wikidata


@dataclass
class Matches:
    linked: dict[str, str] = field(default_factory=dict)
    ambiguous: dict[str, list[str]] = field(default_factory=dict)
    unmatched: set[str] = field(default_factory=set)


def match(things: dict[str, Identifiers], question: Question, askers: Sequence[Asker]) -> Matches:
    """A thing is linked when all its keys, at all these endpoints, lead to one item."""
    keys = {key for thing in things.values() for key in thing.keys}
    answers = [asker.ask(question, keys) for asker in askers]
    matches = Matches()
    for name, thing in sorted(things.items()):
        if not all(key in answered for answered in answers for key in thing.keys):
            continue
        facts = [fact for answered in answers for key in thing.keys for fact in answered[key]]
        found = items(facts, "item")
        if len(found) > 1:
            matches.ambiguous[name] = found
        # The only item with some label may well be a song or a firm, so it must also be a class.
        elif found and (question is not questions.LABEL or items(facts, "class")):
            matches.linked[name] = found[0]
        else:
            matches.unmatched.add(name)
    return matches


def describe(concepts: set[str], asker: Asker) -> dict[str, Facts]:
    """The facts of these concepts, of the items that they redirect to, and of every class above them."""
    described: dict[str, Facts] = {}
    seen, level = set(concepts), concepts
    while level:
        answers = asker.ask(questions.CONCEPT, level)
        described |= answers
        level = {item for facts in answers.values() for item in items(facts, "redirect", "broader")} - seen
        seen |= level
    return described


def items(facts: Facts, *kinds: str) -> list[str]:
    """The values that are items. Properties have labels too, and a class may be "unknown value"."""
    return sorted({wikidata(value) for kind, value in facts if kind in kinds} - {""})
