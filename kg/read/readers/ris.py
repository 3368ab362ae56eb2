"""RIS, in the dialects of Scopus, Web of Science, Embase, OpenAlex, publishers and reference managers."""

import re
from collections.abc import Iterator

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.databases.web_of_science import from_ris
from kg.read.fields import checked
from kg.read.files.chunk import Buffer, Chunk
from kg.read.files.reader import Reader
from kg.read.standards.ris.record import to_record
from kg.read.syntax import tagged

# A word processor may have turned the hyphen into a dash.
_TAG = re.compile(r"^[ \t\ufeff]*+([A-Z][A-Z0-9])([ \t\xa0]{1,4}+)(?:-|(?<=\s\s)–)", re.M)
_LAYOUT = tagged.Layout(_TAG, "TY", "ER", must_close=True, prose=("AB", "N1", "N2", "KW"))
_FIRST_OR_LAST = re.compile(rb"(?<![^\r\n\xbf])[ \t]*+(TY|ER)  ?-")
_LONGEST_NOTE = 1 << 17


class RisReader(Reader):
    boundary = re.compile(rb"\nER  ?-[ \t\r]*+\n")

    def read(self, chunk: Chunk, log: Log) -> Iterator[Record]:
        for fields in tagged.records(chunk.text(log), _LAYOUT, log):
            record = from_ris.to_record(fields, log) if from_ris.is_export(fields) else to_record(fields, log)
            from_ris.add_origin(fields, record)
            if checked.names_a_work(record, log):
                log.unmapped.update(fields.unread.keys())
                yield record

    def gap_start(self, data: Buffer, start: int, position: int) -> int | None:
        """A note may quote anything, so text counts as a value if a record is open before it and is closed after it."""
        reach = max(start, position - _LONGEST_NOTE)
        *_, before = None, *_FIRST_OR_LAST.finditer(data, reach, position)
        if not before or before[1] == b"ER":
            return before.end() if before else reach
        after = _FIRST_OR_LAST.search(data, position)
        is_value = after and after[1] == b"ER" and data[position : position + 2] != b"TY"
        return None if is_value else position


READER = RisReader()
