"""The things that many works share. Each is noted where a work points at it, and described once at the end."""

from collections.abc import Iterable

from msgspec import Struct

from kg.link.iris import mint, organization_iri
from kg.records import Funding, Organization, Subject
from kg.values.text import fold


class Mentioned(Struct, array_like=True):
    """Each description that was met, with the date of the newest record that gave it."""

    organizations: list[tuple[Organization, str]] = []
    subjects: list[tuple[Subject, str]] = []
    funding: list[Funding] = []
    places: list[str] = []


class Things:
    def __init__(self, base: str, rors: dict[str, str]) -> None:
        self.base = base
        self.rors = rors  # by OpenAlex id
        self.date = ""  # of the record being mapped
        self.organizations: dict[Organization, str] = {}
        self.subjects: dict[Subject, str] = {}
        self.funding: set[Funding] = set()
        self.places: set[str] = set()

    def organization(self, organization: Organization) -> str:
        if self.organizations.get(organization, "") <= self.date:
            self.organizations[organization] = self.date
        return organization.ror or organization_iri(organization, self.rors, self.base)

    def subject_iris(self, subjects: Iterable[Subject]) -> list[str]:
        known, date = self.subjects, self.date
        iris = []
        for subject in subjects:
            if known.get(subject, "") <= date:
                known[subject] = date
            iris.append(subject.iri)
        return iris

    def funder_and_grant(self, funding: Funding) -> list[str]:
        self.funding.add(funding)
        funder = self.organization(funding.funder)
        return [funder, mint(self.base, "grant", funder, funding.number)] if funding.number else [funder]

    def place(self, name: str) -> str:
        self.places.add(name)
        return mint(self.base, "place", fold(name) or name)

    def mentioned(self) -> Mentioned:
        return Mentioned(
            list(self.organizations.items()), list(self.subjects.items()), list(self.funding), list(self.places)
        )

    def absorb(self, mentioned: Mentioned) -> None:
        for organization, date in mentioned.organizations:
            if self.organizations.get(organization, "") <= date:
                self.organizations[organization] = date
        for subject, date in mentioned.subjects:
            if self.subjects.get(subject, "") <= date:
                self.subjects[subject] = date
        self.funding.update(mentioned.funding)
        self.places.update(mentioned.places)
