"""The report's tables, and the data of its figures, as a workbook with a sheet for each."""

from pathlib import Path
from typing import Any
from zipfile import ZipFile

from xlsxwriter import Workbook

from kg.export.works.workbook import CREATED
from kg.model.checksum import ARCHIVE_COMMENT
from kg.report.parts import Absent, Cell, Contents, Credit, Figure, MeanYear, Prose, Share, Table, Year

_NUMBER_FORMATS = {Year: "0", MeanYear: "0.0", Credit: "#,##0.000", Share: "0.00%", float: "#,##0.00", int: "#,##0"}
_NARROWEST, _WIDEST = 10, 80


def write_workbook(contents: Contents, path: Path) -> None:
    with Workbook(path, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": CREATED})
        formats: dict[object, Any] = {
            kind: workbook.add_format({"num_format": pattern}) for kind, pattern in _NUMBER_FORMATS.items()
        }
        formats["bold"] = workbook.add_format({"bold": True})
        formats["wrapped"] = workbook.add_format({"text_wrap": True, "valign": "top"})
        _write_contents(workbook.add_worksheet("contents"), contents, formats)
        for _, part in contents.parts():
            if isinstance(table := part.data if isinstance(part, Figure) else part, Table):
                _write_table(workbook.add_worksheet(table.name), table, formats)
    with ZipFile(path, "a") as archive:
        archive.comment = ARCHIVE_COMMENT


def _write_contents(sheet: Any, contents: Contents, formats: dict[object, Any]) -> None:
    """The captions are here, so that each other sheet is a plain table that a program can read."""
    rows = [("", "", contents.title, contents.scope, "")]
    for label, part in contents.parts():
        match part.data if isinstance(part, Figure) else part:
            case Table() as table:
                caption = " ".join([table.caption, *table.cautions])
                rows.append((table.name, label, table.title, caption, "\n".join(table.commands)))
            case Prose(title, text):
                rows.append(("", "", title, text, ""))
            case Absent(title, reason):
                rows.append(("", "Not shown", title, reason, ""))
    for column, width in enumerate((24, 11, 36, 100, 44)):
        sheet.set_column(column, column, width)
    sheet.write_row(0, 0, ["Sheet", "In the report", "Title", "Caption", "Made from"], formats["bold"])
    sheet.freeze_panes(1, 0)
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row):
            sheet.write_string(number, column, text, formats["wrapped"])


def _write_table(sheet: Any, table: Table, formats: dict[object, Any]) -> None:
    for column, cells in enumerate(zip(table.headings, *table.rows, strict=True)):
        longest = max(len(cell) for cell in cells if isinstance(cell, str))
        sheet.set_column(column, column, min(_WIDEST, max(_NARROWEST, longest + 2)))
    sheet.write_row(0, 0, table.headings, formats["bold"])
    sheet.freeze_panes(1, 0)
    for number, row in enumerate(table.rows, 1):
        for column, cell in enumerate(row):
            _write_cell(sheet, number, column, cell, formats)


def _write_cell(sheet: Any, row: int, column: int, cell: Cell, formats: dict[object, Any]) -> None:
    if isinstance(cell, str):
        # A cell that is written as a string is never a formula or a link.
        sheet.write_string(row, column, cell)
    elif cell is not None:
        sheet.write_number(row, column, cell, formats[type(cell)])
