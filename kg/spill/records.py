"""Records on disk. A record's place is one number: the part that holds it, and its offset there."""

import os
from collections.abc import Iterable

import msgspec

from kg.records import Record

OFFSET_BITS = 32
_SIZE_BYTES = 4

encode = msgspec.msgpack.Encoder().encode
decode = msgspec.msgpack.Decoder(Record).decode


class RecordWriter:
    def __init__(self, folder: str, part: int) -> None:
        self._file = open(os.path.join(folder, f"{part}.records"), "wb", 1 << 17)  # noqa: SIM115
        self._next_place = part << OFFSET_BITS

    def add(self, encoded: bytes) -> int:
        place = self._next_place
        self._next_place += self._file.write(len(encoded).to_bytes(_SIZE_BYTES)) + self._file.write(encoded)
        return place

    def close(self) -> None:
        self._file.close()


def part_of(place: int) -> int:
    return place >> OFFSET_BITS


def load(folder: str, places: Iterable[int]) -> dict[int, bytes]:
    """Still encoded: a record that is decoded just before its use stays in the processor's cache."""
    by_part: dict[int, list[int]] = {}
    for place in sorted(places):
        by_part.setdefault(part_of(place), []).append(place)
    records = {}
    for part, wanted in by_part.items():
        with open(os.path.join(folder, f"{part}.records"), "rb") as file:
            for place in wanted:
                file.seek(place - (part << OFFSET_BITS))
                records[place] = file.read(int.from_bytes(file.read(_SIZE_BYTES)))
    return records
