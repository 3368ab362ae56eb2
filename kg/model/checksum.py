"""The checksum with which an export ends. It shows that bibkg wrote the file, and that nobody has changed it since."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import islice
from os import PathLike
from typing import BinaryIO

CHECKSUM = "\0checksum"
"""A writer gives this as a piece of its own, where its format has room for a remark before the closing marks."""

# A spreadsheet drops the archive's comment when it saves, so that does for a workbook what the checksum does.
ARCHIVE_COMMENT = b"bibkg"
_LABEL, _DIGITS = "bibkg checksum ", 16
_AT_THE_END = re.compile(rb'%s([\da-f]{%d})(?:\r\nER  - |\nER\n\nEF)?[-> "}\]\r\n]{0,8}\Z' % (_LABEL.encode(), _DIGITS))
_TAIL_BYTES = 100
_PIECES_AT_A_TIME = 1000


def with_checksum(pieces: Iterable[str]) -> Iterator[str]:
    """The same text, with the checksum of all that comes before it in the place of `CHECKSUM`."""
    digest, remaining = sha256(), iter(pieces)
    while batch := list(islice(remaining, _PIECES_AT_A_TIME)):
        if CHECKSUM in batch:
            place = batch.index(CHECKSUM)
            digest.update("".join(batch[:place]).encode())
            batch[place] = _LABEL + digest.hexdigest()[:_DIGITS]
        digest.update((text := "".join(batch)).encode())
        yield text


def append_checksum(file: BinaryIO, before: str, after: str) -> None:
    """For a file that a library has written. It goes on from the present position with the checksum and its marks."""
    file.write(before.encode())
    file.write(f"{_LABEL}{_checksum(file, file.tell())}{after}".encode())


def checksum_of_export(path: str | PathLike[str]) -> str:
    """Empty unless the file is an export, just as bibkg wrote it."""
    with open(path, "rb") as file:
        start = file.seek(max(0, file.seek(0, 2) - _TAIL_BYTES))
        tail = file.read()
        if tail.endswith(ARCHIVE_COMMENT) and zipfile.is_zipfile(file):
            return _checksum(file, start)
        stated = _AT_THE_END.search(tail)
        return found if stated and (found := _checksum(file, start + stated.start())) == stated[1].decode() else ""


def _checksum(file: BinaryIO, length: int) -> str:
    digest = sha256()
    file.seek(0)
    while block := file.read(min(length, 1 << 20)):
        digest.update(block)
        length -= len(block)
    return digest.hexdigest()[:_DIGITS]
