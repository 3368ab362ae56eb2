"""Institutions, publishers and funders, with their grants."""

from msgspec.structs import astuple

from kg.map.things import Things
from kg.model.iris import organization_iri
from kg.model.records import Organization, unpack_organization
from kg.resolve.schema import Grant
from kg.resolve.spill.entities import Entities
from kg.write.turtle import Blocks


def describe_organizations(things: Things, entities: Entities) -> Blocks:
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
    out.text("frapo:hasCountryCode", [each.country for each in best])
    out.text("dc:type", [each.type for each in best])
    aliases = [sorted([wikidata.get(iri, ""), *[each.openalex for each in versions[iri]]]) for iri in iris]
    out.links("owl:sameAs", aliases)
    ancestors = [sorted(map(things.known_iris.get, each.ancestors, each.ancestors)) for each in best]
    out.links("org:transitiveSubOrganizationOf", ancestors)
    return out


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
    return date, not organization.name.isupper(), *astuple(organization)
