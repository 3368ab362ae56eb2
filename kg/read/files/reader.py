"""What a format must provide. A reader subclasses `Reader`, and its module names an instance `READER`."""

import mmap
import re
from collections.abc import Iterator
from typing import Protocol

from msgspec.structs import replace

from kg.model.problems import Log
from kg.model.records import Entity, Record
from kg.read.files.chunk import Buffer, Chunk, Columns, release
from kg.tasks import Run


class Reader(Protocol):
    boundary: re.Pattern[bytes] = re.compile(b"\n")
    """The file may be cut wherever a match ends."""

    def read(self, chunk: Chunk, log: Log) -> Iterator[Record | Entity]:
        """The chunk's records. `log.line` is the line of the one that was last yielded."""
        ...

    def recognizes(self, head: str, columns: Columns) -> bool:
        """Whether a file that shows the format's sign really is in this format."""
        return True

    def cut(self, whole: Chunk, data: mmap.mmap, size: int) -> Iterator[Chunk]:
        """The file as chunks of whole records, each of about `size` bytes."""
        start = 0
        while start < len(data):
            boundary = self.boundary.search(data, start + size)
            end = boundary.end() if boundary else len(data)
            yield replace(whole, start=start, end=end)
            start = end
            release(data)

    def prepare(self, chunks: list[Chunk], run: Run) -> list[Chunk]:
        """All chunks of this format, each with what it must know from the others."""
        return chunks

    def gap_start(self, data: Buffer, start: int, position: int) -> int | None:
        """Another export seems to begin at `position`, in the one that began at `start`.

        Gives None if that text is part of a value, and else the offset from which it belongs to no record.
        """
        return position
