"""OpenAlex's entities and redirects on disk, where any worker can look one up."""

import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

import msgspec

from kg.model.records import Entity

if TYPE_CHECKING:
    import sqlite3

_MAX_REDIRECTS = 10
_decode = msgspec.msgpack.Decoder(Entity).decode


class Entities:
    """No file is made, and SQLite is not loaded, until something is added."""

    def __init__(self, folder: str) -> None:
        self._path = os.path.join(folder, "entities.sqlite")
        self._db = self._connect() if os.path.exists(self._path) else None
        self._row = lru_cache(1 << 16)(self._fetch)

    def __bool__(self) -> bool:
        return self._db is not None

    def close(self) -> None:
        if self._db:
            self._db.close()

    def add(self, entities: Iterable[Entity]) -> None:
        """Of two with one id, a redirect wins, then the newer."""
        self._db = self._db or self._connect()
        self._db.executemany(
            """INSERT INTO entities VALUES (?, ?, ?)
               ON CONFLICT DO UPDATE SET rank = excluded.rank, data = excluded.data
               WHERE (excluded.rank, excluded.data) > (rank, data)""",
            (
                (each.openalex, f"{bool(each.merged_into):d}{each.modified}", msgspec.msgpack.encode(each))
                for each in entities
            ),
        )
        self._db.commit()

    def current(self, iri: str) -> str:
        """The id that this one was merged into, or itself."""
        for _ in range(_MAX_REDIRECTS):
            if not (entity := self._row(iri)) or not entity.merged_into:
                break
            iri = entity.merged_into
        return iri

    def get(self, iri: str) -> Entity | None:
        return self._row(self.current(iri)) if self._db and iri else None

    def starting_with(self, start: str) -> Iterator[Entity]:
        if self._db:
            rows = self._db.execute("SELECT data FROM entities WHERE id >= ? AND id < ?", (start, f"{start}~"))
            yield from (_decode(data) for (data,) in rows)

    def _fetch(self, iri: str) -> Entity | None:
        row = self._db.execute("SELECT data FROM entities WHERE id = ?", (iri,)).fetchone() if self._db else None
        return _decode(row[0]) if row else None

    def _connect(self) -> "sqlite3.Connection":
        import sqlite3

        db = sqlite3.connect(self._path)
        db.executescript("""
            PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
            CREATE TABLE IF NOT EXISTS entities (id TEXT PRIMARY KEY, rank TEXT, data BLOB)
        """)
        return db
