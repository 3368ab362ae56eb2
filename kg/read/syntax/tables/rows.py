"""Lines to rows. A cell may hold line breaks, so only reading from the start tells where a row ends."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import compress
from typing import NamedTuple

from kg.read.files.chunk import MAX_RECORD_BYTES
from kg.read.syntax.tables.dates import ORDERS, readings
from kg.read.syntax.tables.headers import Header, HeaderFinder

_MAX_ROW_LINES = 1000
_MAX_LAST_CELL = 300
_QUOTED_BY_A_SPREADSHEET = re.compile(r'"(?=.*[,;"].*")(?:[^"]|"")*+"')


class Survey(NamedTuple):
    """What only the whole file tells."""

    date_orders: frozenset[str]  # the orders of day and month that fit every date
    filled_columns: frozenset[str]  # those with a value in some row


Context = tuple[Header | None, Survey]


class Row(NamedTuple):
    lines: list[str]
    header: Header | None  # None above the first
    cells: list[str] | None  # The list is empty for a header or an empty row. A broken row has None.
    is_header: bool = False


def rows(text: Iterable[str], header: Header | None, headers: HeaderFinder) -> Iterator[Row]:
    """A broken row is one line long, so that a stray quotation mark does not swallow the rows after it."""
    csv.field_size_limit(MAX_RECORD_BYTES)
    source = iter(text)
    returned: deque[str] = deque()

    def following(lines: list[str]) -> Iterator[str]:
        yield lines[0]
        while len(lines) < _MAX_ROW_LINES and (line := returned.popleft() if returned else next(source, "")):
            lines.append(line)
            yield line

    while line := returned.popleft() if returned else next(source, ""):
        lines = [line]
        # Exports that were pasted together each bring their header.
        found = headers.header(line)
        is_empty = not line.strip(' ,;\t|"\r\n\x1a')
        cells = [] if found or is_empty or not header else _cells(following(lines), header)
        is_too_wide = bool(header and cells and any(cells[len(header.names) :]))
        may_hold_a_header = found or cells is None or is_too_wide or (cells and headers.has_headings(cells[-1][:200]))
        if header and may_hold_a_header and (end := _end_of_last_row("".join(lines), header, headers)):
            joined = "".join(lines)
            returned.extendleft(reversed(list(io.StringIO(joined[end:], newline=""))))
            lines = list(io.StringIO(joined[:end], newline=""))
            yield Row(lines, header, _cells(iter(lines), header))
            continue
        if cells is None or (len(lines) > 1 and is_too_wide):
            returned.extendleft(reversed(lines[1:]))
            lines, cells = [line], None
        header = found or header
        yield Row(lines, header, cells, is_header=bool(found))


def _cells(lines: Iterator[str], header: Header) -> list[str] | None:
    if not header.quotes_cells:
        return _between_tabs(next(lines))
    try:
        return next(csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return None


def _end_of_last_row(text: str, header: Header, headers: HeaderFinder) -> int | None:
    """If an export ends without a line break, the next one's header begins within the last cell of its last row."""
    mark = re.escape(header.delimiter)
    before = re.match(rf'(?:(?:"(?:[^"]|"")*+"|[^{mark}\r\n]*+){mark}){{{len(header.names) - 1}}}', text)
    if not before or not before[0] or headers.has_headings(before[0]):
        return None
    return headers.start_within(text, before.end(), before.end() + _MAX_LAST_CELL)


def _between_tabs(line: str) -> list[str]:
    """Where the exporter quotes no cell, a title may start with a quotation mark. A spreadsheet quotes some."""
    cells = line.rstrip("\r\n").split("\t")
    return [cell[1:-1].replace('""', '"') if _QUOTED_BY_A_SPREADSHEET.fullmatch(cell) else cell for cell in cells]


def cut(path: str, chunk_bytes: int, headers: HeaderFinder) -> list[tuple[int, int, Context]]:
    """Each chunk's start and end, with its header and the survey of the file."""
    starts: list[tuple[int, Header | None]] = [(0, None)]
    orders = set(ORDERS)
    filled: set[str] = set()
    position = 0
    with open(path, encoding="utf-8", errors="surrogateescape", newline="") as file:
        for row in rows(file, None, headers):
            position += sum([len(line.encode(errors="surrogateescape")) for line in row.lines])
            if row.header and row.cells:
                filled.update(compress(row.header.names, row.cells))
                cells = dict(zip(row.header.names, row.cells, strict=False))
                if possible := readings(cells.get("publication_date", "").strip(), cells.get("publication_year", "")):
                    orders &= possible.keys()
                if position - starts[-1][0] >= chunk_bytes:
                    starts.append((position, row.header))
    ends = [start for start, _ in starts[1:]] + [position]
    # Where no order fits them all, the file is of several origins and each date must speak for itself.
    survey = Survey(frozenset(orders or ORDERS), frozenset(filled))
    return [(start, end, (header, survey)) for (start, header), end in zip(starts, ends, strict=True) if start < end]
