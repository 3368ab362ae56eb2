"""What is known of a person besides the name: co-authors, affiliations, venues and words, each by its rarity."""

import math
from collections import Counter
from functools import cached_property, lru_cache
from itertools import repeat
from typing import Self

from msgspec import Struct

from kg.model.records import Contributor, PackedOrganization, Record, unpack_organization
from kg.values.common_names import family_frequency, is_east_asian
from kg.values.stems import singular
from kg.values.text import fold

_AUTHORS_SEEN = 30
_ABSTRACT_LETTERS = 1200
# A small collection says little about rarity, so it is padded with this many works that have none of its terms.
_PADDING = 200
_PLAIN_WORDS = """
about after also among and approach are based been between both but can conference data department does during each for
from has have how however international into its journal method more new not only other our over paper present
proceedings results show some study such symposium than that the their then there these they this through two under
university use used using via was well were what when where which while will with within without workshop
"""
_STOP_WORDS = frozenset(_PLAIN_WORDS.split())


class Rarities(Struct, dict=True, eq=False):
    """How many works of a sample of the collection have each term."""

    works: int = 0
    counts: dict[str, int] = {}

    def __add__(self, other: "Rarities") -> "Rarities":
        return Rarities(self.works + other.works, Counter(self.counts) + Counter(other.counts))

    @cached_property
    def focus(self) -> float:
        """How likely a word of one work's venue is to be in another's. A narrow field has fewer people to confuse."""
        counts = [count for term, count in self.counts.items() if term[0] == "@"]
        return sum(count * (count - 1) for count in counts) / max(sum(counts), 1) / (self.works + _PADDING)

    @cached_property
    def _by_term(self) -> dict[str, float]:
        """From near 0 for a term that every work has, towards 1 for one that none has."""
        scale = math.log(self.works + _PADDING)
        return {term: 1 - math.log(count + 1) / scale for term, count in self.counts.items()}

    def weigh(self, terms: set[str]) -> dict[str, float]:
        """Each term by its rarity, scaled to a vector of length 1."""
        if not terms:
            return {}
        ordered = sorted(terms)
        weights = list(map(self._by_term.get, ordered, repeat(1.0)))
        length = math.hypot(*weights)
        return {term: weight / length for term, weight in zip(ordered, weights, strict=True)}


def rarities(records: list[Record]) -> Rarities:
    counts: Counter[str] = Counter()
    for record in records:
        places = {term for person in record.authors[:_AUTHORS_SEEN] for term in affiliation_terms(person)}
        counts.update(_venue_terms(_venue_title(record)) | _word_terms(record.title, record.abstract) | places)
    return Rarities(len(records), counts)


def _word_terms(title: str, abstract: str) -> set[str]:
    return _stems(f"{title} {abstract[:_ABSTRACT_LETTERS]}")


@lru_cache(1 << 8)
def _word_weights(title: str, abstract: str, rarity: Rarities) -> dict[str, float]:
    """A work with a thousand authors is wanted in block after block."""
    return rarity.weigh(_word_terms(title, abstract))


def _venue_title(record: Record) -> str:
    return record.container.title if record.container else ""


def affiliation_terms(person: Contributor) -> set[str]:
    return _place_terms(person.organizations, person.affiliations)


@lru_cache(1 << 10)
def _place_terms(organizations: tuple[PackedOrganization, ...], addresses: tuple[str, ...]) -> set[str]:
    names = [unpack_organization(each).name for each in organizations]
    return {f"#{stem}" for stem in _stems(" ".join([*names, *addresses]))}


def coauthors_of(name_key: str, authors: str) -> set[str]:
    """`authors` are the name keys of a work's authors, separated by bars."""
    return set(map(_coauthor_term, authors.split("|"))) - {_coauthor_term(name_key), ""}


@lru_cache(1 << 16)
def _coauthor_term(name_key: str) -> str:
    """An initial and a family name, except where so many share those that the whole name is needed."""
    given, _, family = name_key.rpartition(" ")
    return f"{given.replace(' ', '') if is_east_asian(family) else given[:1]} {family}".strip()


@lru_cache(1 << 16)
def coauthor_rarity(term: str) -> float:
    """1 for a rare name, and down to a fifth for one like "Y. Wang"."""
    given, _, family = term.rpartition(" ")
    commonness = math.log10(1 + family_frequency(family)) / 3
    return 1 - commonness * (0.8 if len(given) <= 2 else 0.5 if len(given) <= 4 else 0.25)


@lru_cache(1 << 12)
def _venue_terms(title: str) -> set[str]:
    return {f"@{stem}" for stem in _stems(title, shortest=2) if not stem[0].isdigit()}


@lru_cache(1 << 12)
def _venue_weights(title: str, rarity: Rarities) -> dict[str, float]:
    return rarity.weigh(_venue_terms(title))


def _stems(text: str, shortest: int = 3) -> set[str]:
    """Cutting a word short is a crude stemmer, but it works in any language."""
    return {singular(word)[:6] for word in set(fold(text).split()) - _STOP_WORDS if len(word) >= shortest}


class TermVector:
    """The sum of the vectors of a person's works, each of which has length 1."""

    __slots__ = ("square", "weights")

    def __init__(self, weights: dict[str, float]) -> None:
        self.weights = weights.copy()  # `add` changes these, and the caller's may be cached.
        self.square = 1.0 if weights else 0.0

    def dot(self, other: Self) -> float:
        ours, theirs = self.weights, other.weights
        # Unlike `sum`, this gives the same in any order, and so in every process.
        return math.fsum([ours[term] * theirs[term] for term in ours.keys() & theirs.keys()])

    def cosine(self, other: Self) -> float:
        return self.dot(other) / math.sqrt(self.square * other.square) if self.square and other.square else 0.0

    def add(self, other: Self) -> None:
        ours, products = self.weights, []
        for term, weight in other.weights.items():
            if term in ours:
                products.append(ours[term] * weight)
                ours[term] += weight
            else:
                ours[term] = weight
        self.square += other.square + 2 * math.fsum(products)


class Traits:
    """What takes the whole record to know: of one mention, and of a person once other mentions' have been added."""

    __slots__ = ("affiliations", "first_year", "last_year", "venues", "words")

    def __init__(self, record: Record, person: Contributor, rarity: Rarities) -> None:
        self.affiliations = TermVector(rarity.weigh(affiliation_terms(person)))
        self.venues = TermVector(_venue_weights(_venue_title(record), rarity))
        self.words = TermVector(_word_weights(record.title, record.abstract, rarity))
        self.first_year = int(record.date[:4] or 9999)
        self.last_year = int(record.date[:4] or 0)

    def add(self, other: Self) -> None:
        self.affiliations.add(other.affiliations)
        self.venues.add(other.venues)
        self.words.add(other.words)
        self.first_year, self.last_year = min(self.first_year, other.first_year), max(self.last_year, other.last_year)
