"""The unit of reading: a run of whole records in a file."""

import codecs
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec import Struct

from kg.problems import Log
from kg.tasks import Item

MAX_RECORD_BYTES = 64 << 20

_STRAY_BYTES = re.compile("[\udc80-\udcff]")
# Exports are UTF-8, Windows-1252, or the one with bits of the other pasted in. One decoding reads all three.
codecs.register_error(
    "windows-1252",
    lambda error: (error.object[error.start : error.end].decode("cp1252", "replace"), error.end),  # type: ignore[union-attr]
)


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


def decode(data: bytes, log: Log | None = None, first_line: int = 1) -> str:
    text = data.decode("utf-8", "windows-1252")
    if log and not data.isascii() and len(text.encode()) != len(data):
        _report_stray_bytes(data.decode("utf-8", "surrogateescape"), log, first_line)
    return text


def _report_stray_bytes(text: str, log: Log, first_line: int) -> None:
    lines = [number for number, line in enumerate(text.split("\n"), first_line) if _STRAY_BYTES.search(line)]
    if _STRAY_BYTES.sub("", text).isascii():
        log.warn("encoding", "not UTF-8, so read as Windows-1252; if letters are wrong, save it as UTF-8", lines[0])
    else:
        for line in lines:
            log.warn("encoding", "bytes that are not UTF-8 were read as Windows-1252", line)


def batches(items: Iterator[Item], log: Log) -> Iterator[list[tuple[Item, int]]]:
    """Several items at a time, each with its line. Staying in one piece of code keeps it in the processor's cache."""
    while batch := [(item, log.line) for item in islice(items, 48)]:
        reached = log.line
        yield batch
        log.line = reached


def ahead(items: Iterator[Item], log: Log) -> Iterator[Item]:
    """The same items, made in batches."""
    for batch in batches(items, log):
        for item, log.line in batch:
            yield item
