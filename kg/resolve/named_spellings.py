"""Finds the spellings that the names in decisions stand for."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import accumulate, chain, starmap
from typing import NamedTuple

from kg.model.corrections import Setting, SpelledKind, SpellingCorrection, ThingName, Verdict
from kg.model.problems import quoted
from kg.resolve.context import Linking
from kg.resolve.schema import WANTED, Spelling, Wanted
from kg.resolve.spellings import SPELLING_COLUMNS
from kg.values.text import fold

IsKnown = Callable[[str], bool]  # whether an IRI is a thing's although no spelling means it, as a registry's may be


class Side(NamedTuple):
    spellings: list[Spelling]
    iri: str = ""  # of the thing, if the side names a whole thing and not just some of its spellings

    @property
    def iris(self) -> set[str]:
        return {self.iri} if self.iri else {spelling.iri for spelling in self.spellings}


class NamedSpellings:
    """All spellings of the things that the decisions of one kind name. The query has the columns of `Spelling`.

    A decision that names nothing is reported as unused.
    """

    def __init__(self, linking: Linking, kind: SpelledKind, select: str, is_known: IsKnown = lambda _: False) -> None:
        self._unused, self._is_known = linking.corrections.unused, is_known
        self._pairs = [each for each in linking.corrections.spellings if each.one.kind is kind]
        self._settings = [each for each in linking.corrections.thing_settings if each.thing.kind is kind]
        names = [name for each in self._pairs for name in (each.one, each.other)]
        names += [each.thing for each in self._settings]
        self.all = _load(names, linking, select) if names else []

    def pairs(self, verdict: Verdict) -> list[tuple[SpellingCorrection, Side, Side]]:
        """Each decision with this verdict, with the spellings that its two names stand for now."""
        index, found = _Index(self.all, self._is_known), []
        for correction in self._pairs:
            if correction.verdict is verdict:
                heeds_case = correction.one.text.lower() == correction.other.text.lower()
                one, other = index.find(correction.one, heeds_case), index.find(correction.other, heeds_case)
                if one and other:
                    found.append((correction, one, other))
                else:
                    self._report(correction.number, correction.other if one else correction.one)
        return found

    def settings(self, fields: Callable[[str], bool]) -> Iterator[tuple[Setting[ThingName], Side]]:
        """Each setting whose field passes the test, with the spellings that its name stands for now."""
        index = _Index(self.all, lambda _: False)
        for setting in self._settings:
            if fields(setting.field):
                if side := index.find(setting.thing):
                    yield setting, side
                else:
                    self._report(setting.number, setting.thing)

    def _report(self, number: int, name: ThingName) -> None:
        self._unused[number] = f"{quoted(name.text)} names no {name.kind.noun}"


class _Index:
    def __init__(self, spellings: list[Spelling], is_known: IsKnown) -> None:
        self._is_known = is_known
        self._by_iri: dict[str, list[Spelling]] = defaultdict(list)
        self._by_identifier: dict[str, list[Spelling]] = defaultdict(list)
        self._by_text: dict[str, list[Spelling]] = defaultdict(list)
        for spelling in spellings:
            self._by_iri[spelling.iri].append(spelling)
            self._by_text[spelling.text.lower()].append(spelling)
            for identifier in spelling.identifiers.split():
                self._by_identifier[identifier].append(spelling)

    def find(self, name: ThingName, heeds_case: bool = False) -> Side | None:
        for iri in name.identifiers:
            if iri in self._by_iri or self._is_known(iri):
                return Side(self._by_iri.get(iri, []), iri)
        spellings = (
            [each for each in self._by_text.get(name.text.lower(), ()) if not heeds_case or each.text == name.text]
            or [each for identifier in name.identifiers for each in self._by_identifier.get(identifier, ())]
            or self._spelled(name.earlier_spellings)
            or self._spelled(name.mended_spellings)
            or (self._labelled(name.text) if _is_an_organizations_label(name) else [])
        )
        return Side(spellings) if spellings else None

    def _spelled(self, texts: list[str]) -> list[Spelling]:
        return [each for text in texts for each in self._by_text.get(text.lower(), ())]

    def _labelled(self, label: str) -> list[Spelling]:
        """VOSviewer calls an organisation by its name without the place, or by a whole address. Only one may fit."""
        parts, address = label.split(","), fold(label)
        found = [each for part in parts for each in self._by_name.get(fold(part), ())]
        if len(parts) > 1:
            found = [each for each in found if all(fold(place) in address for place in each.text.split(",")[1:])]
        return found if len({each.iri for each in found}) == 1 else []

    @cached_property
    def _by_name(self) -> dict[str, list[Spelling]]:
        """A name may run on into its place: "Univ Calif Davis" is spelled "Univ Calif, Davis, United States"."""
        by_name = defaultdict(list)
        for spelling in chain(*self._by_text.values()):
            for name in accumulate(spelling.text.split(",")):
                by_name[fold(name)].append(spelling)
        return by_name


def _is_an_organizations_label(name: ThingName) -> bool:
    return name.is_label and name.kind is SpelledKind.ORGANIZATION


def _load(names: list[ThingName], linking: Linking, select: str) -> list[Spelling]:
    if any(map(_is_an_organizations_label, names)):
        return list(
            starmap(Spelling, linking.tables.rows(f"SELECT {SPELLING_COLUMNS} FROM ({select}) ORDER BY text, key"))
        )
    forms = {form for name in names for form in (name.text, *name.identifiers, *name.earlier_spellings)}
    forms.update(*[name.mended_spellings for name in names])
    linking.tables.fill(WANTED, map(Wanted, forms))
    rows = linking.tables.rows(f"""
        WITH given AS NOT MATERIALIZED ({select}), forms AS (
            SELECT iri, unnest(string_split(identifiers, ' ') || [iri, text]) AS form FROM given
        )
        SELECT {SPELLING_COLUMNS} FROM given
        WHERE iri IN (SELECT iri FROM forms WHERE lower(form) IN (SELECT lower(form) FROM wanted)) ORDER BY text, key
    """)
    return list(starmap(Spelling, rows))
