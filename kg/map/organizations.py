"""Institutions, publishers and funders, with their grants."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import astuple

from kg.map.things import Things
from kg.model.iris import lasting_name, organization_iri
from kg.model.records import Organization, PackedOrganization, Record, unpack_organization
from kg.registries.ror.index import registry
from kg.resolve.context import Linking
from kg.resolve.organizations.corrected import corrected_organizations
from kg.resolve.organizations.schema import Body, Grant
from kg.resolve.schema import Relation, Witness
from kg.resolve.spill.entities import Entities
from kg.values.identifiers import ROR_BASE, WIKIDATA_BASE
from kg.write.turtle import Blocks

Versions = dict[str, list[Organization]]  # the descriptions of each organisation by its IRI, the best first


def describe_organizations(things: Things, entities: Entities, linking: Linking) -> tuple[Blocks, list[Witness]]:
    """The organisations' blocks, and the names and ids by which a later build can know each again."""
    versions: Versions = {}
    dated = [(date, unpack_organization(packed), packed) for packed, date in things.mentioned.organizations.items()]
    for _, organization, packed in sorted(dated, key=_rank, reverse=True):
        versions.setdefault(things.organizations.iri(packed, things.base), []).append(organization)
    wikidata = _add_entities(versions, things, entities)
    listed = _listed(versions)
    iris = sorted(versions.keys() | listed.keys())
    best = corrected_organizations(linking, {iri: _best(iri, versions.get(iri, []), listed.get(iri)) for iri in iris})

    out = Blocks(iris, "foaf:Organization")
    out.term("a", ["frapo:FundingAgency" if iri in things.mentioned.funders else "" for iri in iris])
    # FRAPO would make anything with a foaf:name a person.
    out.text("skos:prefLabel", [each.name for each in best])
    out.text("frapo:hasCountryCode", countries := [each.country for each in best])
    things.mentioned.countries.update(countries)
    out.text("dc:type", [each.type for each in best])
    wikidata = {iri: entry.wikidata for iri, entry in listed.items()} | wikidata
    out.links(
        "owl:sameAs",
        [sorted([wikidata.get(iri, ""), *[each.openalex for each in versions.get(iri, ())]]) for iri in iris],
    )
    current = things.organizations.by_openalex.get
    ancestors = [
        {*map(current, each.ancestors, each.ancestors), *(listed[iri].ancestors if iri in listed else ())} - {iri}
        for iri, each in zip(iris, best, strict=True)
    ]
    out.links("org:transitiveSubOrganizationOf", list(map(sorted, ancestors)))
    if listed:
        things.registries.append(f"Research Organization Registry {registry().release}")
    return out, _witnesses(iris, versions, things)


def _witnesses(iris: list[str], versions: Versions, things: Things) -> list[Witness]:
    names = {(iri, iri) for iri in iris}
    for iri, described in versions.items():
        for each in described:
            names |= {(iri, each.openalex), (iri, "|".join(filter(None, (lasting_name(each.name), each.country))))}
    names.update((iri, alias) for alias, iri in things.organizations.by_openalex.items() if iri in versions)
    return [Witness(iri, Relation.NAME, record="", name=name, position=0) for iri, name in names if name]


def bodies_of(things: Things, work_id: str, work: Record) -> Iterator[Body]:
    """The organisations that are known by their part in this work, and so can be followed when they are renamed."""
    if work.publisher:
        yield Body(work_id, Relation.PUBLISHER, "", things.organizations.iri(work.publisher.pack(), things.base))
    for body in *work.organizations, *(Organization(each.name) for each in work.contributors() if each.corporate):
        yield Body(work_id, Relation.BODY, lasting_name(body.name), things.organizations.iri(body.pack(), things.base))


def describe_grants(grants: list[Grant]) -> Blocks:
    out = Blocks([grant.iri for grant in grants], "frapo:Grant")
    out.text("frapo:hasGrantNumber", [grant.number for grant in grants])
    out.link("frapo:isAwardedBy", [grant.funder for grant in grants])
    return out


class _Listed(NamedTuple):
    """What the registry says of an organisation."""

    organization: Organization
    wikidata: str
    ancestors: list[str]


def _listed(iris: Iterable[str]) -> dict[str, _Listed]:
    """What the registry says of each of these organisations that it has, and of their ancestors, by IRI."""
    rows = {row for iri in iris if iri.startswith(ROR_BASE) and (row := registry().row(iri)) is not None}
    above = {row: registry().ancestors(row) for row in rows}
    above |= {row: registry().ancestors(row) for row in set().union(*above.values()) - rows}
    listed = {}
    for row, ancestor_rows in above.items():
        body, ancestors = registry().institution(row), [registry().iri(each) for each in ancestor_rows]
        item = f"{WIKIDATA_BASE}Q{body.wikidata}" if body.wikidata else ""
        listed[registry().iri(row)] = _Listed(
            Organization(body.name, country=body.country, type=body.type), item, ancestors
        )
    return listed


def _best(iri: str, versions: list[Organization], listed: _Listed | None) -> Organization:
    """Takes each field from the first version that has it. OpenAlex's go before ROR's, since they may be newer."""
    own = [each for each in versions if each.openalex and (each.ror == iri or not each.ror)]
    ranked = [*own, *([listed.organization] if listed else []), *versions]
    if len(ranked) == 1:
        return ranked[0]
    return Organization(*[next(filter(None, values), values[0]) for values in zip(*map(astuple, ranked), strict=True)])


def _add_entities(versions: Versions, things: Things, entities: Entities) -> dict[str, str]:
    """Puts OpenAlex's own description of each organisation, and of its ancestors, first. Returns their Wikidata ids."""
    if not entities:
        return {}
    mentioned = [each for described in versions.values() for each in described]
    own = [entity.organization for each in mentioned if (entity := entities.get(each.openalex)) and entity.organization]
    wikidata: dict[str, str] = {}
    for id_ in sorted({id_ for each in mentioned + own for id_ in (each.openalex, *each.ancestors)}):
        if (entity := entities.get(id_)) and entity.organization:
            iri = things.organizations.by_openalex.get(id_) or organization_iri(entity.organization, things.base)
            versions.setdefault(iri, []).insert(0, entity.organization)
            if entity.wikidata:
                wikidata[iri] = entity.wikidata
    return wikidata


def _rank(dated: tuple[str, Organization, PackedOrganization]) -> tuple[object, ...]:
    date, organization, _ = dated
    # A name from an address comes after a database's own, and there the fullest spelling is best.
    fullness = len(organization.name) * (not organization.name.isupper()) if organization.from_address else 0
    return not organization.from_address, fullness, date, not organization.name.isupper(), *astuple(organization)
