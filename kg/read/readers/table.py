"""The one reader of CSV, tab-delimited files and workbooks, also after a spreadsheet has saved them.

`headers` tells whose table it is, `rows` and `cells` give its values, and each exporter's module gives them meaning.
"""

import io
import mmap
from collections.abc import Iterator
from importlib import import_module

from msgspec.structs import replace

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.files.chunk import Buffer, Chunk
from kg.read.files.reader import Reader
from kg.read.syntax.tables.cells import Cells
from kg.read.syntax.tables.headers import UNKNOWN_TABLE, Header, first_exporter
from kg.read.syntax.tables.rows import Row, cut, rows


class TableReader(Reader):
    """It recognises a file that starts with one exporter's table, and reads the tables of all that follow.

    `exporter` names a module with a function `convert(cells, full, log)`, which gives a row's record or None.
    """

    def __init__(self, exporter: str) -> None:
        self._exporter = exporter

    def read(self, chunk: Chunk, log: Log) -> Iterator[Record]:
        header, survey = chunk.context
        line = 1
        for row in rows(io.StringIO(chunk.text(log)), header):
            log.line, line = line, line + sum(each.endswith("\n") for each in row.lines)
            if not row.header:
                continue
            if not row.header.exporter:
                if row.is_header:
                    log.fail("unknown-format", f"the part of the file that begins here is left out: {UNKNOWN_TABLE}")
            elif row.cells != [] and _is_whole(row, row.header, log):
                cells = Cells(row.header.names, row.cells or [], survey, log)
                if record := import_module(row.header.exporter).convert(cells, chunk.full, log):
                    log.unmapped.update(cells.unread.keys())
                    if not row.header.names_its_database:
                        record.source = ""
                    yield record

    def recognizes(self, head: str) -> bool:
        return first_exporter(head) == self._exporter

    def cut(self, whole: Chunk, data: mmap.mmap, size: int) -> Iterator[Chunk]:
        return (replace(whole, start=start, end=end, context=context) for start, end, context in cut(whole.path, size))

    def gap_start(self, data: Buffer, start: int, position: int) -> int | None:
        return None if data[start:position].count(b'"') % 2 else position


def _is_whole(row: Row, header: Header, log: Log) -> bool:
    width = len(header.names)
    if (row.cells is None or len(row.cells) < width) and not row.lines[-1].endswith("\n"):
        log.reject("cut-short", "the row ends part-way; was the download interrupted?")
    elif row.cells is None:
        log.reject("syntax", "a quotation mark is not closed, or stands in the wrong place")
    elif any(map(str.strip, row.cells[width:])):
        log.reject("syntax", f"the row has {len(row.cells)} cells for {width} columns")
    else:
        # Excel may leave off the empty cells at the end of a row.
        if len(row.cells) < width:
            log.warn("syntax", f"the row has {len(row.cells)} cells for {width} columns; the last are taken as empty")
        return True
    return False
