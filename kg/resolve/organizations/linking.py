"""Resolving organisations from end to end. Their distinct spellings are few enough to link in memory."""

from contextlib import closing

from kg.match.organizations.clues import chance, in_words
from kg.model.corrections import SpelledKind
from kg.model.records import Organization
from kg.registries.ror.index import registry
from kg.resolve.context import Linking
from kg.resolve.organizations.confirming import (
    confirm_findings,
    follow_close_calls,
    follow_funder_names,
    follow_initials,
    follow_misspellings,
)
from kg.resolve.organizations.corrected import move_addresses
from kg.resolve.organizations.lookup import Organizations
from kg.resolve.organizations.meanings import Lookups, Meaning
from kg.resolve.organizations.namesakes import join_namesakes
from kg.resolve.organizations.schema import ORGANIZATION_CALLS, ORGANIZATION_SPELLINGS
from kg.resolve.organizations.unified_names import follow_unified_names
from kg.resolve.schema import CloseCall, Spelling
from kg.resolve.spelling_verdicts import apply_verdicts
from kg.resolve.spellings import add_close_calls, add_spellings, spellings_of
from kg.resolve.spill.entities import Entities
from kg.values.countries import country_name
from kg.values.identifiers import ROR_BASE

_KIND = SpelledKind.ORGANIZATION


def link_organizations(linking: Linking, lookups: Lookups) -> None:
    """Leaves the `Organizations` that the mappers need in the build's folder."""
    mentions, found = lookups.mentions, lookups.in_addresses()
    with closing(Entities(linking.tables.folder)) as entities:
        named, by_openalex = lookups.named(entities)
    confirm_findings(found, mentions.addresses, {each.iri for each in (named | found.meanings).values()})
    follow_unified_names(mentions.unified_names, found.located, found.meanings)
    follow_misspellings(list(found.meanings.values()))
    funders, meanings = [named[packed] for packed in mentions.funders], named | found.meanings
    follow_funder_names(funders, meanings.values())
    follow_initials(funders)
    follow_close_calls(list(meanings.values()))
    join_namesakes(list(meanings.values()), linking.base)
    _follow_verdicts(linking, list(meanings.values()))

    bodies = [(each.organization, each.iri) for each in named.values()]
    by_openalex |= dict(sorted([(body.openalex, iri) for body, iri in bodies if body.openalex], reverse=True))
    renamed = {body.name for body, iri in bodies if not body.openalex and _listed_name(iri) not in ("", body.name)}
    iris = {packed: meaning.iri for packed, meaning in meanings.items()}
    move_addresses(linking, found.located, iris)
    Organizations(found.located, iris, by_openalex, renamed).save(linking.tables.folder)


def _follow_verdicts(linking: Linking, meanings: list[Meaning]) -> None:
    """Lists the spellings and close calls, and changes the meanings that the user's verdicts overrule."""
    keys = [f"{spelling_text(each.organization)}|{each.iri}" for each in meanings]
    spellings: dict[str, Spelling] = {}
    close_calls = []
    for key, each in zip(keys, meanings, strict=True):
        spelling = spellings.setdefault(key, Spelling(key, key.rpartition("|")[0], each.iri, "", 0, "", True))
        spelling.mentions += each.mentions
        spelling.is_a_guess &= each.is_a_guess
        spelling.evidence = max(spelling.evidence, each.evidence)
        if each.organization.openalex:
            spelling.identifiers = " ".join(sorted({*spelling.identifiers.split(), each.organization.openalex}))
        if (near := each.close_call) and near.row is not None and (iri := registry().iri(near.row)) != each.iri:
            close_calls.append(CloseCall(key, iri, near.name, round(100 * chance(near.clues)), in_words(near.clues)))
    tables = linking.tables
    if spellings:
        tables.fill(ORGANIZATION_SPELLINGS, spellings.values())
        add_spellings(tables, _KIND, "FROM organization_spellings")
    if close_calls:
        tables.fill(ORGANIZATION_CALLS, close_calls)
        add_close_calls(tables, _KIND, "FROM organization_calls")
    if linking.corrections.spellings or linking.corrections.thing_settings:
        apply_verdicts(linking, _KIND, lambda iri: bool(_listed_name(iri)))
        decided = dict(tables.rows(f"SELECT key, iri FROM ({spellings_of(_KIND)})"))
        for key, each in zip(keys, meanings, strict=True):
            each.iri = decided.get(key, each.iri)


def spelling_text(organization: Organization) -> str:
    """As the user sees it in `kg explain`, and may copy it into a verdict."""
    if organization.from_address and organization.country:
        return f"{organization.name}, {country_name(organization.country)}"
    return organization.name or organization.ror or organization.openalex or organization.funder_id


def _listed_name(iri: str) -> str:
    """Empty if the registry lacks that organisation."""
    row = registry().row(iri) if iri.startswith(ROR_BASE) else None
    return "" if row is None else registry().institution(row).name
