"""Institutions, publishers and funders, with their grants."""

from msgspec.structs import astuple

from kg.link.iris import organization_iri
from kg.map.things import Things
from kg.records import Organization, unpack_organization
from kg.spill.entities import Entities
from kg.write.turtle import Turtle


def describe_organizations(out: Turtle, things: Things, entities: Entities) -> None:
    funded = sorted({(*things.funder_and_grant(funding), funding.number) for funding in list(things.mentioned.funding)})
    funders = {funder for funder, *_ in funded}
    versions: dict[str, list[Organization]] = {}
    dated = [(date, unpack_organization(packed)) for packed, date in things.newest().organizations.items()]
    for _, organization in sorted(dated, key=_rank, reverse=True):
        versions.setdefault(organization_iri(organization, things.rors, things.base), []).append(organization)

    wikidata = _add_entities(versions, things, entities)

    for iri, described in sorted(versions.items()):
        out.subject(iri, "foaf:Organization")
        if iri in funders:
            out.term("a", "frapo:FundingAgency")
        # FRAPO would make anything with a foaf:name a person.
        out.text("skos:prefLabel", next((each.name for each in described if each.name), ""))
        out.text("frapo:hasCountryCode", next((each.country for each in described if each.country), ""))
        out.text("dc:type", next((each.type for each in described if each.type), ""))
        out.links("owl:sameAs", sorted({wikidata.get(iri, ""), *(each.openalex for each in described)} - {"", iri}))
        ancestors = next((each.ancestors for each in described if each.ancestors), ())
        out.links(
            "org:transitiveSubOrganizationOf", sorted({things.rors.get(each, each) for each in ancestors} - {iri})
        )

    for funder, *grant, number in funded:
        if grant:
            out.subject(grant[0], "frapo:Grant")
            out.text("frapo:hasGrantNumber", number)
            out.link("frapo:isAwardedBy", funder)


def _add_entities(versions: dict[str, list[Organization]], things: Things, entities: Entities) -> dict[str, str]:
    """Puts OpenAlex's own description of each organisation, and of its ancestors, first. Returns their Wikidata ids."""
    mentioned = [each for described in versions.values() for each in described]
    own = [entity.organization for each in mentioned if (entity := entities.get(each.openalex)) and entity.organization]
    wikidata: dict[str, str] = {}
    for id_ in sorted({id_ for each in mentioned + own for id_ in (each.openalex, *each.ancestors)}):
        if (entity := entities.get(id_)) and entity.organization:
            iri = organization_iri(entity.organization, things.rors, things.base)
            versions.setdefault(iri, []).insert(0, entity.organization)
            wikidata[iri] = entity.wikidata or wikidata.get(iri, "")
    return wikidata


def _rank(dated: tuple[str, Organization]) -> tuple[object, ...]:
    date, organization = dated
    return date, not organization.name.isupper(), *astuple(organization)
