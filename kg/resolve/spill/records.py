"""Records on disk. A record's offset is one number that tells both the part that holds it and where it starts there."""

import os
from collections.abc import Iterable
from contextlib import closing
from typing import BinaryIO

import msgspec

from kg.model.records import Contributor, Record

OFFSET_BITS = 32
_SIZE_BYTES = 4
_MAX_OPEN_FILES = 64

encode = msgspec.msgpack.Encoder().encode
decode = msgspec.msgpack.Decoder(Record).decode


class _WithEncodedPeople(Record):
    authors: tuple[msgspec.Raw, ...] = ()  # type: ignore[assignment]
    editors: tuple[msgspec.Raw, ...] = ()  # type: ignore[assignment]
    translators: tuple[msgspec.Raw, ...] = ()  # type: ignore[assignment]


_decode_all_but_people = msgspec.msgpack.Decoder(_WithEncodedPeople).decode
_decode_person = msgspec.msgpack.Decoder(Contributor).decode


def decode_mention(encoded: bytes, position: int) -> tuple[Record, Contributor]:
    """A record without its people, and the one at this position. Some works have thousands of authors."""
    record = _decode_all_but_people(encoded)
    person = _decode_person((record.authors + record.editors + record.translators)[position])
    record.authors = record.editors = record.translators = ()
    return record, person


class RecordWriter:
    def __init__(self, folder: str, part: int) -> None:
        self._file = open(os.path.join(folder, f"{part}.records"), "wb", 1 << 17)  # noqa: SIM115
        self._next_offset = part << OFFSET_BITS

    def add(self, encoded: bytes) -> int:
        offset = self._next_offset
        self._next_offset += self._file.write(len(encoded).to_bytes(_SIZE_BYTES)) + self._file.write(encoded)
        return offset

    def close(self) -> None:
        self._file.close()


def part_of(offset: int) -> int:
    return offset >> OFFSET_BITS


class RecordReader:
    """Gives records still encoded: one that is decoded just before its use stays in the processor's cache."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._files: dict[int, BinaryIO] = {}

    def get(self, offset: int) -> bytes:
        if (part := part_of(offset)) not in self._files:
            if len(self._files) == _MAX_OPEN_FILES:
                self._files.popitem()[1].close()
            self._files[part] = open(os.path.join(self._folder, f"{part}.records"), "rb")  # noqa: SIM115
        file = self._files[part]
        file.seek(offset - (part << OFFSET_BITS))
        return file.read(int.from_bytes(file.read(_SIZE_BYTES)))

    def close(self) -> None:
        while self._files:
            self._files.popitem()[1].close()


def load(folder: str, offsets: Iterable[int]) -> dict[int, bytes]:
    with closing(RecordReader(folder)) as reader:
        return {offset: reader.get(offset) for offset in sorted(offsets)}
