"""Joins the spellings of cited authors and cited sources, which a graph holds only as text."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from kg.match.cited.listed_sources import journals_meant
from kg.match.venues.abbreviations import is_short_for, name_words
from kg.match.venues.listed import find_journal
from kg.match.venues.titles import initials, lettered_title
from kg.report.collection import Row, is_few
from kg.values.citations.authors import author_and_key
from kg.values.common_names import family_frequency, is_east_asian
from kg.values.likeness import Likeness, likeness
from kg.values.names import name_key
from kg.values.text import fold

Words = tuple[str, ...]
Spellings = dict[Words, Counter[str]]  # how often each spelling of a name is cited

_COMMON_FAMILY_NAME = 20  # in 100,000 people
_LEAST_SHARE_NAMED_PLAINLY = 0.2  # One stray reference must not decide what a hundred abbreviations mean.
# Where a reference has no source, the kind of document or the state that it is in stands in that place.
_KIND_OF_DOCUMENT = re.compile(
    r"(?:(?:unpub(?:lished)?|ph ?d|doctoral|master ?s?|m ?s|m ?sc|tech(?:nical)?|working) )*"
    r"(?:thesis|dissertation|rep(?:ort)?|paper|preprint|manuscript|unpub(?:lished)?)"
    r"|(?:personal )?communication|in press|url|available(?: online| at| from)?"
)
_THESIS_AT = "THESIS "  # Web of Science goes on with the university.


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
    for short, full in _abbreviations(names, _initial_and_family, _shortens_given_names):
        # "Ding LY" is a rival for "Ding L", but is hardly ever the same person.
        if len(short) >= len(full):
            names[full].update(names.pop(short))
    for short, full in _abbreviations(names, _initial_and_family, _drops_middle_names):
        names[full].update(names.pop(short))
    return _ranked(Cited(_commonest(spellings), spellings.total()) for spellings in names.values())


def cited_sources(rows: Iterable[Row]) -> list[Cited]:
    """A source has its name in the list of journals, or else the commonest of its fullest spellings."""
    listed: Spellings = defaultdict(Counter)  # the titles under which each journal is cited
    unsure = []
    for row in filter(_names_a_source, rows):
        if journal := find_journal(row["name"]):
            listed[_journal_key(journal.name)][journal.name] += row["citationsHere"]
        else:
            unsure.append(row)
    named_plainly = Counter({key: titles.total() for key, titles in listed.items()})
    unlisted: Spellings = defaultdict(Counter)
    for row in unsure:
        if title := _likely_journal(row, named_plainly):
            listed[_journal_key(title)][title] += row["citationsHere"]
        else:
            unlisted[name_words(row["name"]) or (row["name"],)][row["name"]] += row["citationsHere"]
    totals: Counter[str] = Counter()
    for titles in listed.values():
        totals[_common_title(titles)] += titles.total()
    fullest = dict(_abbreviations(unlisted, initials, is_short_for))
    for words, spellings in unlisted.items():
        totals[_commonest(unlisted[fullest.get(words, words)])] += spellings.total()
    return _ranked(map(Cited._make, totals.items()))


def _names_a_source(row: Row) -> bool:
    """A journal may be called "Communication" or "Thesis Eleven", but then references give its volumes."""
    if not is_few(row["withVolume"], row["citationsHere"]):
        return True
    is_thesis = row["name"].startswith(_THESIS_AT) and not find_journal(row["name"])
    return not (is_thesis or _KIND_OF_DOCUMENT.fullmatch(fold(row["name"])))


def _journal_key(title: str) -> Words:
    """The list has a row for each subtitle that a section such as "Physical Review B" has had. They are one journal."""
    return name_words(section) if (section := lettered_title(title)) else (title,)


def _common_title(titles: Collection[str]) -> str:
    """What the titles of one journal have in common."""
    shortest = min(titles, key=lambda title: (len(title), title))
    return lettered_title(shortest) if len(titles) > 1 else shortest


def _likely_journal(row: Row, named_plainly: Counter[Words]) -> str | None:
    """Of several journals that a spelling may mean, it means the only one that other references name beyond doubt."""
    # Without volumes it is a book, such as "SOCIAL NETWORK ANAL", whose title may start like a journal's.
    if is_few(row["withVolume"], row["citationsHere"]):
        return None
    meant = defaultdict(list)
    for title in journals_meant(row["name"]):
        meant[_journal_key(title)].append(title)
    if len(meant) == 1:
        return _common_title(*meant.values())
    if len(cited := [key for key in meant if named_plainly[key]]) != 1:
        return None
    is_well_cited = named_plainly[cited[0]] >= row["citationsHere"] * _LEAST_SHARE_NAMED_PLAINLY
    return _common_title(meant[cited[0]]) if is_well_cited else None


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


def _initial_and_family(name: Words) -> str:
    return f"{name[0][0]} {name[-1]}"


def _shortens_given_names(short: Words, full: Words) -> bool:
    """An East Asian given name may have an initial for each syllable: "Zhang JS" is Jiansong Zhang."""
    return (len(short) == len(full) or is_east_asian(full[-1])) and _names_fit(short, full)


def _drops_middle_names(short: Words, full: Words) -> bool:
    """With a common family name, one given name says too little: "Smith J" is seldom "Smith JA"."""
    is_common = is_east_asian(full[-1]) or family_frequency(full[-1]) >= _COMMON_FAMILY_NAME
    return len(short) < len(full) and (len(short) > 2 or not is_common) and _names_fit(short, full)


def _names_fit(one: Words, other: Words) -> bool:
    return likeness(" ".join(one), " ".join(other)) >= Likeness.SHORTENED


def _commonest(spellings: Counter[str]) -> str:
    return max(spellings, key=spellings.__getitem__)


def _ranked(cited: Iterable[Cited]) -> list[Cited]:
    return sorted(cited, key=lambda each: (-each.citations, each.name))
