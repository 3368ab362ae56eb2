"""What each way of naming an organisation means by itself: by its ids, or by the registry."""

from collections.abc import Iterable
from itertools import chain

from msgspec import Struct

from kg.match.organizations.addresses import Finding, read_address
from kg.match.organizations.choice import is_a_guess
from kg.match.organizations.clues import in_words
from kg.match.organizations.names import find_named
from kg.model.records import Organization, PackedOrganization, unpack_organization
from kg.registries.ror.index import registry
from kg.resolve.organizations.lookup import Located
from kg.resolve.organizations.mentions import Mentions
from kg.resolve.spill.entities import Entities
from kg.tasks import Run, in_batches
from kg.values.identifiers import OPENALEX_BASE

_SPELLINGS_PER_TASK = 5000


class Meaning(Struct, array_like=True, gc=False):
    organization: Organization
    mentions: int
    iri: str = ""  # empty while nothing identifies it
    evidence: str = ""
    close_call: Finding | None = None
    is_a_guess: bool = False

    def guess(self, iri: str, evidence: str) -> None:
        """Takes it for an organisation that only the rest of the input suggests."""
        self.iri, self.evidence, self.is_a_guess = iri, evidence, True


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
            is_guessed = bool(iri) and is_a_guess(found.clues)
            self.meanings[packed] = Meaning(body, 0, iri, evidence, found.close_call, is_guessed)
        self.meanings[packed].mentions += count
        return packed


class Lookups:
    """The registry needs nothing but the mentions, so workers search it while the other things are being linked."""

    def __init__(self, mentions: Mentions, run: Run) -> None:
        self.mentions = mentions
        names = [(packed, count, packed in mentions.funders) for packed, count in mentions.organizations.items()]
        self._in_addresses = run(_read_addresses, in_batches(sorted(mentions.addresses.items()), _SPELLINGS_PER_TASK))
        self._named = run(_read_names, in_batches(names, _SPELLINGS_PER_TASK))

    def in_addresses(self) -> InAddresses:
        """The meanings of the organisations in the addresses, and what each address holds."""
        whole = InAddresses()
        for found in self._in_addresses:
            whole.located |= found.located
            whole.unconfirmed |= found.unconfirmed
            for packed, meaning in found.meanings.items():
                if (first := whole.meanings.setdefault(packed, meaning)) is not meaning:
                    first.mentions += meaning.mentions
        return whole

    def named(self, entities: Entities) -> tuple[Meanings, dict[str, str]]:
        """The meanings of the organisations that the records name outright, and their `openalex_iris`."""
        meanings = {packed: meaning for found in self._named for packed, meaning in found.items()}
        by_openalex = openalex_iris([each.organization for each in meanings.values()], entities)
        for meaning in meanings.values():
            if not meaning.organization.ror:
                meaning.iri = by_openalex.get(meaning.organization.openalex, meaning.iri)
        return meanings, by_openalex


def _read_names(names: list[tuple[PackedOrganization, int, bool]]) -> Meanings:
    meanings = {}
    for packed, count, is_funder in names:
        meaning = meanings[packed] = Meaning(body := unpack_organization(packed), count)
        if iri := body.ror or body.openalex:
            meaning.iri, meaning.evidence = iri, "its records give this id"
        elif body.funder_id and (row := registry().funder_row(int(body.funder_id))) is not None:
            meaning.iri, meaning.evidence = registry().iri(row), f"ROR has its Funder Registry id, {body.funder_id}"
        elif found := find_named(body.name, is_funder):
            meaning.iri, meaning.evidence = registry().iri(found.row), found.evidence
    return meanings


def _read_addresses(addresses: list[tuple[str, int]]) -> InAddresses:
    found = InAddresses()
    for address, count in addresses:
        reading = read_address(address)
        organizations = tuple([found.add(each, count) for each in reading.findings])
        found.located[address] = Located(organizations, tuple(reading.countries))
        if reading.unconfirmed:
            found.unconfirmed[address] = reading.unconfirmed
    return found
