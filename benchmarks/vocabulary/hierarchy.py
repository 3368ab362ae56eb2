"""One broader concept for each concept: from the review, or else from its name, Wikidata's edges or its description."""

import re
from collections.abc import Iterator

from reference import Concept
from review import Row, Verdict

from kg.concepts import labels
from kg.concepts.generic import FUNCTION_WORDS
from kg.concepts.terms import term_of, words_of

# A description that is no more than "species of insect" or "chemical compound" says what kind of thing it describes.
_KIND = re.compile(r"(?:an? )?(?:(?:species|genus|family|class|type|kind|form|branch|subfield) of |human )?(.+)", re.I)


class Hierarchy:
    def __init__(self, concepts: dict[str, Concept], review: dict[str, Row]) -> None:
        self.broader: dict[str, str] = {}
        self._review = review
        usable = [key for key in concepts if key not in review or review[key].verdict != Verdict.NEVER]
        self.keys = {concepts[key].name: key for key in usable}
        self._reviewed = {
            term_of(name): key
            for key, row in review.items()
            for name in (*(other for other in row.other_names if " " in other), row.name)
            if row.verdict.trusts_the_name
        }
        for key, row in review.items():
            if row.broader and not (row.broader in self.keys and self.add(key, self.keys[row.broader])):
                raise SystemExit(f"'{row.broader}' cannot be above '{row.name}': it is no concept, or makes a cycle.")

    def add(self, key: str, parent: str) -> bool:
        """Refuses an edge that would close a cycle."""
        if key in (parent, *self.above(parent)):
            return False
        self.broader[key] = parent
        return True

    def above(self, key: str) -> Iterator[str]:
        """From the nearest to the top."""
        while key := self.broader.get(key, ""):
            yield key

    def disciplines(self, key: str) -> int:
        """Those that the review gives the concept, or else the nearest concept above it that has some."""
        given = (self._review[each].fields for each in (key, *self.above(key)) if each in self._review)
        return next(filter(None, given), 0)

    def infer(self, concept: Concept, superclasses: list[str], field: str, guessed: int) -> None:
        """Takes the first parent that the evidence gives.

        `field` names the concept that a phrase's topics fall under, and `guessed` is the disciplines of its words.
        A topic's keywords often come from other fields, so the field is the parent only where the two agree.
        """
        field_key = self.keys.get(field, "")
        of_field = self.disciplines(field_key)
        safe = (key for key in superclasses if key in self._review and self._review[key].verdict == Verdict.ANYWHERE)
        nearest_first = sorted(safe, key=lambda key: -len([*self.above(key)]))
        fallback = field_key if of_field & guessed else None
        for parent in (self._head(concept, of_field), *nearest_first, self._kind(concept), fallback):
            if parent and self.add(concept.key, parent):
                return

    def _head(self, concept: Concept, own: int) -> str | None:
        """A "graph neural network" is a "neural network", but the "history of physics" is no "physics"."""
        name, qualifier = labels.split(concept.name)
        words = words_of(name)
        if qualifier or FUNCTION_WORDS.intersection(words):
            return None
        endings = (" ".join(words[start:]) for start in range(1, len(words)))
        return next((key for key in map(self._reviewed.get, endings) if key and self._holds(key, own)), None)

    def _holds(self, key: str, own: int) -> bool:
        """Whether the concept's name has its sense in these disciplines."""
        verdict = self._review[key].verdict
        return verdict == Verdict.ANYWHERE or (verdict == Verdict.FIELDS and bool(self.disciplines(key) & own))

    def _kind(self, concept: Concept) -> str | None:
        kind = _KIND.fullmatch(concept.description)
        key = self._reviewed.get(term_of(kind[1])) if kind else None
        return key if kind and key and (kind[1] != concept.description or self._holds(key, 0)) else None
