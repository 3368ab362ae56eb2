"""Web of Science lists its own names for a record's organisations, without saying which address each stands for."""

from collections import defaultdict
from functools import lru_cache

from kg.match.organizations.addresses import find_in_address
from kg.model.records import PackedOrganization
from kg.registries.ror.index import registry
from kg.registries.ror.words import words_in
from kg.resolve.organizations.lookup import Located
from kg.resolve.organizations.meanings import Meanings
from kg.resolve.organizations.mentions import UnifiedNames
from kg.values.addresses import BODY_WORDS
from kg.values.countries import country_name


def follow_unified_names(records: set[UnifiedNames], located: dict[str, Located], meanings: Meanings) -> None:
    """An unknown spelling means the one name that is left over in all its records, if the two are alike."""
    left_over: dict[PackedOrganization, list[dict[int, str]]] = defaultdict(list)
    for addresses, names in records:
        spellings = {packed for address in addresses for packed in located[address].organizations}
        explained = {meanings[packed].iri for packed in spellings}
        for packed in spellings:
            body = meanings[packed].organization
            if not body.ror and body.country:
                rows = {
                    row: name
                    for name in sorted(names)
                    for row in _rows(name, body.country)
                    if _are_alike(body.name, name)
                }
                left_over[packed].append(
                    {row: name for row, name in rows.items() if registry().iri(row) not in explained}
                )
    for packed, lists in left_over.items():
        if len(set().union(*lists)) == 1 and 2 * sum(map(bool, lists)) > len(lists):
            row, name = min(item for listed in lists for item in listed.items())
            evidence = f"Web of Science lists {name} for its records, and no other address there names it"
            meanings[packed].guess(registry().iri(row), evidence)


@lru_cache(1 << 14)
def _rows(name: str, country: str) -> list[int]:
    return [each.row for each in find_in_address(f"{name}, {country_name(country)}")[0] if each.row is not None]


def _are_alike(spelling: str, name: str) -> bool:
    """The list also has the universities that hospitals belong to, and the systems that universities do."""
    ours, theirs = words_in(spelling), words_in(name)
    kinds = [BODY_WORDS.intersection([word.key for word in words]) for words in (ours, theirs)]
    shared = {word.code for word in ours} & {word.code for word in theirs} - {0}
    is_same_kind = kinds[0] == kinds[1] or not (kinds[0] and kinds[1])
    return is_same_kind and not shared <= registry().places.common_words
