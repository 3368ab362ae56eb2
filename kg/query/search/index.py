"""Titles and names in SQLite's full-text index."""

import re
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from kg.query.search import people
from kg.query.search.fitting import Entry, Fit, Hit, Standing, fit_of_words, plain_spellings
from kg.query.search.organisations import registered_as
from kg.values.names import name_key
from kg.values.text import clean

_MOST_WORDS = 100  # Any more would narrow nothing down.
_NEAR_WORDS = 5  # tried for each word of a slip
_NEAR_LABELS = 200
_BETWEEN_AUTHORS = re.compile(r"\b(?:et al|and)\b")
_MATCHING = "rowid IN (SELECT rowid FROM text WHERE text MATCH ?)"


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
                CREATE TABLE entries (iri, kind, label, spelling, standing, works, context, plain);
                CREATE INDEX organisations ON entries (iri) WHERE kind = 'organisation';
                CREATE VIRTUAL TABLE text USING fts5(
                    plain, context, content='', detail=column, columnsize=0, tokenize=ascii
                );
                CREATE VIRTUAL TABLE words USING fts5vocab(text, row)
            """)
            database.create_function("family_name", 1, people.family_name)
            with database:
                rows = ((*entry, plain) for entry in entries for plain in plain_spellings(entry.spelling))
                database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
                database.execute("""
                    INSERT INTO text (rowid, plain, context)
                    SELECT rowid, plain, CASE kind WHEN 'person' THEN family_name(context) ELSE context END FROM entries
                """)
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

    def find(
        self, text: str, kinds: Collection[str] = (), limit: int | None = None, *, as_spelt: bool = False
    ) -> tuple[list[Hit], int]:
        """The things that fit, the best first, and how many there are in all.

        With `as_spelt`, only those whose label has every typed word.
        """
        text = clean(text)
        hits = [*self._with_words(text, kinds)]

        wanted = set() if as_spelt else set(kinds or ("person", "organisation", "work"))
        if "person" in wanted and people.is_name(text):
            hits += self._people_named(text)
            hits += [] if any(hit.kind == "person" for hit in hits) else self._people_read_otherwise(text)
        if "organisation" in wanted:
            hits += self._organisations_also_called(text)
        if "work" in wanted and not any(hit.kind == "work" for hit in hits):
            hits += self._works_cited_as(text)
        # A thing that was found in several ways counts by its best fit, and by its greatest closeness.
        best: dict[str, Hit] = {}
        for hit in sorted(hits, key=lambda hit: (-hit.fit, -hit.closeness, hit.standing)):
            if hit.closeness > best.setdefault(hit.iri, hit).closeness:
                best[hit.iri] = best[hit.iri]._replace(closeness=hit.closeness)
        return sorted(best.values(), key=Hit.order)[:limit], len(best)

    def did_you_mean(self, text: str, kinds: Collection[str] = ()) -> str:
        """The label that the text would find but for a slip or two, if there is one."""
        from rapidfuzz import fuzz

        if not (words := _typed_words(text)[0]):
            return ""
        choices = (" OR ".join([f'"{word}"*', *(f'"{near}"' for near in self._near(word))]) for word in words)
        rows = self._database.execute(
            f"""SELECT label, plain, works FROM entries WHERE {_MATCHING} AND {_is_of(kinds)}
            AND standing != {Standing.ALIAS} ORDER BY length(plain) LIMIT {_NEAR_LABELS}""",
            [f"plain : ({' AND '.join(f'({each})' for each in choices)})", *kinds],
        )
        best = max(rows, key=lambda row: (fuzz.token_sort_ratio(" ".join(words), row[1]), row[2]), default=("",))
        return str(best[0])

    def _with_words(self, text: str, kinds: Collection[str]) -> Iterator[Hit]:
        for words in filter(None, _typed_words(text)):
            for entry, plain in self._matching(f"plain : ({_all_of(words)})", kinds):
                fitting = fit_of_words(words, plain, entry.kind == "person")
                if fitting and (entry.standing != Standing.ALIAS or fitting[0] is Fit.ALL_WORDS):
                    yield _hit(entry, *fitting)

    def _people_named(self, text: str) -> Iterator[Hit]:
        """Those whose names a build could take for this one, such as "Guy Blelloch" for "Blelloch GE"."""
        if " " in (key := name_key(text)):
            for entry, _ in self._matching(
                f'context : "{people.family_name(key)}" AND plain : "{key[0]}"*', ["person"]
            ):
                if closeness := people.closeness_of_names(text, entry.context):
                    yield _hit(entry, Fit.OTHER_FORM, closeness)

    def _people_read_otherwise(self, text: str) -> list[Hit]:
        for reading, fit in people.other_readings(text):
            whole = (hit for hit in self._with_words(reading, ["person"]) if hit.fit >= Fit.WHOLE_WORDS)
            if hits := [hit._replace(fit=fit) for hit in (*whole, *self._people_named(reading))]:
                return hits
        return []

    def _organisations_also_called(self, text: str) -> Iterator[Hit]:
        for iri in registered_as(text):
            for entry, _ in self._entries("kind = 'organisation' AND iri = ?", [iri]):
                yield _hit(entry, Fit.OTHER_FORM, 1)

    def _works_cited_as(self, text: str) -> Iterator[Hit]:
        """Those that have the words between their title, their authors and their year."""
        for typed in _typed_words(text):
            if words := _BETWEEN_AUTHORS.sub("", " ".join(typed)).split():
                # Some author of most works has a word that begins with any one letter or two.
                match = " AND ".join(f'"{word}"' + "*" * (len(word) > 2) for word in words)
                for entry, plain in self._matching(match, ["work"]):
                    title = plain.split()
                    yield _hit(entry, Fit.LOOSE, sum(word in title for word in words) / max(len(title), len(words)))

    def _matching(self, match: str, kinds: Collection[str]) -> Iterator[tuple[Entry, str]]:
        return self._entries(f"{_MATCHING} AND {_is_of(kinds)}", [match, *kinds])

    def _entries(self, condition: str, values: list[str]) -> Iterator[tuple[Entry, str]]:
        """Each with the folded words of its spelling."""
        rows = self._database.execute(f"SELECT * FROM entries WHERE {condition}", values)
        return ((Entry._make(row[:-1]), row[-1]) for row in rows)

    def _near(self, word: str) -> list[str]:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        if len(word) < 3:
            return []
        most = 1 if len(word) < 8 else 2
        query = "SELECT term FROM words WHERE abs(length(term) - ?) <= ? ORDER BY doc DESC"
        known = [term for (term,) in self._database.execute(query, (len(word), most))]
        return [
            near
            for near, _, _ in process.extract(word, known, scorer=OSA.distance, score_cutoff=most, limit=_NEAR_WORDS)
        ]


def _hit(entry: Entry, fit: Fit, closeness: float) -> Hit:
    return Hit(entry.iri, entry.kind, entry.label, entry.spelling, entry.standing, entry.works, fit, closeness)


def _connect(address: str | Path) -> sqlite3.Connection:
    database = sqlite3.connect(address, uri=True, check_same_thread=False)
    # A search sorts in memory, so that it needs no room on a disk.
    database.execute("PRAGMA temp_store = MEMORY")
    return database


def _typed_words(text: str) -> list[list[str]]:
    """The words of each of its plain spellings."""
    return [plain.split()[:_MOST_WORDS] for plain in plain_spellings(text)]


def _all_of(words: list[str]) -> str:
    return " AND ".join(f'"{word}"*' for word in dict.fromkeys(words))


def _is_of(kinds: Collection[str]) -> str:
    return f"kind IN ({', '.join('?' * len(kinds))})" if kinds else "true"
