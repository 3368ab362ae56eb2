"""Records on disk. A record's offset is one number that tells both the part that holds it and where it starts there."""

import os
from collections.abc import Iterable

import msgspec

from kg.model.records import Record

OFFSET_BITS = 32
_SIZE_BYTES = 4

encode = msgspec.msgpack.Encoder().encode
decode = msgspec.msgpack.Decoder(Record).decode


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


def load(folder: str, offsets: Iterable[int]) -> dict[int, bytes]:
    """Still encoded: a record that is decoded just before its use stays in the processor's cache."""
    by_part: dict[int, list[int]] = {}
    for offset in sorted(offsets):
        by_part.setdefault(part_of(offset), []).append(offset)
    records = {}
    for part, wanted in by_part.items():
        with open(os.path.join(folder, f"{part}.records"), "rb") as file:
            for offset in wanted:
                file.seek(offset - (part << OFFSET_BITS))
                records[offset] = file.read(int.from_bytes(file.read(_SIZE_BYTES)))
    return records
