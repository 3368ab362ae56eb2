"""Gives organisations the names and countries that the user has set."""

from msgspec.structs import replace

from kg.model.corrections import SpelledKind
from kg.model.records import Organization
from kg.resolve.context import Linking
from kg.resolve.settings import note_replaced, settings_of_spelled_things


def corrected_organizations(linking: Linking, described: dict[str, Organization]) -> list[Organization]:
    """Takes those of the graph by IRI, and returns them in that order."""
    corrected = dict(described)
    for iri, settings in settings_of_spelled_things(linking, SpelledKind.ORGANIZATION).items():
        for field, setting in settings.items():
            if iri in corrected:
                note_replaced(linking, iri, setting, getattr(corrected[iri], field))
                corrected[iri] = replace(corrected[iri], **{field: setting.value})
            else:
                linking.corrections.unused[setting.number] = "no work in the graph names that organisation"
    return list(corrected.values())
