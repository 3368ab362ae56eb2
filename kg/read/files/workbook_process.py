"""The program that `workbooks` runs. It reads a workbook from its input, and reports each sheet as CSV.

It imports nothing of bibkg's, so that it starts quickly.
"""

import csv
import io
import pickle
import sys

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum


def _report(event: str, value: bytes = b"") -> None:
    pickle.dump((event, value), sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _report_sheets(first: int) -> None:
    workbook = CalamineWorkbook.from_filelike(sys.stdin.buffer)
    for name in [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet][first:]:
        _report("sheet", name.encode())
        _report("table", _as_csv(workbook.get_sheet_by_name(name, load_merged_cells=False)))
    _report("end")


def _as_csv(sheet: CalamineSheet) -> bytes:
    """Each row is one line, so that a problem's line is the row's number. Blank rows at the end are left off."""
    writer = csv.writer(text := io.StringIO())
    blank_rows = 0
    for row in sheet.to_python(skip_empty_area=False):
        if row.count("") == len(row) or not "".join(cells := list(map(_text, row))).strip():
            blank_rows += 1
        else:
            text.write("\r\n" * blank_rows)
            writer.writerow(cells)
            blank_rows = 0
    return text.getvalue().encode()


def _text(value: object) -> str:
    """A workbook holds every number as a fraction, with 15 sound digits. A longer one is written as Excel shows it."""
    if isinstance(value, float) and value.is_integer():
        return f"{value:.0f}" if abs(value) < 1e15 else f"{value:.5E}"
    return " ".join(str(value).splitlines())


if __name__ == "__main__":
    try:
        _report_sheets(int(sys.argv[1]))
    except PasswordError:
        _report("password")
    except BaseException as error:  # A panic in calamine is no `Exception`.
        # To end without a report says that the sheet is too large, as it does when the process is ended from outside.
        if not isinstance(error, MemoryError) and "limit exceeded" not in str(error):
            _report("damaged")
