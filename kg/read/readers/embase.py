"""The reader of Embase's CSV with "fields by row": a row holds a field's name, and then one cell for each value."""

import csv
import io
import re
from collections.abc import Iterator

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.databases import embase, tables
from kg.read.files.chunk import MAX_RECORD_BYTES, Buffer, Chunk
from kg.read.files.reader import Reader
from kg.read.readers import table
from kg.read.syntax.tables.cells import Cells
from kg.read.syntax.tables.dates import ORDERS
from kg.read.syntax.tables.headers import HeaderLine, heading_key
from kg.read.syntax.tables.rows import Survey

_FIRST_ROW = re.compile(r'^\ufeff?"?TITLE"?([,;\t])', re.M)
_SURVEY = Survey(frozenset(ORDERS), frozenset())


class EmbaseRowsReader(Reader):
    boundary = re.compile(rb'\n(?="?TITLE"?[,;\t])')

    def read(self, chunk: Chunk, log: Log) -> Iterator[Record]:
        """Each record becomes a row of the table that Embase writes with "fields by column"."""
        number = next(number for number, known in enumerate(tables.known_tables()) if known.table is embase.TABLE)
        for fields in _records(chunk.text(log), log):
            line = HeaderLine(tuple(map(heading_key, fields)), ",", True, tuple(fields))
            cells = Cells(tables.header_of(number, line, ()), list(fields.values()), _SURVEY, log)
            if record := table.convert(cells, tables.known_tables()[number], chunk.full):
                yield record

    def gap_start(self, data: Buffer, start: int, position: int) -> int | None:
        return table.READER.gap_start(data, start, position)


READER = EmbaseRowsReader()


def _records(text: str, log: Log) -> Iterator[dict[str, str]]:
    """Sets the log's line to the start of each."""
    csv.field_size_limit(MAX_RECORD_BYTES)
    starts = list(_FIRST_ROW.finditer(text))
    log.line = 1 + text.count("\n", 0, starts[0].start() if starts else 0)
    for start, end in zip(starts, [*(each.start() for each in starts[1:]), len(text)], strict=False):
        part = text[start.start() : end].lstrip("\ufeff")
        try:
            rows = list(csv.reader(io.StringIO(part), delimiter=start[1], skipinitialspace=True, strict=True))
        except csv.Error:
            log.reject("syntax", "a quotation mark is not closed, or stands in the wrong place")
        else:
            yield {row[0]: ", ".join(filter(None, row[1:])) for row in rows if any(row[1:])}
        log.line += part.count("\n")
