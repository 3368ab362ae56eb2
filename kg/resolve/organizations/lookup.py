"""The result of resolving organisations, in which the mappers look things up."""

from pathlib import Path
from typing import Self

from msgspec import Struct, msgpack

from kg.model.iris import organization_iri
from kg.model.records import Organization, PackedOrganization, unpack_organization

_FILE = "organizations.lookup"


class Located(Struct, frozen=True, array_like=True, gc=False):
    """What was found in an address, or in several."""

    organizations: tuple[PackedOrganization, ...] = ()
    countries: tuple[str, ...] = ()


_NOWHERE = Located()


class Organizations(Struct):
    addresses: dict[str, Located]
    iris: dict[PackedOrganization, str]
    by_openalex: dict[str, str]  # the IRI for each of OpenAlex's ids
    renamed: set[str]  # the bare names for which the graph shows another, the registry's

    def iri(self, packed: PackedOrganization, base: str) -> str:
        # Merging can make a corporate author of a name that no record gave as one.
        return self.iris.get(packed) or organization_iri(unpack_organization(packed), base)

    def printed(self, organization: Organization) -> str:
        """The name that a citation needs, if it is not the organisation's label."""
        return organization.name if organization.name in self.renamed else ""

    def locate(self, addresses: tuple[str, ...]) -> Located:
        if len(addresses) <= 1:
            return self.addresses[addresses[0]] if addresses else _NOWHERE
        places = [self.addresses[address] for address in addresses]
        countries = sorted({country for place in places for country in place.countries})
        return Located(tuple([each for place in places for each in place.organizations]), tuple(countries))

    def save(self, folder: str) -> None:
        Path(folder, _FILE).write_bytes(msgpack.encode(self))

    @classmethod
    def load(cls, folder: str) -> Self:
        return msgpack.decode(Path(folder, _FILE).read_bytes(), type=cls)
