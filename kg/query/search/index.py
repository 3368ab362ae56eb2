"""Finds things by a typed text: by its words, as a person's name, as an organisation's other name, or as a citation."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache

from kg.query.search import people
from kg.query.search.fitting import Entry, Fit, Hit, Standing, fit_of_words, plain_spellings
from kg.query.search.kinds import KIND_NAMES, WORKS_AS_CITED
from kg.query.search.organisations import registered_as
from kg.query.search.table import Table
from kg.values.names import name_key
from kg.values.text import clean

_MOST_WORDS = 100  # Any more would narrow nothing down.
_NEAR_LABELS = 200
_BETWEEN_AUTHORS = re.compile(r"\b(?:et al|and)\b")


class Index:
    def __init__(self, table_of: Callable[[str], Table]) -> None:
        """A kind's table is made when it is first searched, so looking up an author does not index every reference."""
        self._table = cache(table_of)

    def find(self, text: str, kinds: Collection[str] = (), *, as_spelt: bool = False) -> list[Hit]:
        """The things that fit, the best first. With `as_spelt`, only those whose label has every typed word."""
        text = clean(text)
        search = self._with_words if as_spelt else self._in_any_form
        kinds = kinds or KIND_NAMES
        hits = [hit for kind in kinds for hit in search(text, kind)]
        if "work" in kinds and not as_spelt and not any(map(_explains_text, hits)):
            hits += self._works_cited_as(text)
        # A thing that was found in several ways counts by its best fit, and by its greatest closeness.
        best: dict[str, Hit] = {}
        for hit in sorted(hits, key=lambda hit: (-hit.fit, -hit.closeness, hit.standing)):
            if hit.closeness > best.setdefault(hit.iri, hit).closeness:
                best[hit.iri] = best[hit.iri]._replace(closeness=hit.closeness)
        return sorted(best.values(), key=Hit.order)

    def did_you_mean(self, text: str, kinds: Collection[str] = ()) -> str:
        """The label that the text would find but for a slip or two, if there is one."""
        from rapidfuzz import fuzz

        if not (words := _typed_words(text)[0]):
            return ""
        near = []
        for table in map(self._table, kinds or KIND_NAMES):
            choices = (" OR ".join([f'"{word}"*', *(f'"{each}"' for each in table.near_words(word))]) for word in words)
            for entry, plain in table.matching(f"plain : (({') AND ('.join(choices)}))", _NEAR_LABELS):
                if entry.standing != Standing.ALIAS:
                    near.append((fuzz.token_sort_ratio(" ".join(words), plain), entry.works, entry.label))
        return max(near)[-1] if near else ""

    def _with_words(self, text: str, kind: str) -> list[Hit]:
        hits = []
        for words in filter(None, _typed_words(text)):
            beginnings = " AND ".join(f'"{word}"*' for word in dict.fromkeys(words))
            for entry, plain in self._table(kind).matching(f"plain : ({beginnings})"):
                fitting = fit_of_words(words, plain, kind == "person")
                if fitting and (entry.standing != Standing.ALIAS or fitting[0] is Fit.ALL_WORDS):
                    hits.append(_hit(entry, *fitting))
        return hits

    def _in_any_form(self, text: str, kind: str) -> list[Hit]:
        hits = self._with_words(text, kind)
        match kind:
            case "person" if (name := people.untitled(text)) != text:
                return [*hits, *self._in_any_form(name, kind)]
            case "person" if people.is_name(text):
                return self._people_in_any_form(text, hits)
            case "organisation":
                registered = (entry for iri in registered_as(text) for entry, _ in self._table(kind).with_iri(iri))
                return [*hits, *(_hit(entry, Fit.OTHER_FORM, 1) for entry in registered)]
        return hits

    def _people_named(self, text: str) -> Iterator[Hit]:
        """Those whose names a build could take for this one, such as "Guy Blelloch" for "Blelloch GE"."""
        if " " in (key := name_key(text)):
            match = f'context : "{people.family_name(key)}" AND plain : "{key[0]}"*'
            for entry, _ in self._table("person").matching(match):
                if closeness := people.closeness_of_names(key, theirs := name_key(entry.spelling)):
                    yield _hit(entry, people.fit_of_names(key, theirs), closeness)

    def _people_in_any_form(self, text: str, with_words: list[Hit]) -> list[Hit]:
        hits = [*with_words, *self._people_named(text)]
        for reading in people.initials_apart(text):
            hits += self._people_guessed(reading)
        if not any(hit.fit >= Fit.OTHER_FORM for hit in hits):
            hits += self._people_guessed(people.family_first(text))
        shorter = (hit for reading in people.without_a_word(text) for hit in self._people_named(reading))
        return hits or [hit._replace(fit=Fit.LOOSE) for hit in shorter]

    def _people_guessed(self, reading: str) -> list[Hit]:
        """A guess at how to read a name is borne out only by a person who has every one of its words or initials."""
        return [hit if hit.closeness == 1 else hit._replace(fit=Fit.LOOSE) for hit in self._people_named(reading)]

    def _works_cited_as(self, text: str) -> Iterator[Hit]:
        """Those that have the words between their title, their authors and their year."""
        for typed in _typed_words(text):
            if words := _BETWEEN_AUTHORS.sub("", " ".join(typed)).split():
                # A letter or two would begin some word of most works, so they must be whole words here.
                match = " AND ".join(f'"{word}"' + "*" * (len(word) > 2) for word in words)
                for entry, plain in self._table(WORKS_AS_CITED).matching(match):
                    title = plain.split()
                    yield _hit(entry, Fit.LOOSE, sum(word in title for word in words) / max(len(title), len(words)))


def _explains_text(hit: Hit) -> bool:
    """Whether the hit shows that the text is a title or a name, and so no mixture of authors, year and title."""
    return hit.kind == "work" or (hit.kind != "cited" and hit.fit >= Fit.WHOLE_WORDS)


def _hit(entry: Entry, fit: Fit, closeness: float) -> Hit:
    return Hit(entry.iri, entry.kind, entry.label, entry.spelling, entry.standing, entry.works, fit, closeness)


def _typed_words(text: str) -> list[list[str]]:
    """The words of each of its plain spellings."""
    return [plain.split()[:_MOST_WORDS] for plain in plain_spellings(text)]
