"""The concepts that bibkg comes with, as `benchmarks/vocabulary/pack.py` has prepared them.

A concept's key is its Wikidata id. A phrase is a concept that has no item here, and its key is made of its words.

`terms.tsv.gz` has each term with its senses, and each beginning of a phrase with none. They are grouped by their first
word, so that a build splits up only the groups that its texts need. `items.tsv.gz` has each concept, in the order of
the keys. `tags.tsv.gz` has the review's verdicts on the labels of OpenAlex's tags. `words.tsv.gz` has the words that
give away a discipline.
"""

from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from kg.concepts.word_cache import word_cache
from kg.model.namespaces import PHRASES, PREFIXES
from kg.packed_lists import cells_of_line, unpacked

TERMS_FILE, ITEMS_FILE, TAGS_FILE, WORDS_FILE = (
    Path(__file__).with_name(f"{name}.tsv.gz") for name in ("terms", "items", "tags", "words")
)
NO_DISCIPLINE = 1 << 20  # No record has this one, so a sense that needs it is never supported.
_NO_ENDINGS: dict[str, str] = {}


class Keyword(IntEnum):
    """What it counts for when a term is a whole keyword or heading of a record."""

    NO_HELP = 0
    ENOUGH = 1  # The record may then be of any discipline.
    NEEDED = 2  # The term is too ambiguous to count in a title.


class Sense(NamedTuple):
    key: str
    disciplines: int  # those to which the concept belongs
    needs: int  # a record must be of one of these disciplines to have this sense; any record can if it is 0
    keyword: int  # a `Keyword`


class Item(NamedTuple):
    key: str
    openalex: str  # the number of the concept that has the item's own name
    name: str
    other_names: str  # that OpenAlex gives it, rightly or not, with "|" between them
    description: str
    broader: str  # a key
    generic: str  # "1" if it is too general to say what a work is about


def iri_of(key: str) -> str:
    return (PREFIXES["wd"] if key.startswith("Q") else PHRASES) + key


@word_cache
def endings(word: str) -> dict[str, str]:
    """What may follow this first word of a term. A value is empty where the words are only the beginning of a term."""
    group = _term_groups().get(word)
    return _pairs(group, "\n") if group else _NO_ENDINGS


@lru_cache(1 << 16)
def is_term(words: str) -> bool:
    return bool(_written_senses(words))


@lru_cache(1 << 16)
def senses(term: str) -> tuple[Sense, ...]:
    written = (each.split(":") for each in _written_senses(term).split())
    return tuple(Sense(key, int(own), int(needs), int(keyword)) for key, own, needs, keyword in written)


@cache
def telling_words() -> dict[str, int]:
    """The disciplines in which each of these words is mostly used."""
    return {word: int(own) for word, own in _table(WORDS_FILE).items()}


def needs_of_tag(label: str, item_iri: str) -> int | None:
    """The disciplines in which a tag with this label has the right sense: 0 for all, and `None` if it is not reviewed.

    A verdict is about one item, so it does not hold for a tag that names another. A keyword names none.
    """
    key, _, needs = _tags().get(label, "").partition(":")
    return int(needs) if key and item_iri in ("", iri_of(key)) else None


def item(iri: str) -> Item | None:
    key = iri.rpartition("/")[2]
    if iri != iri_of(key):
        return None
    return Item(*cells) if (cells := cells_of_line(_item_lines(), key)) else None


def _written_senses(term: str) -> str:
    word, _, ending = term.partition(" ")
    return endings(word).get(ending, "")


@cache
def _term_groups() -> dict[str, str]:
    return _table(TERMS_FILE)


@cache
def _tags() -> dict[str, str]:
    return _table(TAGS_FILE)


@cache
def _item_lines() -> list[bytes]:
    return unpacked(ITEMS_FILE).split(b"\n")


def _table(path: Path) -> dict[str, str]:
    return _pairs(unpacked(path).decode(), "\t")


def _pairs(text: str, separator: str) -> dict[str, str]:
    cells = iter(text.split(separator))
    return dict(zip(cells, cells, strict=True))
