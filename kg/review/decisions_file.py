"""A spreadsheet of decisions: the candidates file, or a file of the user's own. Every row and column is kept."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from kg.errors import InputError
from kg.model.corrections import Verdict
from kg.model.problems import quoted
from kg.read.files.encoding import encoding_of
from kg.values.spreadsheets import spreadsheet_text
from kg.values.text import clean

SIDES = ("left", "right")
COLUMNS = (
    "verdict",
    "left",
    "left_author",
    "right",
    "right_author",
    "evidence",
    "left_description",
    "right_description",
    "left_name",
    "right_name",
    "copied_from",
)
_POSITION = re.compile(r"([1-9]\d{0,5})(?:[.,]0*)?")
_HEADER = re.compile(r'^(?=.*\bleft\b)(?=.*\bright\b).*?\bverdict"?\s*?([,;\t]|$)', re.I | re.M)


@dataclass(eq=False)
class SheetRow:
    """The cells are by column: those of `COLUMNS` by name, and the user's own by their number."""

    cells: dict[str | int, str]
    file: str = ""
    line: int = 0

    @classmethod
    def of(cls, columns: Iterable[str], values: Iterable[object]) -> Self:
        row = cls({})
        for column, value in zip(columns, values, strict=True):
            row[column] = value
        return row

    def __getitem__(self, column: str) -> str:
        return clean(self.cells.get(column, ""))

    def __setitem__(self, column: str, value: object) -> None:
        self.cells[column] = spreadsheet_text(str(value))

    @property
    def verdict(self) -> Verdict:
        return Verdict(self["verdict"].lower())

    def position(self, side: str) -> int | None:
        """The author's position on this side, from 0."""
        found = _POSITION.fullmatch(self[f"{side}_author"])
        return int(found[1]) - 1 if found else None

    def is_about_a_person(self, side: str = "left") -> bool:
        return bool(self[f"{side}_author"] or self[f"{side}_name"])

    @property
    def subject(self) -> frozenset[tuple[str, object]]:
        """Rows about the same pair have the same subject."""
        return frozenset(
            (self[side], self.position(side) if self[f"{side}_author"] else self[f"{side}_name"]) for side in SIDES
        )

    def filled_cells(self) -> frozenset[tuple[str | int, str]]:
        return frozenset((column, value) for column, value in self.cells.items() if value)

    @property
    def is_the_users(self) -> bool:
        """False for a close call or a merge that bibkg listed and that nobody has touched."""
        has_own_cells = any(value.strip() for column, value in self.cells.items() if column not in COLUMNS)
        is_generated = self["evidence"] and all(" |" in self[f"{side}_description"] for side in SIDES)
        return bool(self["verdict"] or has_own_cells or (not is_generated and any(map(clean, self.cells.values()))))


@dataclass
class Sheet:
    rows: list[SheetRow] = field(default_factory=list)
    headings: dict[str | int, str] = field(default_factory=dict)  # as the user wrote them, in the file's order
    preamble: str = ""  # the lines above the header
    delimiter: str = ","

    def decisions(self) -> list[SheetRow]:
        """The rows that have a verdict. Raises for one that cannot be understood."""
        decided = [row for row in self.rows if row["verdict"]]
        for row in decided:
            if fault := _fault(row):
                raise InputError(f"{row.file}:{row.line}: {fault}")
        return decided

    def keep_the_users_rows(self) -> None:
        self.rows = [row for row in self.rows if row.is_the_users]

    def add_unlisted(self, rows: Iterable[SheetRow]) -> None:
        """Adds those that are about a pair for which the sheet has no row yet."""
        listed = {row.subject for row in self.rows}
        self.rows += [row for row in rows if not listed or row.subject not in listed]

    def to_csv(self) -> bytes:
        """With the mark that makes Excel read UTF-8."""
        headings = self.headings | {column: column for column in COLUMNS if column not in self.headings}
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
    if not (header := _HEADER.search(text)):
        raise InputError(f"{path}: no header row with the columns verdict, left and right")
    preamble, body = text[: header.start()], text[header.start() :]
    sheet = Sheet(preamble=preamble, delimiter=max(",;\t", key=body.partition("\n")[0].count))
    reader = csv.reader(io.StringIO(body), delimiter=sheet.delimiter)
    try:
        for number, heading in enumerate(next(reader)):
            name = clean(heading).lower().replace(" ", "_")
            sheet.headings[name if name in COLUMNS and name not in sheet.headings else number] = heading
        for cells in reader:
            # A note may stand in a column that has no heading.
            sheet.headings |= dict.fromkeys(range(len(sheet.headings), len(cells)), "")
            line = preamble.count("\n") + reader.line_num
            sheet.rows.append(SheetRow(dict(zip(sheet.headings, cells, strict=False)), str(path), line))
    except csv.Error as error:
        raise InputError(f"{path}:{preamble.count(chr(10)) + reader.line_num}: {error}") from error
    return sheet


def _fault(row: SheetRow) -> str:
    if row["verdict"].lower() not in list(Verdict):
        return f"the verdict {quoted(row['verdict'])} must be {', '.join(Verdict)} or empty"
    if any(row[f"{side}_author"] and row.position(side) is None for side in SIDES):
        return "left_author and right_author must be positions, from 1; a name goes under left_name or right_name"
    if row.verdict is Verdict.OMIT:
        return "" if row["left"] and not row.is_about_a_person() else "omit needs a record under left, and no author"
    if row.verdict is Verdict.NOT:
        return "" if row["left"] and row.is_about_a_person() else "not needs a record under left, and its author"
    if not row["left"] or not row["right"]:
        return "a verdict needs a record under both left and right"
    if row.is_about_a_person("left") != row.is_about_a_person("right"):
        return "left_author and right_author must both be positions, from 1, or both be empty"
    return ""
