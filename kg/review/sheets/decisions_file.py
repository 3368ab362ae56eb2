"""A spreadsheet of decisions: the candidates file, or a file of the user's own. Every row and column is kept."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Literal

from kg.errors import InputError
from kg.model.corrections import Verdict
from kg.read.files.encoding import encoding_of
from kg.review.sheets.row_faults import fault_of
from kg.review.sheets.sheet_rows import COLUMNS, SIDES, SheetRow
from kg.values.text import clean

_THESAURUS_HEADER = re.compile(r'\s*"?label"?([\t,;])"?replace by"?', re.I)
_HEADER = re.compile(r'^(?=.*\bleft\b)(?=.*\b(?:right|field)\b).*?\bverdict"?\s*?(?:[,;\t]|$)', re.I | re.M)


@dataclass
class Sheet:
    rows: list[SheetRow] = field(default_factory=list)
    headings: dict[str | int, str] = field(default_factory=dict)  # as the user wrote them, in the file's order
    preamble: str = ""  # the lines above the header
    delimiter: str = ","
    is_thesaurus: bool = False  # It cannot be written back.

    def decisions(self) -> list[SheetRow]:
        """The rows that have a verdict. Raises for one that cannot be understood."""
        decided = [row for row in self.rows if row["verdict"]]
        for row in decided:
            if fault := fault_of(row):
                raise InputError(f"{row.place}: {fault}")
        return decided

    def keep_the_users_rows(self) -> None:
        self.rows = [row for row in self.rows if row.is_the_users]

    def add_unlisted(self, rows: Iterable[SheetRow]) -> None:
        """Adds those that are about a pair for which the sheet has no row yet."""
        listed = {row.subject for row in self.rows}
        self.rows += [row for row in rows if not listed or row.subject not in listed]

    def to_csv(self, columns: Iterable[str] = COLUMNS) -> bytes:
        """With the mark that makes Excel read UTF-8. Those of these columns that it lacks are added."""
        headings = self.headings | {column: column for column in columns if column not in self.headings}
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self.delimiter)
        writer.writerow(headings.values())
        writer.writerows([row.cells.get(column, "") for column in headings] for row in self.rows)
        return (self.preamble.replace("\n", "\r\n") + text.getvalue()).encode("utf-8-sig")


def read_sheet(path: Path) -> Sheet:
    try:
        return parse_sheet(path.read_bytes(), path)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def parse_sheet(data: bytes, path: Path) -> Sheet:
    text = data.decode(encoding_of(data), "replace").removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if header := _THESAURUS_HEADER.match(text):
        return _thesaurus(text, header[1], path)
    if not (header := _HEADER.search(text)):
        raise InputError(f"{path}: no header row with the columns verdict, left and right, or label and replace by")
    preamble, body = text[: header.start()], text[header.start() :]
    sheet = Sheet(preamble=preamble, delimiter=max(",;\t", key=body.partition("\n")[0].count))
    if (start := _open_quotation(body, sheet.delimiter)) is not None:
        line = text.count("\n", 0, len(preamble) + start) + 1
        raise InputError(
            f"{path}:{line}: a quotation mark is never closed, so the rows below it cannot be read. "
            "Close it at the end of its cell, and double any that stands inside the cell"
        )
    reader = csv.reader(io.StringIO(body), delimiter=sheet.delimiter)
    try:
        for number, heading in enumerate(next(reader)):
            name = clean(heading).lower().replace(" ", "_")
            sheet.headings[name if name in COLUMNS and name not in sheet.headings else number] = heading
        for cells in reader:
            # A note may stand in a column that has no heading.
            sheet.headings |= dict.fromkeys(range(len(sheet.headings), len(cells)), "")
            line = preamble.count("\n") + reader.line_num
            sheet.rows.append(SheetRow(dict(zip_longest(sheet.headings, cells, fillvalue="")), str(path), line))
    except csv.Error as error:
        raise InputError(f"{path}:{preamble.count(chr(10)) + reader.line_num}: {error}") from error
    return sheet


def _open_quotation(text: str, delimiter: str) -> int | None:
    """Where a cell starts that takes in the lines below it, because its closing quotation mark is missing.

    Such a cell runs on to the end of the file, or to the opening mark of a later cell, which has text right behind it.
    """
    quoted_cell = rf'(?<![^{delimiter}\n])"(?P<text>(?:[^"]++|"")*+)(?P<end>" *(?![^{delimiter}\n]))?'
    for cell in re.finditer(quoted_cell, text):
        if not cell["end"] and "\n" in (cell["text"].rstrip() if cell.end() == len(text) else cell["text"]):
            return cell.start()
    return None


def _thesaurus(text: str, delimiter: str, path: Path) -> Sheet:
    """VOSviewer's file of labels to replace. A label with no replacement is to be ignored."""
    rows = []
    # Each line is read alone, so that a label with a stray quotation mark cannot swallow the lines below it.
    for number, line in enumerate(text.split("\n"), 1):
        quoting: Literal[0, 3] = csv.QUOTE_NONE if line.count('"') % 2 else csv.QUOTE_MINIMAL
        cells = next(csv.reader([line], delimiter=delimiter, quoting=quoting), [])
        if cells and cells[0].strip():
            row = SheetRow({"verdict": Verdict.REPLACE}, str(path), number)
            for side, label in zip(SIDES, cells, strict=False):
                row[side] = label
            rows.append(row)
    return Sheet(rows[1:], is_thesaurus=True)
