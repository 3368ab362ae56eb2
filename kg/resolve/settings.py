"""The values that the user has set: which of them hold for a thing, and what each has replaced."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from kg.model.corrections import Setting, SpelledKind
from kg.model.settable import IDENTIFYING_FIELDS
from kg.resolve.context import Linking
from kg.resolve.named_spellings import NamedSpellings
from kg.resolve.schema import ReplacedValue
from kg.resolve.spellings import spellings_of
from kg.values.text import clean

Settings = dict[str, Setting[Any]]  # the settings of one thing, by field


def settings_by_thing(linking: Linking, found: Iterable[tuple[Setting[Any], str]]) -> dict[str, Settings]:
    """Takes each setting with the thing that it is for. Of two rows for one field, the later holds."""
    by_thing: dict[str, Settings] = defaultdict(dict)
    for setting, thing in found:
        if (earlier := by_thing[thing].get(setting.field)) and earlier.value != setting.value:
            linking.corrections.unused[earlier.number] = f"the row at {setting.place} sets this field too"
        by_thing[thing][setting.field] = setting
    return dict(by_thing)


def settings_of_spelled_things(linking: Linking, kind: SpelledKind) -> dict[str, Settings]:
    """The settings of each thing of this kind, by IRI.

    Call this after `apply_verdicts`, which deals with the settings of identifiers. Those are left out here.
    """
    named = NamedSpellings(linking, kind, spellings_of(kind)).settings(lambda field: field not in IDENTIFYING_FIELDS)
    return settings_by_thing(linking, [(setting, iri) for setting, side in named for iri in sorted(side.iris)])


def note_replaced(linking: Linking, iri: str, setting: Setting[Any], replaced: str) -> None:
    linking.replaced.append(ReplacedValue(iri, setting.field, setting.value, replaced, clean(setting.place)))
