"""Joins the spellings of cited authors and cited sources, which a graph holds only as text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from kg.match.venues.abbreviations import is_short_for, name_words
from kg.match.venues.listed import find_journal
from kg.match.venues.titles import initials
from kg.report.collection import Row
from kg.values.citations.authors import author_and_key
from kg.values.names import name_key

Words = tuple[str, ...]
Spellings = dict[Words, Counter[str]]  # how often each spelling of a name is cited


class Cited(NamedTuple):
    name: str
    citations: int


def cited_authors(rows: Iterable[Row]) -> list[Cited]:
    """An author has the commonest spelling, so that many a "Wang Y" is not credited to the one Yan Wang."""
    names: Spellings = defaultdict(Counter)
    for row in rows:
        # A person's name is in reading order, and that in a reference has the family name first.
        key = name_key(row["name"]) if row["author"] else author_and_key(row["name"])[1]
        names[tuple((key or row["name"]).split())][row["name"]] += row["citationsHere"]
    for short, full in _abbreviations(names, lambda words: initials(words[:-1]) + " " + words[-1], _has_initials_of):
        names[full].update(names.pop(short))
    return _ranked(Cited(_commonest(spellings), spellings.total()) for spellings in names.values())


def cited_sources(rows: Iterable[Row]) -> list[Cited]:
    """A source has its name in the list of journals, or else the commonest of its fullest spellings."""
    totals: Counter[str] = Counter()
    unlisted: Spellings = defaultdict(Counter)
    for row in rows:
        if journal := find_journal(row["name"]):
            totals[journal.name] += row["citationsHere"]
        else:
            unlisted[name_words(row["name"]) or (row["name"],)][row["name"]] += row["citationsHere"]
    fullest = dict(_abbreviations(unlisted, initials, is_short_for))
    for words, spellings in unlisted.items():
        totals[_commonest(unlisted[fullest.get(words, words)])] += spellings.total()
    return _ranked(map(Cited._make, totals.items()))


def _abbreviations(
    names: Iterable[Words], outline: Callable[[Words], str], shortens: Callable[[Words, Words], bool]
) -> list[tuple[Words, Words]]:
    """Each name that shortens just one full name, with that name. Only names with the same outline are compared."""
    blocks = defaultdict(list)
    for words in names:
        if len(words) > 1:
            blocks[outline(words)].append(words)
    pairs = []
    for block in (block for block in blocks.values() if len(block) > 1):
        block.sort(key=lambda words: sum(map(len, words)))
        fuller = {short: [full for full in block[at:] if shortens(short, full)] for at, short in enumerate(block, 1)}
        for short, candidates in fuller.items():
            if len(fullest := [full for full in candidates if not fuller[full]]) == 1:
                pairs.append((short, fullest[0]))
    return pairs


def _has_initials_of(short: Words, full: Words) -> bool:
    return all(word in (other, other[0]) for word, other in zip(short, full, strict=True))


def _commonest(spellings: Counter[str]) -> str:
    return max(spellings, key=spellings.__getitem__)


def _ranked(cited: Iterable[Cited]) -> list[Cited]:
    return sorted(cited, key=lambda each: (-each.citations, each.name))
