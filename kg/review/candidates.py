"""The candidates file from one build to the next: the user's rows stay, and the close calls are listed anew."""

from collections.abc import Iterator
from pathlib import Path

from kg.errors import InputError
from kg.resolve.spill.tables import Tables
from kg.review.decisions_file import COLUMNS, SIDES, Sheet, SheetRow, read_sheet
from kg.review.naming import BAR, WORK_DESCRIPTION

MAX_CLOSE_CALLS = 5000  # of works, and as many of people
_PINS = [f"{side}_{fact}" for side in SIDES for fact in ("name", "description")]


class Candidates:
    def __init__(self, path: Path, own_file: Path | None, applies_verdicts: bool) -> None:
        """`own_file` is a further file of decisions. It is never written to: its verdicts are copied into `path`."""
        self._path = path
        self._as_found = _content(path)
        self._sheet = self._read()
        self.decisions = self._sheet.decisions() if applies_verdicts else []
        self.overruled: list[SheetRow] = []  # by a row of `own_file`
        if own_file and not (path.exists() and own_file.exists() and own_file.samefile(path)):
            self._adopt(own_file)

    def to_csv(self, tables: Tables) -> bytes:
        # The user may have saved more verdicts while the build ran.
        sheet = self._sheet if _content(self._path) == self._as_found else self._read()
        sheet.add_unlisted(_close_calls(tables))
        return sheet.to_csv()

    def _read(self) -> Sheet:
        try:
            sheet = read_sheet(self._path) if self._as_found.strip() else Sheet()
        except InputError as error:
            advice = "Mend or remove that file: the build would replace it, and lose its verdicts."
            raise InputError(f"{error}\n{advice}") from None
        sheet.keep_the_users_rows()
        return sheet

    def _adopt(self, own_file: Path) -> None:
        """The file's rows take the place of their earlier copies, and keep the names that those were given."""
        earlier = {row.subject: row for row in self.decisions}
        copies = {row for row in self.decisions if row["copied_from"] == own_file.name}
        adopted = []
        for given in read_sheet(own_file).decisions():
            row = SheetRow({column: given.cells.get(column, "") for column in COLUMNS}, given.file, given.line)
            row["copied_from"] = own_file.name
            if twin := earlier.get(row.subject):
                if twin not in copies and twin.verdict is row.verdict:
                    continue
                if twin not in copies:
                    self.overruled.append(twin)
                if twin["left"] == row["left"]:
                    row.cells |= {column: twin.cells.get(column, "") for column in _PINS if not row[column]}
            adopted.append(row)
        self._sheet.rows = [row for row in self._sheet.rows if row not in copies] + adopted
        self.decisions = [row for row in self.decisions if row not in copies and row not in self.overruled] + adopted


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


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
