"""Gives the works that are only cited the titles and years that the user has set."""

from kg.model.corrections import SpelledKind
from kg.resolve.cited.schema import CORRECTED_CITED_WORKS, CorrectedCitedWork
from kg.resolve.context import Linking
from kg.resolve.schema import WANTED, Wanted
from kg.resolve.settings import note_replaced, settings_of_spelled_things


def correct_cited_works(linking: Linking) -> None:
    """Updates `cited_works`. Rankings show the label, which is a reference as it was printed, so that changes too."""
    tables = linking.tables
    if not (settings := settings_of_spelled_things(linking, SpelledKind.CITED)):
        return
    tables.fill(WANTED, map(Wanted, settings))
    rows = tables.rows("SELECT iri, label, title, year FROM cited_works WHERE iri IN (FROM wanted)")
    works = [CorrectedCitedWork(*row) for row in rows]
    for work in works:
        for field, setting in settings.pop(work.iri).items():
            replaced, value = getattr(work, field), setting.value
            note_replaced(linking, work.iri, setting, replaced)
            setattr(work, field, value)
            if replaced and replaced in work.label:
                work.label = work.label.replace(replaced, value, 1) or work.label
            elif value:
                work.label = f"{work.label}, {value}"
    for own in settings.values():
        for setting in own.values():
            linking.corrections.unused[setting.number] = "no reference describes that work, or the input holds it"
    tables.fill(CORRECTED_CITED_WORKS, works)
    tables.run("""
        UPDATE cited_works SET label = new.label, title = new.title, year = new.year
        FROM corrected_cited_works new WHERE new.iri = cited_works.iri
    """)
