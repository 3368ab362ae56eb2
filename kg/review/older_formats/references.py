"""Earlier releases cut some references at the semicolons between their authors, and made a work of the last piece."""

from kg.model.corrections import SpelledKind
from kg.resolve.spill.tables import Tables


def add_spellings_of_cut_references(tables: Tables) -> None:
    """Adds to `retired_spellings` the whole reference of which each such piece is the end."""
    if tables.rows("FROM retired_spellings LIMIT 1"):
        tables.run(f"""
            INSERT INTO retired_spellings
            SELECT old.iri, whole.text, old.mentions FROM retired_spellings old JOIN spellings whole
                ON whole.kind = '{SpelledKind.CITED}' AND string_split(whole.text, '; ')[-1] = old.text
            WHERE whole.text != old.text
        """)
