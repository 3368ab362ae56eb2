"""Organisations are few enough to link in memory."""

from collections import defaultdict
from collections.abc import Iterable

from kg.model.iris import organization_key
from kg.model.records import Organization
from kg.resolve.spill.entities import Entities
from kg.values.identifiers import OPENALEX_BASE


def organization_aliases(organizations: Iterable[Organization], entities: Entities) -> dict[str, str]:
    """A better IRI, where there is one, for an OpenAlex id and for a publisher's bare name."""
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
    return aliases
