"""A work with the things that it is linked to: people, organisations, concepts and references."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, TypeVar
from urllib.parse import unquote

from msgspec import Struct

from kg.export.things import Resource, Things
from kg.export.works.loading import HOLDERS, PUBLICATION, Loader, items, kind_of, printed_name, title_of
from kg.export.works.work import Name, Work
from kg.model.records import Kind
from kg.values.identifiers import DOI_BASE

Described = TypeVar("Described")
Describe = Callable[[Resource], Described]


class Holder(Struct, frozen=True, gc=False, array_like=True):
    """A person, or an organisation that is named as an author."""

    iri: str
    name: Name
    is_person: bool
    orcid: str


class Body(Struct, frozen=True, gc=False, omit_defaults=True):
    """An organisation."""

    iri: str
    name: str = ""
    country: str = ""
    type: str = ""


class Contributor(Struct, gc=False, array_like=True):
    holder: Holder
    printed: Name
    is_corresponding: bool
    organizations: list[Body]
    countries: list[str]  # those that its addresses name
    addresses: list[str]


class Venue(Struct, frozen=True, gc=False, omit_defaults=True):
    iri: str
    type: Kind | None = None
    title: str = ""
    short_title: str = ""


class Grant(Struct, gc=False):
    funder: str  # its IRI
    number: str


class Concept(Struct, gc=False, omit_defaults=True):
    iri: str
    label: str = ""
    is_generic: bool = False


class Reference(Struct, gc=False, omit_defaults=True):
    """A cited work. Of one that is only cited, the graph may know nothing but the IRI."""

    iri: str
    is_in_graph: bool = False  # as a publication
    doi: str = ""
    title: str = ""
    year: int | None = None
    # Only a work that is just cited has the rest.
    label: str = ""
    first_author: str = ""
    source: str = ""
    volume: str = ""
    page: str = ""


class WholeWork(Struct, gc=False, kw_only=True, array_like=True):
    work: Work
    contributors: dict[str, list[Contributor]]  # by the role's IRI
    untied_organizations: list[Body]  # from addresses that are tied to no author
    untied_countries: list[str]
    venue: Venue | None
    funders: list[Body]
    grants: list[Grant]
    subjects: list[Concept]
    mentions: list[Concept]
    topics: list[Concept]
    cited: list[str]  # the IRIs of the references
    references: list[Reference]
    same_as: list[str]
    license: str
    is_open_access: bool | None

    def organizations(self) -> list[Body]:
        tied = [body for people in self.contributors.values() for each in people for body in each.organizations]
        return list(dict.fromkeys(tied + self.untied_organizations))

    def countries(self) -> list[str]:
        """As the saved query `countries` counts them: those of the addresses, and those of the organisations."""
        people = [each for people in self.contributors.values() for each in people]
        named = [code for each in people for code in each.countries] + self.untied_countries
        return sorted({*named, *[body.country for each in people for body in each.organizations]} - {""})


class WholeLoader:
    """Each linked thing is read once, and shared among the works."""

    def __init__(self, loader: Loader, is_brief: bool = False) -> None:
        """With `is_brief`, the works have no concepts, topics or `references`."""
        self._loader, self._is_brief = loader, is_brief
        self._known: defaultdict[object, dict[str, Any]] = defaultdict(dict)  # by the function that describes them

    def works(self, iris: Iterable[str]) -> Iterator[WholeWork]:
        return map(self._work, self._loader.publications(iris))

    def _work(self, thing: Resource) -> WholeWork:
        seats = self._loader.seats(thing)
        work = self._loader.work(thing, seats)
        # Several authors of a work often have the same affiliations.
        details = {key: self._role_details(thing, key) for key in {seat.role for seat in chain(*seats.values())}}
        funding = self._linked(thing, "frapo:isFundedBy", _funder_or_grant)
        access, cited = thing.one("dcterms:accessRights"), thing.every("cito:cites")
        return WholeWork(
            work=work,
            contributors={
                role: [
                    Contributor(self._target(thing, HOLDERS, seat.holder, _holder), seat.name, *details[seat.role])
                    for seat in held
                ]
                for role, held in seats.items()
            },
            untied_organizations=self._linked(thing, "kg:authorOrganization", body_of),
            untied_countries=thing.every("kg:authorCountry"),
            venue=self._target(thing, "dcterms:isPartOf", work.venue_iri, _venue) if work.venue_iri else None,
            funders=[each for each in funding if isinstance(each, Body)],
            grants=[each for each in funding if isinstance(each, Grant)],
            subjects=self._concepts(thing, "dcterms:subject"),
            mentions=self._concepts(thing, "kg:mentions"),
            topics=self._concepts(thing, "fabio:hasSubjectTerm"),
            cited=cited,
            references=[] if self._is_brief else self._targets(thing, "cito:cites", cited, reference_of),
            same_as=thing.every("owl:sameAs"),
            license=thing.one("dcterms:license"),
            is_open_access=access.endswith("/open-access") if access else None,
        )

    def _role_details(self, work: Resource, key: str) -> tuple[bool, list[Body], list[str], list[str]]:
        """The last fields of a `Contributor`."""
        role = work.rest_of_role(key)
        return (
            role.one("kg:isCorresponding") == "true",
            self._linked(role, "pro:relatesToOrganization", body_of),
            role.every("frapo:hasCountryCode"),
            role.every("kg:rawAffiliation"),
        )

    def _concepts(self, work: Resource, term: str) -> list[Concept]:
        return [] if self._is_brief else self._linked(work, term, concept_of)

    def _linked(self, thing: Resource, term: str, describe: Describe[Described]) -> list[Described]:
        return self._targets(thing, term, thing.every(term), describe)

    def _targets(self, thing: Resource, path: str, iris: list[str], describe: Describe[Described]) -> list[Described]:
        known = self._known[describe]
        return [known.get(iri) or self._target(thing, path, iri, describe) for iri in iris]

    def _target(self, thing: Resource, path: str, iri: str, describe: Describe[Described]) -> Described:
        known: dict[str, Described] = self._known[describe]
        if iri not in known:
            known[iri] = describe(thing.target(path, iri))
        return known[iri]


def usual_keywords(things: Things) -> dict[str, str]:
    """The usual spelling of each keyword, by all its spellings as a `Work` has them."""
    return {
        spelling: usual
        for keyword in things.named(things.of_class("kg:Keyword"))
        for usual in items(keyword.every("kg:usualSpelling"))
        for spelling in items(keyword.every("kg:spelling"))
    }


def body_of(thing: Resource) -> Body:
    return Body(thing.iri, thing.one("skos:prefLabel"), thing.one("frapo:hasCountryCode"), thing.one("dc:type"))


def concept_of(thing: Resource) -> Concept:
    label = thing.one("rdfs:label") or thing.one("skos:prefLabel")
    return Concept(thing.iri, label, thing.one("kg:isGeneric") == "true")


def _holder(thing: Resource) -> Holder:
    return Holder(thing.iri, printed_name(thing), bool(thing.one("foaf:name")), thing.one("frapo:hasORCID"))


def _venue(thing: Resource) -> Venue:
    return Venue(thing.iri, kind_of(thing), title_of(thing), thing.one("fabio:hasShortTitle"))


def _funder_or_grant(thing: Resource) -> Body | Grant:
    number = thing.one("frapo:hasGrantNumber")
    return Grant(thing.one("frapo:isAwardedBy"), number) if number else body_of(thing)


def reference_of(thing: Resource) -> Reference:
    iri, one = thing.iri, thing.one
    doi = unquote(iri.removeprefix(DOI_BASE)) if iri.startswith(DOI_BASE) else ""
    if not (classes := thing.every("a")):
        return Reference(iri, doi=doi)
    year = one("kg:citedYear") or one("dcterms:issued")[:4]
    return Reference(
        iri,
        PUBLICATION in classes,
        doi,
        one("kg:citedTitle") or title_of(thing),
        int(year) if year.isdecimal() else None,
        *map(one, ("rdfs:label", "kg:citedAuthor", "kg:citedSource", "kg:citedVolume", "kg:citedPage")),
    )
