"""The things that many works share. Each is noted where a work points at it, and described once at the end."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from kg.model.iris import mint
from kg.model.records import (
    Funding,
    Organization,
    PackedOrganization,
    PackedSubject,
    unpack_subject,
)
from kg.resolve.organizations.lookup import Located, Organizations
from kg.resolve.organizations.schema import Grant
from kg.resolve.schema import Dependents
from kg.values.text import fold
from kg.write.turtle import as_term

Packed = TypeVar("Packed", PackedOrganization, PackedSubject)


class Mentioned(Struct, array_like=True):
    """Each description that was met, with the date of the newest record that gave it."""

    organizations: dict[PackedOrganization, str] = {}
    subjects: dict[PackedSubject, str] = {}
    funders: set[str] = set()
    places: set[str] = set()
    countries: set[str] = set()
    keywords: dict[str, int] = {}  # how often each spelling is used


class Things:
    """Gives the IRI of each thing and notes that it was met. A `date` says when the record that names it changed."""

    def __init__(self, base: str, organizations: Organizations) -> None:
        self.base = base
        self.organizations = organizations
        self.mentioned = Mentioned()
        self.registries: list[str] = []  # those that the graph has facts from, each with its release
        # A whole build has too many of these for `Mentioned`, so each task spills its own.
        self.grants: list[Grant] = []
        self.role_lists: list[Dependents] = []

    def organization(self, organization: Organization, date: str) -> str:
        _note(self.mentioned.organizations, [[packed := organization.pack()]], [date])
        return self.organizations.iri(packed, self.base)

    def institutions(self, places: Sequence[Located], dates: Iterable[str]) -> list[list[str]]:
        _note(self.mentioned.organizations, [place.organizations for place in places], dates)
        self.mentioned.countries.update(*[place.countries for place in places if place.countries])
        iri_of = self.organizations.iris.__getitem__
        return [[*map(iri_of, place.organizations)] for place in places]

    def subject_terms(self, packed: Sequence[Sequence[PackedSubject]], dates: Iterable[str]) -> list[list[str]]:
        _note(self.mentioned.subjects, packed, dates)
        return [[*map(_subject_term, some)] if some else [] for some in packed]

    def funder_and_grant(self, funding: Funding, date: str) -> list[str]:
        self.mentioned.funders.add(funder := self.organization(funding.funder, date))
        if not funding.number:
            return [funder]
        iri = mint(self.base, "grant", funder, funding.number)
        self.grants.append(Grant(funder=funder, iri=iri, number=funding.number))
        return [funder, iri]

    def place(self, name: str) -> str:
        self.mentioned.places.add(name)
        return mint(self.base, "place", fold(name) or name)

    def count_keywords(self, uses: Mapping[str, int]) -> None:
        counts = self.mentioned.keywords
        for spelling, count in uses.items():
            counts[spelling] = counts.get(spelling, 0) + count

    def absorb(self, other: Mentioned) -> None:
        _note(self.mentioned.organizations, zip(other.organizations), other.organizations.values())
        _note(self.mentioned.subjects, zip(other.subjects), other.subjects.values())
        self.mentioned.funders |= other.funders
        self.mentioned.places |= other.places
        self.mentioned.countries |= other.countries
        self.count_keywords(other.keywords)


def _note(newest: dict[Packed, str], named: Iterable[Iterable[Packed]], dates: Iterable[str]) -> None:
    for things, date in zip(named, dates, strict=False):
        for thing in things:
            if newest.setdefault(thing, date) < date:
                newest[thing] = date


@lru_cache(1 << 17)
def _subject_term(subject: PackedSubject) -> str:
    return as_term(unpack_subject(subject).iri)
