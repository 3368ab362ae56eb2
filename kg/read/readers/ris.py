"""The reader of RIS."""

import re
from collections.abc import Iterator

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.databases.ris import record_from_ris
from kg.read.files.chunk import Buffer
from kg.read.readers.tagged import TaggedReader
from kg.read.syntax import tagged

# A word processor may have turned the hyphen into a dash. Some exporters make up longer tags, such as PMID.
_TAG = r"([A-Z][A-Z0-9]|[A-Z]{3,6}+(?=  -))([ \t\xa0]{1,4}+)(?:-|(?<=\s\s)–)"
_INDENT = r"[ \t\ufeff]*+"
# Rayyan takes a line whose tag it does not know for a part of the line above, and joins the two with spaces.
_JOINT = " " * 5
_LINE_END_OR_JOINT = rf"\n|(?={_JOINT}[A-Z][A-Z0-9]  - )"
_FIRST_OR_LAST = re.compile(rb"(?<![^\r\n\xbf])[ \t]*+(TY|ER)  ?-")
_LONGEST_NOTE = 1 << 17


class RisReader(TaggedReader):
    layout = tagged.Layout(_INDENT + _TAG, "TY", "ER", must_close=True, width=4, prose=("AB", "N1", "N2", "KW"))
    boundary = re.compile(rb"\nER  ?-[ \t\r]*+\n")

    def records(self, text: str, log: Log) -> Iterator[tagged.Fields]:
        layout = self.layout._replace(before_tag=_LINE_END_OR_JOINT) if _JOINT in text else self.layout
        return tagged.records(text, layout, log)

    def to_record(self, fields: tagged.Fields, log: Log) -> Record:
        return record_from_ris(fields, log)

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
