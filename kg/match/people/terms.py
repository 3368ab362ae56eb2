"""The words of works, venues and addresses as vectors, in which a word counts as much as it is rare.

Rarity comes from a fixed table and not from the collection. So two works are as alike in any build, and the words of a
search, which all of its results share, show that those results belong to one field.
"""

import math
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cache, lru_cache
from itertools import repeat
from pathlib import Path
from typing import Self

from kg.values.stems import singular
from kg.values.text import fold

RARITIES_FILE = Path(__file__).with_name("rarities.tsv")  # written by benchmarks/people/count_terms.py
Weights = dict[str, float]


class Vocabulary(StrEnum):
    """Where a term stands. "Institute" is common in an address and rare in a title."""

    WORDS = "words"
    VENUES = "venues"
    PLACES = "places"
    FAMILY_NAMES = "family names"
    GIVEN_NAMES = "given names"


@cache
def rarities(vocabulary: Vocabulary) -> Weights:
    """From 0 for the commonest terms to nearly 1. A term that is not listed has 1."""
    rows = (line.split("\t") for line in RARITIES_FILE.read_text(encoding="utf-8").splitlines()[1:])
    return {term: float(rarity) for kind, rarity, terms in rows if kind == vocabulary for term in terms.split()}


def stems(text: str) -> set[str]:
    return set(map(_stem, fold(text).split())) - {""}


@lru_cache(1 << 16)
def _stem(word: str) -> str:
    """Cutting a word short is a crude stemmer, but it works in any language. Years and ordinals have no stem."""
    is_telling = len(word) > 2 and not (word[0].isdigit() and len(word) < 5)
    return singular(word)[:6] if is_telling else ""


def weigh(terms: Iterable[str], vocabulary: Vocabulary) -> Weights:
    """Each term by its rarity, scaled to a vector of length 1."""
    ordered = sorted(terms)
    return unit(dict(zip(ordered, map(rarities(vocabulary).get, ordered, repeat(1.0)), strict=True)))


def unit(weights: Mapping[str, float]) -> Weights:
    length = math.hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items() if weight}


class TermVector:
    """The sum of the vectors of a person's works, each of which has length 1."""

    __slots__ = ("_is_shared", "square", "weights")

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._is_shared = True  # The caller's weights may be cached, so `add` copies them before it changes any.
        self.square = 1.0 if weights else 0.0

    def dot(self, other: Self) -> float:
        ours, theirs = self.weights, other.weights
        # Unlike `sum`, this gives the same in any order, and so in every process.
        return math.fsum([ours[term] * theirs[term] for term in ours.keys() & theirs.keys()])

    def cosine(self, other: Self) -> float:
        return self.dot(other) / math.sqrt(self.square * other.square) if self.square and other.square else 0.0

    def add(self, other: Self) -> None:
        self.square += other.square + 2 * self.dot(other)
        if self._is_shared:
            self.weights, self._is_shared = self.weights.copy(), False
        ours, theirs = self.weights, other.weights
        ours |= theirs | {term: ours[term] + theirs[term] for term in ours.keys() & theirs.keys()}
