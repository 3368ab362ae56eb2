"""Records on disk. A record's place is one number: the part that holds it, and its offset there."""

import os
from collections.abc import Iterable

import msgspec

from kg.records import Record

_OFFSET_BITS = 32
_SIZE_BYTES = 4
_USUAL_SIZE = 1 << 13

encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Record).decode


class RecordWriter:
    def __init__(self, folder: str, part: int) -> None:
        self._path = os.path.join(folder, f"{part}.records")
        self._first_place = part << _OFFSET_BITS
        self._data = bytearray()

    def add(self, encoded: bytes) -> int:
        place = self._first_place + len(self._data)
        self._data += len(encoded).to_bytes(_SIZE_BYTES)
        self._data += encoded
        return place

    def save(self) -> None:
        with open(self._path, "wb") as file:
            file.write(self._data)


def part_of(place: int) -> int:
    return place >> _OFFSET_BITS


def load(folder: str, places: Iterable[int]) -> dict[int, Record]:
    by_part: dict[int, list[int]] = {}
    for place in sorted(places):
        by_part.setdefault(part_of(place), []).append(place)
    records = {}
    for part, wanted in by_part.items():
        with open(os.path.join(folder, f"{part}.records"), "rb", _USUAL_SIZE) as file:
            for place in wanted:
                file.seek(place - (part << _OFFSET_BITS))
                records[place] = _decode(file.read(int.from_bytes(file.read(_SIZE_BYTES))))
    return records
