"""Finds the spellings that the two sides of a decision stand for."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import starmap
from typing import NamedTuple

from kg.model.corrections import SpelledKind, SpellingCorrection, ThingName, Verdict
from kg.model.problems import quoted
from kg.resolve.context import Linking
from kg.resolve.schema import WANTED, Spelling, Wanted
from kg.resolve.spellings import SPELLING_COLUMNS

IsKnown = Callable[[str], bool]  # whether an IRI is a thing's although no spelling means it, as a registry's may be


class Side(NamedTuple):
    spellings: list[Spelling]
    iri: str = ""  # of the thing, if the side names a whole thing and not just some of its spellings


class NamedSpellings:
    """All spellings of the things that the decisions of one kind name. The query has the columns of `Spelling`."""

    def __init__(self, linking: Linking, kind: SpelledKind, select: str, is_known: IsKnown = lambda _: False) -> None:
        self._unused, self._is_known = linking.corrections.unused, is_known
        self._corrections = [each for each in linking.corrections.spellings if each.kind is kind]
        self.all = self._load(linking, select) if self._corrections else []

    def pairs(self, verdict: Verdict) -> Iterator[tuple[SpellingCorrection, Side, Side]]:
        """The decisions with this verdict, by what the spellings mean now. Those that name nothing are reported."""
        by_iri, by_identifier, by_text = defaultdict(list), defaultdict(list), defaultdict(list)
        for spelling in self.all:
            by_iri[spelling.iri].append(spelling)
            by_text[spelling.text.lower()].append(spelling)
            for identifier in spelling.identifiers.split():
                by_identifier[identifier].append(spelling)

        def find(name: ThingName) -> Side | None:
            for iri in name.identifiers:
                if iri in by_iri or self._is_known(iri):
                    return Side(by_iri.get(iri, []), iri)
            spellings = (
                by_text.get(name.text.lower())
                or [each for identifier in name.identifiers for each in by_identifier.get(identifier, ())]
                or [each for text in name.earlier_spellings for each in by_text.get(text.lower(), ())]
            )
            return Side(spellings) if spellings else None

        for correction in self._corrections:
            if correction.verdict is verdict:
                one, other = find(correction.one), find(correction.other)
                if one and other:
                    yield correction, one, other
                else:
                    name = correction.other if one else correction.one
                    self._unused[correction.number] = f"{quoted(name.text)} names no {correction.kind.noun}"

    def _load(self, linking: Linking, select: str) -> list[Spelling]:
        names = [name for each in self._corrections for name in (each.one, each.other)]
        forms = {form for name in names for form in (name.text, *name.identifiers, *name.earlier_spellings)}
        linking.tables.fill(WANTED, map(Wanted, forms))
        rows = linking.tables.rows(f"""
            WITH given AS NOT MATERIALIZED ({select}), forms AS (
                SELECT iri, unnest(string_split(identifiers, ' ') || [iri, text]) AS form FROM given
            )
            SELECT {SPELLING_COLUMNS} FROM given
            WHERE iri IN (SELECT iri FROM forms WHERE lower(form) IN (SELECT lower(form) FROM wanted))
            ORDER BY text, key
        """)
        return list(starmap(Spelling, rows))
