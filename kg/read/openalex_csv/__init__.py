"""The CSV that OpenAlex's web page exports, also after a spreadsheet has saved it."""

import io
import mmap
from collections.abc import Iterator

import msgspec
import orjson
from msgspec.structs import replace

from kg.model.problems import Log, quoted
from kg.model.records import Record
from kg.read.chunk import Buffer, Chunk
from kg.read.json_records import decode_part
from kg.read.openalex.details import add_details
from kg.read.openalex.schema import FullWork, Work
from kg.read.openalex.works import to_record
from kg.read.openalex_csv.cells import Cells
from kg.read.openalex_csv.columns import Header, recognizes
from kg.read.openalex_csv.rows import Row, cut, rows
from kg.read.openalex_csv.works import as_json
from kg.read.reader import Reader
from kg.values import identifiers


class OpenAlexCsvReader(Reader):
    def read(self, chunk: Chunk, log: Log) -> Iterator[Record]:
        header, date_orders = chunk.context
        decoder = msgspec.json.Decoder(FullWork if chunk.full else Work)
        line = 1
        for row in rows(io.StringIO(chunk.text(log)), header):
            log.line, line = line, line + len(row.lines)
            if row.header and row.cells != [] and _is_whole(row, row.header, log):
                cells = Cells(row.header.names, row.cells or [], date_orders, log)
                if record := _convert(cells, decoder, log):
                    log.unmapped.update(cells.unread.keys())
                    yield record

    def recognizes(self, head: str) -> bool:
        return recognizes(head)

    def cut(self, whole: Chunk, data: mmap.mmap, size: int) -> Iterator[Chunk]:
        return (replace(whole, start=start, end=end, context=context) for start, end, context in cut(whole.path, size))

    def gap_start(self, data: Buffer, start: int, position: int) -> int | None:
        return None if data[start:position].count(b'"') % 2 else position


READER = OpenAlexCsvReader()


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


def _convert(cells: Cells, decoder: msgspec.json.Decoder[Work], log: Log) -> Record | None:
    if (written := cells.unread.get("id")) and "/W" not in identifiers.openalex(written):
        log.reject("not-a-record", f"{quoted(written)} is not the id of a work")
        return None
    value, bodies = as_json(cells)
    work = decode_part(orjson.dumps(value), log, decoder) or Work()
    if record := to_record(work, "", log):
        record.format, record.organizations = "openalex-csv", bodies
        record.abstract = cells.running_text("abstract")
        if isinstance(work, FullWork):
            add_details(record, work, log)
    return record
