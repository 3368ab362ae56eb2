"""The spreadsheet of close calls, which becomes a file of decisions once a person fills in its verdicts."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct

from kg.errors import InputError
from kg.model.problems import quoted
from kg.read.encoding import encoding_of
from kg.values.text import clean, spreadsheet_text

COLUMNS = (
    "verdict",
    "left",
    "left_author",
    "right",
    "right_author",
    "evidence",
    "left_description",
    "right_description",
)
_VERDICTS = {"same": True, "different": False}
_POSITION = re.compile(r"([1-9]\d{0,5})(?:[.,]0*)?")
_HEADER = re.compile(r'^(?=.*\bleft\b)(?=.*\bright\b).*?\bverdict"?\s*?([,;\t]|$)', re.I | re.M)


class Decision(Struct, frozen=True):
    line: int
    is_same: bool
    records: tuple[str, str]
    authors: tuple[int, int] | None  # positions from 1, when it is about two people
    cells: tuple[str, ...]  # in the order of COLUMNS


def read_decisions(path: Path) -> list[Decision]:
    """The rows that have a verdict."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    text = data.decode(encoding_of(data), "replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not (header := _HEADER.search(text)):
        raise InputError(f"{path}: no header row with the columns verdict, left and right")
    body = text[header.start() :]
    rows = csv.reader(io.StringIO(body), delimiter=max(",;\t", key=body.partition("\n")[0].count))
    names = [clean(name).lower().replace(" ", "_") for name in next(rows)]
    decisions = []
    line = first_line = text.count("\n", 0, header.start())
    try:
        for row in rows:
            line = first_line + rows.line_num
            cells = dict.fromkeys(COLUMNS, "") | dict(zip(names, map(clean, row), strict=False))
            if cells["verdict"]:
                decisions.append(_decision(cells, line))
    except (ValueError, csv.Error) as error:
        raise InputError(f"{path}:{line}: {error}") from error
    return decisions


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With the mark that makes Excel read UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([COLUMNS, *([spreadsheet_text(str(cell)) for cell in row] for row in rows)])
    return text.getvalue().encode("utf-8-sig")


def _decision(cells: dict[str, str], line: int) -> Decision:
    if (is_same := _VERDICTS.get(cells["verdict"].lower())) is None:
        raise ValueError(f"the verdict {quoted(cells['verdict'])} must be same, different or empty")
    if not cells["left"] or not cells["right"]:
        raise ValueError("a verdict needs a record under both left and right")
    authors = None
    if cells["left_author"] or cells["right_author"]:
        left, right = _POSITION.fullmatch(cells["left_author"]), _POSITION.fullmatch(cells["right_author"])
        if not left or not right:
            raise ValueError("left_author and right_author must both be positions, from 1, or both be empty")
        authors = int(left[1]), int(right[1])
    return Decision(line, is_same, (cells["left"], cells["right"]), authors, tuple(cells[name] for name in COLUMNS))
