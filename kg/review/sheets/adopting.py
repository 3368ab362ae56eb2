"""Copies the verdicts of a `--decisions` file into the candidates file, where they hold until it is given again."""

import os
from collections import defaultdict
from pathlib import Path

from kg.review.older_formats.sheets import lacks_a_folder
from kg.review.sheets.decisions_file import Sheet
from kg.review.sheets.sheet_rows import COLUMNS, SIDES, SheetRow
from kg.write.files import real_path

_FILLED_IN = ("name", "description")  # by the build that first applies a verdict


def adopt(sheet: Sheet, folder: Path, given: list[SheetRow], file: Path) -> list[SheetRow]:
    """The file's rows take the place of their earlier copies. Returns the sheet's other rows that they overrule."""
    decided = [row for row in sheet.rows if row["verdict"]]
    copies = _copies(decided, folder, given, file)
    earlier = defaultdict(list)
    for row in decided:
        earlier[row.subject].append(row)
    adopted, overruled, source = [], [], _way_to(file, folder)
    for each in given:
        row = each.without_own_columns()
        row["copied_from"] = source
        is_typed_already = False
        for twin in earlier[row.subject]:
            _take_filled_cells(row, twin, is_its_copy=twin in copies)
            if twin not in copies and twin.answer != row.answer:
                overruled.append(twin)
            elif not twin["copied_from"]:
                is_typed_already = True
        if not is_typed_already:
            adopted.append(row)
    sheet.rows = [row for row in sheet.rows if row not in copies] + adopted
    return overruled


def _copies(decided: list[SheetRow], folder: Path, given: list[SheetRow], file: Path) -> set[SheetRow]:
    """The rows that came from this file. Two files may have one base name, and one file may have been moved."""
    by_source = defaultdict(list)
    for row in decided:
        if row["copied_from"]:
            by_source[row["copied_from"]].append(row)
    subjects = {row.subject for row in given}
    copies: set[SheetRow] = set()
    for source, rows in by_source.items():
        noted = real_path(folder / source)
        if not lacks_a_folder(source) and os.path.exists(noted):
            copies.update(rows if os.path.samefile(noted, file) else ())
            continue
        repeated = [row for row in rows if row.subject in subjects]
        has_moved_here = noted.name == file.name and 2 * len(repeated) >= len(rows)
        copies.update(rows if has_moved_here else repeated)
    return copies


def _take_filled_cells(row: SheetRow, twin: SheetRow, is_its_copy: bool) -> None:
    """What a build found out for the earlier row stays, and so do the user's notes beside a copy."""
    is_swapped = (twin["left"], twin.position("left")) != (row["left"], row.position("left"))
    for ours, theirs in zip(SIDES, SIDES[::-1] if is_swapped else SIDES, strict=True):
        for fact in _FILLED_IN:
            if not row[f"{ours}_{fact}"]:
                row.cells[f"{ours}_{fact}"] = twin.cells.get(f"{theirs}_{fact}", "")
    if is_its_copy:
        # Only `set` uses the columns that follow `copied_from`, so a note may stand in them too.
        used = COLUMNS if row.field else COLUMNS[: COLUMNS.index("copied_from") + 1]
        row.cells |= {column: value for column, value in twin.cells.items() if value and column not in used}


def _way_to(file: Path, folder: Path) -> str:
    """A relative path still holds when the whole project is moved."""
    try:
        way = Path(os.path.relpath(real_path(file), real_path(folder))).as_posix()
    except ValueError:  # Windows has no relative path to another drive.
        return real_path(file).as_posix()
    return way if "/" in way else f"./{way}"
