"""The things that many works share. Each is noted where a work points at it, and described once at the end."""

from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter
from typing import TypeVar

from msgspec import Struct

from kg.link.iris import mint, organization_iri
from kg.records import Funding, Organization, PackedOrganization, PackedSubject, unpack_organization, unpack_subject
from kg.values.text import fold
from kg.write.turtle import short_name

Packed = TypeVar("Packed", PackedOrganization, PackedSubject)


class Mentioned(Struct, array_like=True):
    """Each description that was met, with the date of the newest record that gave it."""

    organizations: dict[PackedOrganization, str] = {}
    subjects: dict[PackedSubject, str] = {}
    funding: set[Funding] = set()
    places: set[str] = set()


class Things:
    def __init__(self, base: str, rors: dict[str, str]) -> None:
        self.base = base
        self.rors = rors  # by OpenAlex id
        self.mentioned = Mentioned()
        self._by_record: list[tuple[str, list[PackedOrganization], list[PackedSubject]]] = []
        self.start("")

    def start(self, date: str) -> None:
        """What is noted from here on was said by a record of this date."""
        self._organizations: list[PackedOrganization] = []
        self._subjects: list[PackedSubject] = []
        self._by_record.append((date, self._organizations, self._subjects))

    def organization(self, organization: Organization) -> str:
        self._organizations.append(organization.pack())
        return organization_iri(organization, self.rors, self.base)

    def institutions(self, packed: tuple[PackedOrganization, ...]) -> list[str]:
        self._organizations += packed
        if all(iris := list(map(_ror, packed))):
            return iris
        return [organization_iri(unpack_organization(each), self.rors, self.base) for each in packed]

    def subject_terms(self, packed: tuple[PackedSubject, ...]) -> Iterator[str]:
        self._subjects += packed
        return map(_subject_term, packed)

    def mention_terms(self, packed: list[PackedSubject]) -> Iterator[str]:
        """The work only borrows these descriptions, so its date does not count for them."""
        for concept in packed:
            self.mentioned.subjects.setdefault(concept, "")
        return map(_subject_term, packed)

    def funder_and_grant(self, funding: Funding) -> list[str]:
        self.mentioned.funding.add(funding)
        funder = self.organization(funding.funder)
        return [funder, mint(self.base, "grant", funder, funding.number)] if funding.number else [funder]

    def place(self, name: str) -> str:
        self.mentioned.places.add(name)
        return mint(self.base, "place", fold(name) or name)

    def newest(self) -> Mentioned:
        noted = Mentioned()
        for date, organizations, subjects in sorted(self._by_record, key=itemgetter(0)):
            noted.organizations.update(dict.fromkeys(organizations, date))
            noted.subjects.update(dict.fromkeys(subjects, date))
        self.absorb(noted)
        return self.mentioned

    def absorb(self, other: Mentioned) -> None:
        _keep_newer(self.mentioned.organizations, other.organizations)
        _keep_newer(self.mentioned.subjects, other.subjects)
        self.mentioned.funding |= other.funding
        self.mentioned.places |= other.places


def _keep_newer(dates: dict[Packed, str], others: dict[Packed, str]) -> None:
    dates.update({thing: date for thing, date in others.items() if dates.get(thing, "") <= date} if dates else others)


@lru_cache(1 << 16)
def _ror(organization: PackedOrganization) -> str:
    return unpack_organization(organization).ror


@lru_cache(1 << 17)
def _subject_term(subject: PackedSubject) -> str:
    return short_name(unpack_subject(subject).iri)
