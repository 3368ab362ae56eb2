"""Institutions, publishers and funders, with their grants."""

from collections.abc import Iterator

from msgspec.structs import astuple

from kg.map.things import Things
from kg.model.iris import organization_iri, organization_key
from kg.model.records import Organization, Record, unpack_organization
from kg.resolve.organizations.schema import Body, Grant
from kg.resolve.schema import Relation, Witness
from kg.resolve.spill.entities import Entities
from kg.write.turtle import Blocks


def describe_organizations(things: Things, entities: Entities) -> tuple[Blocks, list[Witness]]:
    """Also returns the names and ids by which a later build can know each organisation again."""
    versions: dict[str, list[Organization]] = {}
    dated = [(date, unpack_organization(packed)) for packed, date in things.mentioned.organizations.items()]
    for _, organization in sorted(dated, key=_rank, reverse=True):
        versions.setdefault(organization_iri(organization, things.known_iris, things.base), []).append(organization)
    wikidata = _add_entities(versions, things, entities)
    iris = sorted(versions)
    best = [_best(versions[iri]) for iri in iris]

    out = Blocks(iris, "foaf:Organization")
    out.term("a", ["frapo:FundingAgency" if iri in things.mentioned.funders else "" for iri in iris])
    # FRAPO would make anything with a foaf:name a person.
    out.text("skos:prefLabel", [each.name for each in best])
    out.text("frapo:hasCountryCode", countries := [each.country for each in best])
    things.mentioned.countries.update(countries)
    out.text("dc:type", [each.type for each in best])
    aliases = [sorted([wikidata.get(iri, ""), *[each.openalex for each in versions[iri]]]) for iri in iris]
    out.links("owl:sameAs", aliases)
    ancestors = [sorted(map(things.known_iris.get, each.ancestors, each.ancestors)) for each in best]
    out.links("org:transitiveSubOrganizationOf", ancestors)
    names = {
        (iri, name) for iri in iris for each in versions[iri] for name in (iri, each.openalex, _lasting_name(each))
    }
    names.update((iri, alias) for alias, iri in things.known_iris.items() if iri in versions)
    return out, [Witness(iri, Relation.NAME, record="", name=name, position=0) for iri, name in names if name]


def bodies_of(things: Things, work_id: str, work: Record) -> Iterator[Body]:
    """The organisations that are known by their part in this work, and so can be followed when they are renamed."""
    if work.publisher:
        yield Body(work_id, Relation.PUBLISHER, "", organization_iri(work.publisher, things.known_iris, things.base))
    for body in *work.organizations, *(Organization(each.name) for each in work.contributors() if each.corporate):
        yield Body(
            work_id, Relation.BODY, organization_key(body.name), organization_iri(body, things.known_iris, things.base)
        )


def _lasting_name(organization: Organization) -> str:
    return "|".join(filter(None, (organization_key(organization.name), organization.country)))


def describe_grants(grants: list[Grant]) -> Blocks:
    out = Blocks([grant.iri for grant in grants], "frapo:Grant")
    out.text("frapo:hasGrantNumber", [grant.number for grant in grants])
    out.link("frapo:isAwardedBy", [grant.funder for grant in grants])
    return out


def _best(versions: list[Organization]) -> Organization:
    """Each field from the first version that has it."""
    if len(versions) == 1:
        return versions[0]
    return Organization(
        *[next(filter(None, values), values[0]) for values in zip(*map(astuple, versions), strict=True)]
    )


def _add_entities(versions: dict[str, list[Organization]], things: Things, entities: Entities) -> dict[str, str]:
    """Puts OpenAlex's own description of each organisation, and of its ancestors, first. Returns their Wikidata ids."""
    mentioned = [each for described in versions.values() for each in described]
    own = [entity.organization for each in mentioned if (entity := entities.get(each.openalex)) and entity.organization]
    wikidata: dict[str, str] = {}
    for id_ in sorted({id_ for each in mentioned + own for id_ in (each.openalex, *each.ancestors)}):
        if (entity := entities.get(id_)) and entity.organization:
            iri = organization_iri(entity.organization, things.known_iris, things.base)
            versions.setdefault(iri, []).insert(0, entity.organization)
            wikidata[iri] = entity.wikidata or wikidata.get(iri, "")
    return wikidata


def _rank(dated: tuple[str, Organization]) -> tuple[object, ...]:
    date, organization = dated
    # A name from an address comes after a database's own, and there the fullest spelling is best.
    fullness = len(organization.name) * (not organization.name.isupper()) if organization.key else 0
    return not organization.key, fullness, date, not organization.name.isupper(), *astuple(organization)
