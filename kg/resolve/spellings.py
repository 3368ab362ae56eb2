"""What the resolvers of organisations, venues and cited works have in common.

Each says what every spelling means and why (`add_spellings`), and what it nearly meant (`add_close_calls`). The user's
verdicts outrank that (`spelling_verdicts.py`). `kg explain`, the candidates file and redirects read only these tables.
"""

from kg.model.corrections import SpelledKind
from kg.resolve.schema import CloseCall, Redirect, Spelling
from kg.resolve.spill.tables import Tables, no_rows

SPELLING_COLUMNS = ", ".join(Spelling.__struct_fields__)
_CLOSE_CALL_COLUMNS = ", ".join(CloseCall.__struct_fields__)


def start_spellings(tables: Tables) -> None:
    tables.run(f"""
        CREATE TABLE spellings AS SELECT '' AS kind, * FROM ({no_rows(Spelling)});
        CREATE TABLE close_calls AS SELECT '' AS kind, * FROM ({no_rows(CloseCall)});
        CREATE TABLE joined_things AS {no_rows(Redirect)}
    """)


def add_spellings(tables: Tables, kind: SpelledKind, select: str) -> None:
    """The query has the columns of `Spelling`."""
    tables.run(f"INSERT INTO spellings SELECT '{kind}', {SPELLING_COLUMNS} FROM ({select})")


def add_close_calls(tables: Tables, kind: SpelledKind, select: str) -> None:
    """The query has the columns of `CloseCall`."""
    tables.run(f"INSERT INTO close_calls SELECT '{kind}', {_CLOSE_CALL_COLUMNS} FROM ({select})")


def spellings_of(kind: SpelledKind) -> str:
    """The query for the `Spelling` rows of one kind."""
    return f"SELECT {SPELLING_COLUMNS} FROM spellings WHERE kind = '{kind}'"
