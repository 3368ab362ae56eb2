"""Gives organisations the names and countries that the user has set."""

from msgspec.structs import replace

from kg.model.corrections import SpelledKind
from kg.model.records import Organization, PackedOrganization, unpack_organization
from kg.resolve.context import Linking
from kg.resolve.organizations.lookup import Located
from kg.resolve.settings import note_replaced, settings_of_spelled_things


def corrected_organizations(linking: Linking, described: dict[str, Organization]) -> list[Organization]:
    """`described` has the graph's organisations by IRI. They are returned corrected, in the same order."""
    corrected = dict(described)
    for iri, settings in settings_of_spelled_things(linking, SpelledKind.ORGANIZATION).items():
        for field, setting in settings.items():
            if iri in corrected:
                note_replaced(linking, iri, setting, getattr(corrected[iri], field))
                corrected[iri] = replace(corrected[iri], **{field: setting.value})
            else:
                linking.corrections.unused[setting.number] = "no work in the graph names that organisation"
    return list(corrected.values())


def move_addresses(linking: Linking, addresses: dict[str, Located], iris: dict[PackedOrganization, str]) -> None:
    """Puts each address in the country that the user has set for its organisation. Rankings count both countries."""
    settings = settings_of_spelled_things(linking, SpelledKind.ORGANIZATION)
    if not (countries := {iri: own["country"].value for iri, own in settings.items() if "country" in own}):
        return
    for address, place in addresses.items():
        if moved := [each for each in place.organizations if iris.get(each) in countries]:
            kept = set(place.countries) - {unpack_organization(each).country for each in moved}
            given = {countries[iris[each]] for each in moved} - {""}
            addresses[address] = replace(place, countries=tuple(sorted(kept | given)))
