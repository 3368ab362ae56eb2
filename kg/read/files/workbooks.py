"""Workbooks (.xls, .xlsx and .ods) as CSV, so that they are read like any other table."""

import csv
import io
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum

from kg.read.files.archives import Stream
from kg.read.files.other_files import UnknownFormat


def sheets(file: Stream) -> dict[str, bytes]:
    """The sheets that hold anything, by name. Each row is one line, so that a problem's line is the row's number."""
    try:
        return {name: table for name, table in _tables(CalamineWorkbook.from_filelike(file)) if table.strip()}
    except PasswordError:
        raise UnknownFormat("unreadable", "the workbook needs a password; save it without one") from None
    except CalamineError:
        raise UnknownFormat("unknown-format", "this is an office file, but no workbook or a damaged one") from None


def _tables(workbook: CalamineWorkbook) -> Iterator[tuple[str, bytes]]:
    for sheet in workbook.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet:
            rows = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(skip_empty_area=False)
            csv.writer(text := io.StringIO()).writerows(map(_text, row) for row in rows)
            yield sheet.name, text.getvalue().encode()


def _text(value: object) -> str:
    """A workbook holds every number as a fraction, with 15 sound digits. A longer one is written as Excel shows it."""
    if isinstance(value, float) and value.is_integer():
        return f"{value:.0f}" if abs(value) < 1e15 else f"{value:.5E}"
    return " ".join(str(value).splitlines())
