"""What the records say of organisations, gathered while they are read so that each distinct text is resolved once."""

from collections import Counter

from msgspec import Struct

from kg.model.records import Organization, PackedOrganization, Record

UnifiedNames = tuple[tuple[str, ...], tuple[str, ...]]  # a record's addresses, and its `unified_names`


class Mentions(Struct):
    """Each address and each organisation has the number of its mentions."""

    addresses: dict[str, int] = {}
    organizations: dict[PackedOrganization, int] = {}
    funders: set[PackedOrganization] = set()
    unified_names: set[UnifiedNames] = set()

    def absorb(self, other: "Mentions") -> None:
        for address, count in other.addresses.items():
            self.addresses[address] = self.addresses.get(address, 0) + count
        for packed, count in other.organizations.items():
            self.organizations[packed] = self.organizations.get(packed, 0) + count
        self.funders |= other.funders
        self.unified_names |= other.unified_names


class MentionList:
    """Gathers the `Mentions` of one chunk. Listing them and counting at the end is faster than counting each."""

    def __init__(self) -> None:
        self._addresses: list[str] = []
        self._organizations: list[PackedOrganization] = []
        self._funders: list[PackedOrganization] = []
        self._unified_names: set[UnifiedNames] = set()

    def add(self, record: Record) -> None:
        first_address = len(self._addresses)
        self._addresses += record.addresses
        if record.funding:
            self._funders += [funding.funder.pack() for funding in record.funding]
        described: Record | None = record
        while described:
            self._add_bodies(described)
            described = described.container
        if record.unified_names:
            self._unified_names.add((tuple(sorted(set(self._addresses[first_address:]))), record.unified_names))

    def counted(self) -> Mentions:
        organizations = dict(Counter(self._organizations + self._funders))
        return Mentions(dict(Counter(self._addresses)), organizations, set(self._funders), self._unified_names)

    def _add_bodies(self, record: Record) -> None:
        for person in record.contributors():
            # OpenAlex and Crossref know an organisation better than its address tells.
            if person.organizations:
                self._organizations += person.organizations
            else:
                self._addresses += person.affiliations
            if person.corporate and person.name:
                self._organizations.append(Organization(person.name).pack())
        if record.publisher:
            self._organizations.append(record.publisher.pack())
        if record.organizations:
            self._organizations += [body.pack() for body in record.organizations]
