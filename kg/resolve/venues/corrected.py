"""Gives conference series the names that the user has set. Other venues are records, and are corrected as works are."""

from msgspec.structs import replace

from kg.model.corrections import SpelledKind
from kg.resolve.context import Linking
from kg.resolve.settings import note_replaced, settings_of_spelled_things
from kg.resolve.spill.tables import literal


def correct_series(linking: Linking) -> None:
    """Updates `series`. A setting for a venue that names no journal or volume may name a conference."""
    tables, unused = linking.tables, linking.corrections.unused
    left_over = [each for each in linking.corrections.thing_settings if each.number in unused]
    own = replace(linking, corrections=replace(linking.corrections, spellings=[], thing_settings=left_over, unused={}))
    for iri, settings in settings_of_spelled_things(own, SpelledKind.VENUE).items():
        for (replaced,) in tables.rows(f"SELECT DISTINCT title FROM series WHERE iri = {literal(iri)}"):
            for field, setting in settings.items():
                if field in ("name", "title") and setting.value:
                    unused.pop(setting.number, None)
                    note_replaced(linking, iri, setting, replaced)
                    tables.run(f"UPDATE series SET title = {literal(setting.value)} WHERE iri = {literal(iri)}")
                else:
                    unused[setting.number] = "a conference has only a name"
