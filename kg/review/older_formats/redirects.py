"""The redirects of format version 2, which led an IRI wherever its records had gone. Version 1 has none."""

import string
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from kg.match.summary import SEPARATOR
from kg.model.iris import digest
from kg.resolve.schema import Redirect
from kg.resolve.spill.tables import Tables
from kg.review import schema
from kg.review.redirects.marks import MARK_COLUMNS, MarkedThings
from kg.review.redirects.same_thing import MarkedThing, is_minted, is_same_thing
from kg.review.schema import Mark
from kg.values.words import venue_words

_KNOWN_BY_THEIR_RECORDS = ("work", "person")  # as minted IRIs call them
_ALL_MARKS = "(FROM earlier_marks UNION ALL FROM marks)"


def true_redirects(tables: Tables, redirects: list[Redirect]) -> list[Redirect]:
    """Those that can be shown to lead to the same thing.

    That version did not note what a retired venue was called. Its IRI is a hash, though, which confirms a right guess.
    """
    kept = [each for each in redirects if _is_known_by_its_records(each.iri)]
    doubted = [each for each in redirects if not _is_known_by_its_records(each.iri)]
    tables.fill(schema.DOUBTED_REDIRECTS, doubted)
    things = MarkedThings(tables, _ALL_MARKS, "SELECT unnest([iri, target]) FROM doubted_redirects")
    marks = defaultdict(list)
    for row in tables.rows(f"""
        SELECT DISTINCT {MARK_COLUMNS} FROM {_ALL_MARKS} WHERE iri IN (SELECT target FROM doubted_redirects)
    """):
        marks[row[0]].append(Mark(*row))
    return kept + [each for each in doubted if _is_true(things[each.iri], things[each.target], marks[each.target])]


def _is_known_by_its_records(iri: str) -> bool:
    return is_minted(iri) and iri.split("/")[-2].endswith(_KNOWN_BY_THEIR_RECORDS)


def _is_true(old: MarkedThing, new: MarkedThing, marks: list[Mark]) -> bool:
    if not is_minted(old.iri):
        return new.has_iri_of(old)
    own_hash = old.iri.rpartition("/")[2]
    if any(own_hash in f"{mark.iri} {mark.iris}" for mark in marks) or is_same_thing(old, new, needs_a_name=True):
        return True
    guesses = (guess for mark in marks for guess in _guesses(mark))
    name = next((name for content, name in guesses if digest(content.encode()) == own_hash), "")
    return bool(name) and is_same_thing(MarkedThing(old.iri, names={name}), new, needs_a_name=True)


def _guesses(mark: Mark) -> Iterator[tuple[str, str]]:
    """What the thing's IRI was minted from if it had fewer identifiers, or a typo in its name. Each with that name."""
    facts = defaultdict(list)
    for fact in f"{mark.identifiers}{SEPARATOR}{mark.traits}".split(SEPARATOR):
        scheme, _, value = fact.partition(":")
        facts[scheme].append(value)
    if not mark.name:
        return
    yield from ((content, mark.name) for content in (*facts["issn"], mark.name.lower()))
    words = " ".join(venue_words(mark.name))
    for name in words, *_typos(words):
        yield from ((f"{name}|{country}", name) for country in {"", *facts["country"]})
        for isbn, title, volume in product({"", *facts["isbn"]}, facts["title"], {"", *facts["volume"]}):
            yield f"{isbn}|{title.removesuffix(words)}{name}|{volume}", name


def _typos(name: str) -> Iterator[str]:
    for at in range(len(name) - 1):
        yield name[:at] + name[at + 1 :]
        yield name[:at] + name[at + 1] + name[at] + name[at + 2 :]
        yield from (name[:at] + letter + name[at:] for letter in string.ascii_lowercase)
