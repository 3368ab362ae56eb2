"""The unit of reading: a run of whole records in a file."""

import mmap
from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec import Struct

from kg.model.problems import Log
from kg.read.files.encoding import decode
from kg.tasks import Item

MAX_RECORD_BYTES = 64 << 20
RECORD_TOO_LARGE = f"the record is larger than {MAX_RECORD_BYTES >> 20} MB"
HEAD_BYTES = 1 << 20  # The format of a file is told from this much of its start, before any more is unpacked.
_MAX_LINE_BYTES = 1 << 20
_BATCH_ITEMS = 48

Buffer = bytes | mmap.mmap
Columns = tuple[tuple[str, str], ...]  # of tables: each field with the heading that the user names for it


class Chunk(Struct):
    """Lines are counted from the chunk's start. The pipeline adds those that came before."""

    file: str  # the name that the user knows
    path: str  # where the bytes are, once unpacked
    format: str
    start: int
    end: int
    context: Any = None  # what the format must know from outside the chunk
    full: bool = False  # whether to keep the details too
    spans: bytes = b""  # an array of each record's start and end, in JSON that is not one record a line
    lines_before: int = 0  # of the user's file, when `path` holds only a later part of it
    export: str = ""  # the file's checksum, if it is one of bibkg's exports and unchanged
    fields_not_exported: tuple[tuple[str, str], ...] = ()  # each as a database and the name in `Record`
    columns: Columns = ()

    def data(self) -> bytes:
        with open(self.path, "rb") as file:
            file.seek(self.start)
            return file.read(self.end - self.start)

    def text(self, log: Log | None = None) -> str:
        """The chunk with "\\n" for line ends."""
        text = decode(self.data(), log)
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        if log:
            log.lines = text.count("\n")
        return text


def line_start(data: Buffer, start: int, position: int) -> int:
    """Where the line that holds `position` begins, but not before `start`."""
    reach = max(start, position - _MAX_LINE_BYTES)
    reach = max(reach, data.rfind(b"\n", reach, position) + 1)
    return max(reach, data.rfind(b"\r", reach, position) + 1)


def release(data: mmap.mmap) -> None:
    """Pages that were looked at would otherwise count as this process's memory."""
    if hasattr(mmap, "MADV_DONTNEED"):
        data.madvise(mmap.MADV_DONTNEED)


def batches(items: Iterator[Item], log: Log) -> Iterator[list[tuple[Item, int]]]:
    """Several items at a time, each with its line. Staying in one piece of code keeps it in the processor's cache."""
    while batch := [(item, log.line) for item in islice(items, _BATCH_ITEMS)]:
        reached = log.line
        yield batch
        log.line = reached


def ahead(items: Iterator[Item], log: Log) -> Iterator[Item]:
    """Yields the items one by one, but makes them in `batches`. The log's line is that of the item last yielded."""
    for batch in batches(items, log):
        for item, log.line in batch:
            yield item
