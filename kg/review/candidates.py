"""The candidates file from one build to the next: the user's rows stay, and the close calls are listed anew."""

import os
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from kg.errors import InputError
from kg.resolve.spill.tables import Tables
from kg.review.adopting import adopt
from kg.review.decisions_file import Sheet, SheetRow, parse_sheet, read_sheet
from kg.review.naming import BAR, WORK_DESCRIPTION

MAX_CLOSE_CALLS = 5000  # of works, and as many of people
_SAVING_SECONDS = 0.2  # A file that has not changed for this long is no longer being saved.


class Candidates:
    def __init__(self, path: Path, own_file: Path | None, applies_verdicts: bool) -> None:
        """`own_file` is a further file of decisions. It is never written to: its verdicts are copied into `path`."""
        self.path, self._applies_verdicts = path, applies_verdicts
        is_further = own_file and not (path.exists() and own_file.exists() and os.path.samefile(own_file, path))
        self._own_file = own_file if is_further else None
        self._given = read_sheet(self._own_file).decisions() if self._own_file else []
        self._as_found = _content(path)
        self._sheet = self._parse(self._as_found)
        if applies_verdicts:
            self._sheet.decisions()  # A row that cannot be understood is refused before anything is copied.
        self.overruled = self._adopt(self._sheet)  # by a row of `own_file`
        self.decisions = (
            [row for row in self._sheet.decisions() if row not in self.overruled] if applies_verdicts else []
        )
        # Applying a decision fills in its row. These are the rows by what they held before that.
        self._rows_as_found = {row.filled_cells(): row for row in self._sheet.rows}
        self._close_calls: list[SheetRow] = []

    def list_close_calls(self, tables: Tables) -> None:
        self._close_calls = list(_close_calls(tables))

    def write(self, draft: Path) -> list[SheetRow]:
        """Returns the decisions that the user has saved while the build ran, which it has not applied."""
        late = self._take_in_changes()
        sheet = replace(self._sheet, rows=list(self._sheet.rows))
        sheet.add_unlisted(self._close_calls)
        draft.write_bytes(sheet.to_csv())
        return late

    def write_again_if_saved(self, draft: Path) -> None:
        while _content(self.path) != self._as_found:
            self.write(draft)

    def _take_in_changes(self) -> list[SheetRow]:
        if _content(self.path) == self._as_found:
            return []
        while (content := _content(self.path)) != self._as_found:
            self._as_found = content
            time.sleep(_SAVING_SECONDS)
        self._sheet = self._parse(self._as_found)
        self._adopt(self._sheet)
        self._sheet.rows = [self._rows_as_found.get(row.filled_cells(), row) for row in self._sheet.rows]
        known = {(row["verdict"], row.subject) for row in (*self.decisions, *self.overruled)}
        late = [row for row in self._sheet.rows if row["verdict"] and (row["verdict"], row.subject) not in known]
        return late if self._applies_verdicts else []

    def _parse(self, content: bytes) -> Sheet:
        try:
            sheet = parse_sheet(content, self.path) if content.strip() else Sheet()
        except InputError as error:
            advice = "Mend or remove that file: the build would replace it, and lose its verdicts."
            raise InputError(f"{error}\n{advice}") from None
        sheet.keep_the_users_rows()
        return sheet

    def _adopt(self, sheet: Sheet) -> list[SheetRow]:
        return adopt(sheet, self.path.parent, self._given, self._own_file) if self._own_file else []


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def _close_calls(tables: Tables) -> Iterator[SheetRow]:
    for query, columns in (_WORKS, _WORK_COLUMNS), (_PEOPLE, _PERSON_COLUMNS):
        for values in tables.rows(query):
            yield SheetRow.of(columns, values)


_WORK_COLUMNS = ("left", "right", "evidence", "left_description", "right_description")
_WORKS = f"""
    WITH described AS (
        SELECT id, work_iri, name, {WORK_DESCRIPTION} AS description
        FROM (SELECT id, work_iri, name FROM records) JOIN summaries_with_venue USING (id)
        WHERE id IN (SELECT unnest([one, other]) FROM work_close_calls)
    )
    SELECT a.name, b.name, evidence, a.description, b.description
    FROM work_close_calls JOIN described a ON a.id = one JOIN described b ON b.id = other
    WHERE a.work_iri != b.work_iri
    QUALIFY row_number() OVER (
        PARTITION BY least(a.work_iri, b.work_iri), greatest(a.work_iri, b.work_iri)
        ORDER BY score DESC, one, other) = 1
    ORDER BY score DESC, one, other LIMIT {MAX_CLOSE_CALLS}
"""
_PERSON_COLUMNS = (*_WORK_COLUMNS, "left_author", "right_author", "left_name", "right_name")
# Each step leaves few rows for the next. A merged work's author is named through a record that prints the same name.
_PEOPLE = f"""
    CREATE TABLE listed_calls AS
    WITH sides AS MATERIALIZED (
        SELECT record_offset, position, iri FROM resolved SEMI JOIN (
            SELECT record_offset, position FROM person_close_calls
            UNION SELECT other_offset, other_position FROM person_close_calls
        ) USING (record_offset, position)
    )
    SELECT calls.* FROM person_close_calls calls JOIN sides a USING (record_offset, position)
    JOIN sides b ON b.record_offset = other_offset AND b.position = other_position
    WHERE a.iri != b.iri ORDER BY score DESC, a.iri, b.iri LIMIT {MAX_CLOSE_CALLS};

    CREATE TABLE listed_mentions AS SELECT record_offset, position, name_key FROM mentions SEMI JOIN (
        SELECT record_offset, position FROM listed_calls UNION SELECT other_offset, other_position FROM listed_calls
    ) USING (record_offset, position);

    CREATE TABLE listed_records AS SELECT id, record_offset, work_offset, name AS record, title, year
    FROM records WHERE work_offset IN (SELECT record_offset FROM listed_mentions);

    WITH described AS MATERIALIZED (
        SELECT merged.record_offset, merged.position, record, own.position + 1 AS author, own.name,
            concat_ws('{BAR}', own.name, nullif(own.affiliation, ''), title, year) AS description
        FROM listed_mentions merged JOIN listed_records ON work_offset = merged.record_offset
        JOIN (FROM mentions SEMI JOIN listed_records USING (record_offset)) own
            ON own.record_offset = listed_records.record_offset AND own.name_key = merged.name_key
        QUALIFY row_number() OVER (
            PARTITION BY merged.record_offset, merged.position
            ORDER BY own.position != merged.position, id, own.position) = 1
    )
    SELECT a.record, b.record, evidence, a.description, b.description, a.author, b.author, a.name, b.name
    FROM listed_calls JOIN described a USING (record_offset, position)
    JOIN described b ON b.record_offset = other_offset AND b.position = other_position
    ORDER BY score DESC, a.description, a.record, a.author, b.record, b.author
"""
