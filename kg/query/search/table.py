"""The entries of one kind of thing, in SQLite's full-text index."""

import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from kg.query.search.fitting import Entry, plain_spellings

_NEAR_WORDS = 5  # tried for each word of a slip

Found = Iterator[tuple[Entry, str]]
"""Entries, each with the folded words of its spelling."""


class Table:
    """A match is a query of FTS5 over the columns `plain`, the folded words of a spelling, and `context`."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    @classmethod
    def of(cls, entries: Iterable[Entry], file: Path | None = None) -> "Table":
        """Raises OSError if the file cannot be written, as on a full disk."""
        try:
            database = _connect(file or ":memory:")
            database.executescript("""
                PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
                CREATE TABLE entries (iri, kind, label, spelling, standing, works, context, plain);
                CREATE VIRTUAL TABLE text USING fts5(
                    plain, context, content='', detail=column, columnsize=0, tokenize=ascii
                );
                CREATE VIRTUAL TABLE words USING fts5vocab(text, col)
            """)
            with database:
                rows = ((*entry, plain) for entry in entries for plain in plain_spellings(entry.spelling))
                database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
                database.execute("INSERT INTO text (rowid, plain, context) SELECT rowid, plain, context FROM entries")
        except sqlite3.OperationalError as error:
            raise OSError(f"Cannot write the text index: {error}") from error
        return cls(database)

    @classmethod
    def open(cls, file: Path) -> "Table":
        try:
            return cls(_connect(f"{file.absolute().as_uri()}?immutable=1"))
        except sqlite3.DatabaseError as error:
            raise OSError(f"Cannot open the text index: {error}") from error

    def close(self) -> None:
        self._database.close()

    def matching(self, match: str, shortest: int | None = None) -> Found:
        """All that match, or only so many of the `shortest`."""
        order = f"ORDER BY length(plain) LIMIT {shortest}" if shortest else ""
        return self._entries(f"rowid IN (SELECT rowid FROM text WHERE text MATCH ?) {order}", match)

    def with_iri(self, iri: str) -> Found:
        return self._entries("iri = ?", iri)

    def near_words(self, word: str) -> list[str]:
        """The words of the spellings that this one may be a slip for."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        if len(word) < 3:
            return []
        most = 1 if len(word) < 8 else 2
        query = "SELECT term FROM words WHERE col = 'plain' AND abs(length(term) - ?) <= ? ORDER BY doc DESC"
        known = [term for (term,) in self._database.execute(query, (len(word), most))]
        found = process.extract(word, known, scorer=OSA.distance, score_cutoff=most, limit=_NEAR_WORDS)
        return [near for near, _, _ in found]

    def _entries(self, condition: str, value: str) -> Found:
        rows = self._database.execute(f"SELECT * FROM entries WHERE {condition}", [value])
        return ((Entry._make(row[:-1]), row[-1]) for row in rows)


def _connect(address: str | Path) -> sqlite3.Connection:
    database = sqlite3.connect(address, uri=True, check_same_thread=False)
    # A search sorts in memory, so that it needs no room on a disk.
    database.execute("PRAGMA temp_store = MEMORY")
    return database
