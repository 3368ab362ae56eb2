"""Which spellings are one keyword, once the user's corrections are applied."""

from collections import defaultdict
from typing import NamedTuple

from kg.model.corrections import SpelledKind, SpellingCorrection, ThingName, Verdict
from kg.model.iris import mint
from kg.resolve.context import Linking
from kg.resolve.schema import KEYWORD_SPELLINGS, Spelling
from kg.resolve.settings import note_replaced, settings_of_spelled_things
from kg.resolve.spelling_verdicts import apply_verdicts
from kg.resolve.spellings import add_spellings, spellings_of
from kg.values.keyword_groups import group_keywords, keyword_key

_KIND = SpelledKind.KEYWORD


class Keyword(NamedTuple):
    key: str
    iri: str
    name: str
    spellings: list[str]


def link_keywords(linking: Linking, uses: dict[str, int]) -> list[Keyword]:
    """The keywords, sorted by key. `uses` says how often each spelling is used, which only the mappers know."""
    names = [each for each in linking.corrections.thing_settings if each.thing.kind is _KIND]
    # A name that the user gives is one more spelling, by which a keyword joins any other that has it.
    uses = dict.fromkeys([each.value for each in names if each.value], 0) | uses
    linking.corrections.spellings += [
        SpellingCorrection(each.number, Verdict.SAME, each.thing, ThingName(_KIND, each.value, [], []))
        for each in names
        if each.value
    ]
    keywords = [
        Keyword(key, mint(linking.base, _KIND, key), spellings[0], spellings)
        for key, spellings in group_keywords(uses).items()
    ]
    is_corrected = names or any(each.one.kind is _KIND for each in linking.corrections.spellings)
    return sorted(_corrected(linking, keywords, uses) if is_corrected else keywords)


def _corrected(linking: Linking, inferred: list[Keyword], uses: dict[str, int]) -> list[Keyword]:
    tables = linking.tables
    spellings = [Spelling(text, text, each.iri, "", uses[text], "") for each in inferred for text in each.spellings]
    tables.fill(KEYWORD_SPELLINGS, spellings)
    add_spellings(tables, _KIND, "FROM keyword_spellings")
    apply_verdicts(linking, _KIND, lambda _: False)
    settings = settings_of_spelled_things(linking, _KIND)
    groups = defaultdict(list)
    for iri, text in tables.rows(f"SELECT iri, text FROM ({spellings_of(_KIND)}) ORDER BY mentions DESC, text"):
        groups[iri].append(text)

    before, keywords = {each.iri: each for each in inferred}, []
    for iri, texts in groups.items():
        is_unchanged = iri in before and before[iri].name in texts
        key, name = (before[iri].key, before[iri].name) if is_unchanged else (keyword_key(texts[0]), texts[0])
        if setting := settings.get(iri, {}).get("name"):
            note_replaced(linking, iri, setting, name)
            name = setting.value
        if name and uses.get(texts[0]):
            keywords.append(Keyword(key, iri, name, texts))
    return keywords
