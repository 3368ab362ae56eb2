"""Organisations are few enough to link in memory."""

from collections import defaultdict
from collections.abc import Iterable

from kg.model.iris import address_alias, mint, organization_key
from kg.model.records import Organization
from kg.resolve.spill.entities import Entities
from kg.values.identifiers import OPENALEX_BASE
from kg.values.institution_names import institution_key


def organization_aliases(organizations: Iterable[Organization], entities: Entities, base: str) -> dict[str, str]:
    """A better IRI, where there is one, for an OpenAlex id, a publisher's bare name and a name in an address."""
    organizations = list(organizations)
    aliases: dict[str, str] = {}
    publishers = defaultdict(set)
    for each in organizations:
        if each.openalex and each.ror:
            aliases[each.openalex] = min(each.ror, aliases.get(each.openalex, each.ror))
        if each.openalex.startswith(f"{OPENALEX_BASE}P"):
            publishers[organization_key(each.name)].add(each.openalex)
    for letter in "IFP":
        for entity in entities.starting_with(OPENALEX_BASE + letter):
            current = entities.get(entity.openalex)
            if current and current.organization and current.organization.ror:
                aliases[entity.openalex] = current.organization.ror
            elif entity.merged_into:
                iri = entities.current(entity.openalex)
                aliases[entity.openalex] = aliases.get(iri, iri)
    for name, ids in publishers.items():
        if name and len(iris := {aliases.get(id_, id_) for id_ in ids}) == 1:
            aliases[name] = iris.pop()
    return aliases | _address_aliases(organizations, aliases, base)


def _address_aliases(organizations: list[Organization], aliases: dict[str, str], base: str) -> dict[str, str]:
    """A name in an address is the identified organisation of that name in that country, if there is only one."""
    from_addresses = {(each.key, each.country) for each in organizations if each.key}
    if not from_addresses:
        return {}
    identified = {
        (institution_key(each.name), each.country, each.ror or aliases.get(each.openalex, each.openalex))
        for each in organizations
        if each.ror or (each.openalex and each.country)
    }
    countries = defaultdict(set)
    for key, country, *_ in *from_addresses, *identified:
        if country and "univ" in key.split():
            countries[key].add(country)

    def with_country(key: str, country: str) -> str:
        """A university that is named with no country is in the only one that the input has for its name."""
        return address_alias(key, country or (min(countries[key]) if len(countries[key]) == 1 else ""))

    iris = defaultdict(set)
    for key, country, iri in identified:
        iris[with_country(key, country)].add(iri)
    found = {}
    for key, country in from_addresses:
        own, full = address_alias(key, country), with_country(key, country)
        if len(iris[full]) == 1:
            found[own] = min(iris[full])
        elif own != full:
            found[own] = mint(base, "organization", full)
    return found
