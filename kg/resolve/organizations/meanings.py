"""What each way of naming an organisation means by itself: by its ids, or by the registry."""

from collections.abc import Iterable
from itertools import chain

from msgspec import Struct

from kg.match.organizations.addresses import Finding, read_address
from kg.match.organizations.clues import in_words
from kg.match.organizations.names import find_named
from kg.model.records import Organization, PackedOrganization, unpack_organization
from kg.registries.ror.index import registry
from kg.resolve.organizations.lookup import Located
from kg.resolve.organizations.mentions import Mentions
from kg.resolve.spill.entities import Entities
from kg.tasks import Run
from kg.values.identifiers import OPENALEX_BASE

_ADDRESSES_PER_TASK = 5000


class Meaning(Struct, array_like=True, gc=False):
    organization: Organization
    mentions: int
    iri: str = ""  # empty while nothing identifies it
    evidence: str = ""
    close_call: Finding | None = None


Meanings = dict[PackedOrganization, Meaning]


def openalex_iris(organizations: Iterable[Organization], entities: Entities) -> dict[str, str]:
    """The IRI for each of OpenAlex's ids that has a ROR id, or was merged into another."""
    iris: dict[str, str] = {}
    for each in organizations:
        if each.openalex and each.ror:
            iris[each.openalex] = min(each.ror, iris.get(each.openalex, each.ror))
    for entity in chain.from_iterable(entities.starting_with(OPENALEX_BASE + letter) for letter in "IFP"):
        current = entities.get(entity.openalex)
        if current and current.organization and current.organization.ror:
            iris[entity.openalex] = current.organization.ror
        elif entity.merged_into:
            iri = entities.current(entity.openalex)
            iris[entity.openalex] = iris.get(iri, iri)
    return iris


def named_meanings(mentions: Mentions, entities: Entities) -> tuple[Meanings, dict[str, str]]:
    """Those of the organisations that the records name outright, and their `openalex_iris`."""
    meanings = {packed: Meaning(unpack_organization(packed), count) for packed, count in mentions.organizations.items()}
    by_openalex = openalex_iris([each.organization for each in meanings.values()], entities)
    for packed, meaning in meanings.items():
        body = meaning.organization
        if iri := body.ror or by_openalex.get(body.openalex) or body.openalex:
            meaning.iri, meaning.evidence = iri, "its records give this id"
        elif body.funder_id and (row := registry().funder_row(int(body.funder_id))) is not None:
            meaning.iri, meaning.evidence = registry().iri(row), f"ROR has its Funder Registry id, {body.funder_id}"
        elif found := find_named(body.name, packed in mentions.funders):
            meaning.iri, meaning.evidence = registry().iri(found.row), found.evidence
    return meanings, by_openalex


class InAddresses(Struct):
    meanings: Meanings = {}
    located: dict[str, Located] = {}
    unconfirmed: dict[str, list[Finding]] = {}  # by address

    def add(self, found: Finding, count: int, evidence: str = "") -> PackedOrganization:
        """A spelling has the evidence of the first address that has it."""
        iri = "" if found.row is None else registry().iri(found.row)
        body = Organization(found.name, iri, country=found.country, from_address=True)
        if (packed := body.pack()) not in self.meanings:
            evidence = evidence or (in_words(found.clues) if iri else "")
            self.meanings[packed] = Meaning(body, 0, iri, evidence, found.close_call)
        self.meanings[packed].mentions += count
        return packed


def address_meanings(counts: dict[str, int], run: Run) -> InAddresses:
    """Those of the organisations in the addresses, and what each address holds."""
    addresses = sorted(counts.items())
    tasks = [addresses[start : start + _ADDRESSES_PER_TASK] for start in range(0, len(addresses), _ADDRESSES_PER_TASK)]
    whole = InAddresses()
    for found in run(_read_addresses, tasks):
        whole.located |= found.located
        whole.unconfirmed |= found.unconfirmed
        for packed, meaning in found.meanings.items():
            if (first := whole.meanings.setdefault(packed, meaning)) is not meaning:
                first.mentions += meaning.mentions
    return whole


def _read_addresses(addresses: list[tuple[str, int]]) -> InAddresses:
    found = InAddresses()
    for address, count in addresses:
        reading = read_address(address)
        organizations = tuple([found.add(each, count) for each in reading.findings])
        found.located[address] = Located(organizations, tuple(reading.countries))
        if reading.unconfirmed:
            found.unconfirmed[address] = reading.unconfirmed
    return found
