"""Titles and names in SQLite's full-text index."""

import re
import sqlite3
from collections.abc import Collection, Iterable
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from kg.values.text import clean, fold

_MOST_WORDS = 100  # Any more would narrow nothing down.
_NEAR_WORDS = 5  # tried for each word of a slip
_NEAR_LABELS = 200
# Chinese and Japanese have no spaces, so each character counts as a word.
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")


class Fit(IntEnum):
    BEGINNINGS = 0  # Each typed word begins a word of the label.
    WHOLE_WORDS = 1
    ALL_WORDS = 2  # The label has these words and no others.


class Entry(NamedTuple):
    iri: str
    kind: str  # work, person, organisation, venue or subject
    property: str
    label: str
    works: int


class Hit(NamedTuple):
    iri: str
    kind: str
    property: str
    label: str
    works: int
    fit: Fit


def plain(text: str) -> str:
    folded = fold(text)
    return folded if folded.isascii() else " ".join(_UNSPACED.sub(r" \g<0> ", folded).split())


class Index:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    @classmethod
    def of(cls, entries: Iterable[Entry], file: Path | None = None) -> "Index":
        """Raises OSError if the file cannot be written, as on a full disk."""
        try:
            database = _connect(file or ":memory:")
            database.executescript("""
                PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
                CREATE TABLE entries (iri, kind, property, label, works, plain);
                CREATE VIRTUAL TABLE text USING fts5(plain, content='', detail=none, columnsize=0, tokenize=ascii);
                CREATE VIRTUAL TABLE words USING fts5vocab(text, row)
            """)
            with database:
                rows = ((*entry, plain(entry[3])) for entry in entries)
                database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", rows)
                database.execute("INSERT INTO text (rowid, plain) SELECT rowid, plain FROM entries")
        except sqlite3.OperationalError as error:
            raise OSError(f"Cannot write the text index: {error}") from error
        return cls(database)

    @classmethod
    def open(cls, file: Path) -> "Index":
        try:
            return cls(_connect(f"{file.absolute().as_uri()}?immutable=1"))
        except sqlite3.DatabaseError as error:
            raise OSError(f"Cannot open the text index: {error}") from error

    def close(self) -> None:
        self._database.close()

    def find(self, text: str, kinds: Collection[str] = (), limit: int = -1, offset: int = 0) -> tuple[list[Hit], int]:
        """The things that have all the words, the best first, and how many there are in all."""
        if not (words := _typed_words(text)):
            return [], 0
        whole = " + ".join(["(instr(' ' || plain || ' ', ?) > 0)"] * len(words))
        # A thing with several labels counts by the one that fits best.
        rows = self._database.execute(
            f"""
            WITH found AS MATERIALIZED (
                SELECT iri, kind, property, label, works, {whole} AS whole, instr(plain, ?) > 0 AS is_in_order,
                    length(plain) - length(replace(plain, ' ', '')) + 1 AS size
                FROM entries WHERE rowid IN (SELECT rowid FROM text WHERE text MATCH ?) AND {_is_of(kinds)}
            ), best AS (
                SELECT *, max(whole * 1000 - size) FROM found GROUP BY iri
            )
            SELECT iri, kind, property, label, works, (whole = ?) + (whole = ? AND size = ?) AS fit, count(*) OVER ()
            FROM best ORDER BY fit DESC, size = ? DESC, whole DESC, is_in_order DESC, size,
                label = ? DESC, works DESC, label, iri
            LIMIT ? OFFSET ?
            """,
            [
                *(f" {word} " for word in words),
                " ".join(words),
                _all_of(words),
                *kinds,
                *[len(words)] * 4,
                clean(text),
                limit,
                offset,
            ],
        ).fetchall()
        return [Hit._make((*row[:5], Fit(row[5]))) for row in rows], rows[0][6] if rows else 0

    def kinds_found(self, text: str) -> set[str]:
        query = "SELECT DISTINCT kind FROM entries WHERE rowid IN (SELECT rowid FROM text WHERE text MATCH ?)"
        words = _typed_words(text)
        return {kind for (kind,) in self._database.execute(query, [_all_of(words)])} if words else set()

    def did_you_mean(self, text: str, kinds: Collection[str] = ()) -> str:
        """The label that the text would find but for a slip or two, if there is one."""
        from rapidfuzz import fuzz

        if not (words := _typed_words(text)):
            return ""
        choices = (" OR ".join([f'"{word}"*', *(f'"{near}"' for near in self._near(word))]) for word in words)
        rows = self._database.execute(
            f"""SELECT label, plain, works FROM entries WHERE rowid IN (SELECT rowid FROM text WHERE text MATCH ?)
            AND {_is_of(kinds)} ORDER BY length(plain) LIMIT {_NEAR_LABELS}""",
            [" AND ".join(f"({each})" for each in choices), *kinds],
        )
        best = max(rows, key=lambda row: (fuzz.token_sort_ratio(" ".join(words), row[1]), row[2]), default=("",))
        return str(best[0])

    def _near(self, word: str) -> list[str]:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        if len(word) < 3:
            return []
        # Slips in the first letter are rare, and looking for them would mean reading every word.
        query = "SELECT term FROM words WHERE term >= ? AND term < ? AND abs(length(term) - ?) <= 2 ORDER BY doc DESC"
        known = [term for (term,) in self._database.execute(query, (word[0], word[0] + "\U0010ffff", len(word)))]
        most = 1 if len(word) < 8 else 2
        return [
            near
            for near, _, _ in process.extract(word, known, scorer=OSA.distance, score_cutoff=most, limit=_NEAR_WORDS)
        ]


def _connect(address: str | Path) -> sqlite3.Connection:
    database = sqlite3.connect(address, uri=True, check_same_thread=False)
    # A search sorts in memory, so that it needs no room on a disk.
    database.execute("PRAGMA temp_store = MEMORY")
    return database


def _typed_words(text: str) -> list[str]:
    return plain(text).split()[:_MOST_WORDS]


def _all_of(words: list[str]) -> str:
    return " AND ".join(f'"{word}"*' for word in dict.fromkeys(words))


def _is_of(kinds: Collection[str]) -> str:
    return f"kind IN ({', '.join('?' * len(kinds))})" if kinds else "true"
