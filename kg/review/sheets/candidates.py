"""The candidates file from one build to the next: the user's rows stay, and the close calls are listed anew."""

import os
import time
from dataclasses import replace
from pathlib import Path

from kg.errors import InputError
from kg.resolve.spill.tables import Tables
from kg.review.sheets.adopting import adopt
from kg.review.sheets.close_calls import close_calls
from kg.review.sheets.decisions_file import Sheet, parse_sheet, read_sheet
from kg.review.sheets.editing import content_of
from kg.review.sheets.sheet_rows import SheetRow

_SAVING_SECONDS = 0.2  # A file that has not changed for this long is no longer being saved.


class Candidates:
    def __init__(self, path: Path, own_files: list[Path], applies_verdicts: bool) -> None:
        """The user's own files of corrections are never written to: their rows are copied into `path`."""
        self.path, self._applies_verdicts = path, applies_verdicts
        self._given = {
            file: read_sheet(file).decisions()
            for file in own_files
            if not (path.exists() and file.exists() and os.path.samefile(file, path))
        }
        self._as_found = content_of(path)
        self._sheet = self._parse(self._as_found)
        typed = set(self._sheet.rows)
        self.overruled = self._adopt(self._sheet)  # by a row of one of `own_files`
        self.decisions: list[SheetRow] = []
        if applies_verdicts:
            # The rows that were just copied have been checked already.
            Sheet([row for row in self._sheet.rows if row in typed]).decisions()
            overruled = set(self.overruled)
            self.decisions = [row for row in self._sheet.rows if row["verdict"] and row not in overruled]
        # Applying a decision fills in its row. This is what the rows held before that.
        self._cells_as_found = {row: row.cells.copy() for row in self._sheet.rows}
        self._close_calls: list[SheetRow] = []

    def list_close_calls(self, tables: Tables) -> None:
        self._close_calls = list(close_calls(tables))

    def write(self, draft: Path) -> list[SheetRow]:
        """Returns the decisions that the user has saved while the build ran, which it has not applied."""
        late = self._take_in_changes()
        sheet = replace(self._sheet, rows=list(self._sheet.rows))
        sheet.add_unlisted(self._close_calls)
        draft.write_bytes(sheet.to_csv())
        return late

    def write_again_if_saved(self, draft: Path) -> None:
        while content_of(self.path) != self._as_found:
            self.write(draft)

    def _take_in_changes(self) -> list[SheetRow]:
        if content_of(self.path) == self._as_found:
            return []
        while (content := content_of(self.path)) != self._as_found:
            self._as_found = content
            time.sleep(_SAVING_SECONDS)
        self._sheet = self._parse(self._as_found)
        self._adopt(self._sheet)
        unchanged = {SheetRow(cells).filled_cells(): row for row, cells in self._cells_as_found.items()}
        self._sheet.rows = [unchanged.get(row.filled_cells(), row) for row in self._sheet.rows]
        known = {(row.answer, row.subject) for row in (*self.decisions, *self.overruled)}
        late = [row for row in self._sheet.rows if row["verdict"] and (row.answer, row.subject) not in known]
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
        overruled = {row for file, given in self._given.items() for row in adopt(sheet, self.path.parent, given, file)}
        # A later file may have replaced the copy of its own that an earlier file overruled.
        return [row for row in sheet.rows if row in overruled]
