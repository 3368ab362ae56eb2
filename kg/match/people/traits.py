"""What is known of a person besides the name and the co-authors: affiliations, venues, words and field."""

from functools import lru_cache
from typing import Self

from kg.match.people.fields import Field
from kg.match.people.terms import TermVector, Vocabulary, Weights, stems, weigh
from kg.model.records import Contributor, PackedOrganization, Record, unpack_organization

_ABSTRACT_LETTERS = 1200
_FIELDS_KEPT = 6  # A person keeps few fields, because each is compared with each field of another person.


def word_terms(title: str, abstract: str) -> set[str]:
    return stems(f"{title} {abstract[:_ABSTRACT_LETTERS]}")


def place_terms(organizations: tuple[PackedOrganization, ...], addresses: tuple[str, ...]) -> set[str]:
    return stems(" ".join([*(unpack_organization(each).name for each in organizations), *addresses]))


@lru_cache(1 << 12)
def _word_weights(title: str, abstract: str) -> Weights:
    """A work is wanted again in the block of each of its authors."""
    return weigh(word_terms(title, abstract), Vocabulary.WORDS)


@lru_cache(1 << 10)
def _place_weights(organizations: tuple[PackedOrganization, ...], addresses: tuple[str, ...]) -> Weights:
    return weigh(place_terms(organizations, addresses), Vocabulary.PLACES)


@lru_cache(1 << 12)
def _venue_weights(title: str) -> Weights:
    return weigh(stems(title), Vocabulary.VENUES)


class Traits:
    """What the whole record tells of one mention. Adding those of further mentions gives the traits of a person."""

    __slots__ = ("affiliations", "fields", "venues", "words")

    def __init__(self, record: Record, person: Contributor, field: Field) -> None:
        self.affiliations = TermVector(_place_weights(person.organizations, person.affiliations))
        self.venues = TermVector(_venue_weights(record.container.title if record.container else ""))
        self.words = TermVector(_word_weights(record.title, record.abstract))
        self.fields = [field]

    def add(self, other: Self) -> None:
        self.affiliations.add(other.affiliations)
        self.venues.add(other.venues)
        self.words.add(other.words)
        room = _FIELDS_KEPT - len(self.fields)
        added = [field for field in other.fields if all(field.works != own.works for own in self.fields)]
        self.fields = self.fields + added[:room]
