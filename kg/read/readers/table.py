"""The one reader of CSV, tab-delimited files and workbooks. Tables of several producers may follow each other."""

import io
import mmap
from collections.abc import Iterator

from msgspec.structs import replace

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.databases import tables
from kg.read.databases.producer import finish
from kg.read.fields.draft import Draft
from kg.read.files.chunk import HEAD_BYTES, Buffer, Chunk, Columns
from kg.read.files.reader import Reader
from kg.read.standards.table.record import read_row
from kg.read.standards.table.usual import field_name
from kg.read.syntax.tables.cells import Cells
from kg.read.syntax.tables.headers import Header
from kg.read.syntax.tables.rows import Row, cut, rows
from kg.values.secrets import masked


class TableReader(Reader):
    def read(self, chunk: Chunk, log: Log) -> Iterator[Record]:
        (header, survey), hints = chunk.context
        line = 1
        for row in rows(io.StringIO(chunk.text(log)), header, tables.header_finder(hints)):
            log.line, line = line, line + sum(each.endswith("\n") for each in row.lines)
            if not row.header:
                continue
            if row.header.table is None:
                if row.is_header:
                    cause = tables.NO_TITLE_COLUMN
                    log.fail("unknown-format", f"the part of the file that begins here is left out: {cause}")
            elif row.is_header:
                _note_columns(row.header, chunk.columns, log)
            elif _has_text(row) and _is_whole(row, row.header, log):
                cells = Cells(row.header, row.cells or [], survey, log, is_intact=bool(chunk.export))
                if record := convert(cells, tables.known_tables()[row.header.table], chunk.full):
                    if not row.header.names_its_database:
                        record.database = ""
                    yield record

    def recognizes(self, head: str, columns: Columns) -> bool:
        header = tables.first_header(head, columns)
        return bool(header and header.table is not None)

    def cut(self, whole: Chunk, data: mmap.mmap, size: int) -> Iterator[Chunk]:
        first = tables.first_header(data[:HEAD_BYTES].decode(errors="replace"), whole.columns)
        hints = tables.Hints(tables.signs_in(data), whole.columns, first.headings if first else ())
        for start, end, context in cut(whole.path, size, tables.header_finder(hints)):
            yield replace(whole, start=start, end=end, context=(context, hints))

    def gap_start(self, data: Buffer, start: int, position: int) -> int | None:
        return None if data[start:position].count(b'"') % 2 else position


READER = TableReader()


def _note_columns(header: Header, named: Columns, log: Log) -> None:
    """Nobody has declared the columns of a table that is no database's, so the user is told how they were read."""
    fields = [dict(header.further).get(name, name) for name in header.names]
    log.named_columns.update(set(named).intersection(zip(fields, header.headings, strict=True)))
    if not header.names_its_database:
        columns = zip(map(str.strip, header.written), fields, strict=True)
        log.columns |= {masked(heading): field_name(field) for heading, field in columns if heading}


def convert(cells: Cells, known: tables.KnownTable, full: bool) -> Record | None:
    table, log = known.table, cells.log
    if cells.are_totals():
        log.warn("not-a-record", "this row sums up the others, and is left out")
        return None
    if not (draft := table.convert(cells, full) if table.convert else read_row(cells, table)):
        return None
    if not _names_a_work(draft):
        log.reject("empty-record", "the row has no title, venue or identifier")
        return None
    log.unmapped.update(cells.left_out())
    return finish(draft, known.producer, log)


def _names_a_work(draft: Draft) -> bool:
    """An author alone is not enough, since a remark below the table seems to be one."""
    record, venue = draft.record, draft.venue
    has_venue = record.container or (venue and (venue.title or venue.series))
    return bool(record.title or record.key or record.doi or record.pmid or record.urls or has_venue)


def _has_text(row: Row) -> bool:
    """A row of dashes, or a fence around pasted text, holds nothing."""
    return row.cells is None or any(letter.isalnum() for cell in row.cells for letter in cell)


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
