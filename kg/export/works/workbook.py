"""The table of works for Excel.

XlsxWriter makes the workbook with its row of headings. The other rows are put into its sheet as plain XML, since the
library would take as long for them as all the rest of the export.
"""

import io
import re
from datetime import datetime
from functools import partial
from pathlib import Path

from kg.errors import InputError
from kg.export.archive import writing_archive
from kg.export.works.tables import COLUMNS, cells_of
from kg.export.works.work import Work
from kg.export.works.work_list import WorkList

CREATED = datetime(2000, 1, 1)  # With the present time, the same cells would never give the same file.
_EXCEL_ROWS, _EXCEL_CELL = 1_048_576, 32_767
_NUMBERS = "Year", "Cited by"
_SHEET, _END_OF_ROWS = "xl/worksheets/sheet1.xml", b"</sheetData>"
_ROW = "\0"  # It stands for the number of a row, which the process that makes the row does not know.
# Excel reads "_x0041_" as the letter A, unless the first underscore is itself written in that way.
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[\da-fA-F]{4}_)")


def write_workbook(works: WorkList, path: Path) -> None:
    from xlsxwriter.utility import xl_col_to_name

    if (count := len(works.iris)) >= _EXCEL_ROWS:
        raise InputError(f"A sheet holds {_EXCEL_ROWS - 1:,} works, and these are {count:,}. Export to .csv.")
    rows = works.each(partial(_row, list(map(xl_col_to_name, range(len(COLUMNS))))))
    parts, cut = _workbook_with_headings(count), 0
    parts[_SHEET], _, end_of_sheet = parts[_SHEET].partition(_END_OF_ROWS)
    with writing_archive(path, parts) as files:
        for name, content in parts.items():
            files[name].write(content)
        for number, (row, cut_cells) in enumerate(rows, 2):
            files[_SHEET].write(row.replace(_ROW.encode(), b"%d" % number))
            cut += cut_cells
        files[_SHEET].write(_END_OF_ROWS + end_of_sheet)
    if cut:
        works.notes.append(f"Cells cut to Excel's {_EXCEL_CELL:,} characters: {cut:,}. A .csv file holds them whole.")


def _workbook_with_headings(count: int) -> dict[str, bytes]:
    """Its parts by their names."""
    from zipfile import ZipFile

    from xlsxwriter import Workbook
    from xlsxwriter.utility import xl_range

    with Workbook(packed := io.BytesIO(), {"in_memory": True}) as workbook:
        workbook.set_properties({"created": CREATED})
        sheet = workbook.add_worksheet("Works")
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, 1, 50)
        sheet.set_column(2, len(COLUMNS) - 1, 16)
        sheet.write_row(0, 0, list(COLUMNS), workbook.add_format({"bold": True}))
    with ZipFile(packed) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    # Some readers stop at the last row that the sheet declares.
    declared, filled = (f'<dimension ref="{xl_range(0, 0, last, len(COLUMNS) - 1)}"'.encode() for last in (0, count))
    return parts | {_SHEET: parts[_SHEET].replace(declared, filled)}


def _row(letters: list[str], work: Work) -> tuple[bytes, int]:
    """The row's XML, and how many of its cells had to be shortened."""
    cells, cut = [], 0
    for letter, heading, text in zip(letters, COLUMNS, cells_of(work), strict=True):
        if not text:
            continue
        if heading in _NUMBERS and text.isdecimal():
            cells.append(f'<c r="{letter}{_ROW}"><v>{int(text)}</v></c>')
            continue
        if _is_too_long(text):
            text = _shortened(text, is_people=heading in ("Authors", "Editors"))
            cut += 1
        # A cell of this type is never a formula or a link.
        cells.append(f'<c r="{letter}{_ROW}" t="inlineStr"><is><t>{_escaped(text)}</t></is></c>')
    return f'<row r="{_ROW}">{"".join(cells)}</row>'.encode(), cut


def _is_too_long(text: str) -> bool:
    """Excel counts in UTF-16, where a mathematical letter or an emoji is two characters."""
    return len(text) > _EXCEL_CELL // 2 and len(text.encode("utf-16-le")) > 2 * _EXCEL_CELL


def _shortened(text: str, is_people: bool) -> str:
    start = text.encode("utf-16-le")[: 2 * (_EXCEL_CELL - 10)].decode("utf-16-le", "ignore")
    return f"{start.rpartition('; ')[0]}; et al." if is_people else f"{start} …"


def _escaped(text: str) -> str:
    """The text of a `Work` is clean, so it has no character that XML forbids."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return _LIKE_AN_ESCAPE.sub("_x005F_", text) if "_x" in text else text
