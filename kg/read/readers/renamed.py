"""The readers of tagged formats that say what RIS says under other tags: EndNote's, RefWorks' and NoteExpress's."""

import re
from collections.abc import Callable

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.files.chunk import Buffer, Columns, line_start
from kg.read.readers.tagged import TaggedReader
from kg.read.syntax import tagged

_LONGEST_NOTE = 1 << 14


class RenamedReader(TaggedReader):
    """No tag closes a record in these formats, so it runs up to the next one."""

    def __init__(self, tag: str, first: str, convert: Callable[[tagged.Fields, Log], Record]) -> None:
        """`tag` is a pattern for the start of a line, with a group for the tag and one for the gap after it."""
        self.layout = tagged.Layout(rf"[ \t\ufeff]*+{tag}", first)
        self._tag = re.compile(f"^{self.layout.tag}", re.M)
        self.boundary = re.compile(rb"\n\r?\n(?=%b[ :])" % re.escape(first.encode()))
        self._convert = convert

    def to_record(self, fields: tagged.Fields, log: Log) -> Record:
        return self._convert(fields, log)

    def recognizes(self, head: str, columns: Columns) -> bool:
        """Where a record does not start with its type, nothing tells where the one before it ends."""
        earliest = self._tag.search(head.replace("\r", "\n"))
        return bool(earliest and earliest[1] == self.layout.first)

    def gap_start(self, data: Buffer, start: int, position: int) -> int | None:
        """A note may quote anything, so text counts as a value if a field follows it before an empty line does."""
        first = line_start(data, start, position)
        paragraph = re.split(rb"\n\s*\n", data[position : position + _LONGEST_NOTE], maxsplit=1)[0]
        later = self._tag.search(paragraph.decode(errors="replace"), 1)
        if later and later[1] != self.layout.first and not paragraph.startswith(self.layout.first.encode()):
            return None
        return position if self._tag.match(data[first:position].decode(errors="replace")) else first
