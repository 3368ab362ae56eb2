"""The index's layout, and its look-ups. Opening it maps the file, and only the rows that are asked for are decoded."""

import mmap
import struct
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Sequence
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, msgpack

from kg.values.identifiers import ROR_BASE

PATH = Path(__file__).with_name("index.bin")
ID_LENGTH = 9
_FEW_TEXTS = 500


class Institution(Struct, array_like=True, omit_defaults=True, gc=False):
    name: str
    country: str
    prominence: int  # from 0 to 9, by how much the registry has to say of it
    town: int = 0  # the number of a `Place`. It is 0 where the registry gives none, and the name shows none.
    region: int = 0
    type: str = ""  # "education", "company", ...
    wikidata: int = 0  # the item's number
    is_funder: bool = False
    is_closed: bool = False
    parents: tuple[int, ...] = ()  # the numbers of their rows

    @property
    def is_system(self) -> bool:
        """Whether it is the whole of a university with several campuses, each of which is an organisation."""
        return self.type == "education" and self.name.endswith(" System")


class NameKind(IntEnum):
    USUAL = 0
    OTHER = 1  # a translation, an alias or a former name
    ACRONYM = 2
    SHORTENED = 3  # one of its names without its town, its country, its parent, its acronym or a person's name


class Name(NamedTuple):
    """What the index keeps of one name, in place of its text."""

    row: int  # of its organisation
    kind: int  # a `NameKind`
    commonness: int  # from 0 to 3, by how many organisations have its rarest word
    is_in_other_names: int
    opening: int  # This and the next two are the bytes that `words.marks_of` gives for it.
    order: int
    spelling: int

    def pack(self) -> bytes:
        return _NAME.pack(self.row << 5 | self.kind << 3 | self.commonness << 1 | self.is_in_other_names, *self[4:])


_NAME = struct.Struct("<IBBB")


class Place(Struct, array_like=True, omit_defaults=True, frozen=True, gc=False):
    """All that one name may stand for. Georgia is a country and a state, and Perth a town in two countries."""

    towns: tuple[tuple[str, int], ...] = ()  # each with its country and number, the largest first
    regions: tuple[tuple[str, int], ...] = ()
    country: str = ""


class Places(Struct):
    by_code: dict[int, Place]
    by_letters: dict[str, Place]  # "CA", "NSW"
    common_words: frozenset[int]  # the codes of the words that many organisations have, and that are no place
    commonest_words: frozenset[int]  # those of them that hundreds have


class Sections(Struct):
    """The file is this in MessagePack. Its arrays are little-endian."""

    release: str
    ids: memoryview  # sorted, and `ID_LENGTH` letters each. An organisation's row is its place here.
    row_starts: memoryview  # 32 bits each, and one more for the end
    rows: memoryview  # `Institution`s
    name_codes: memoryview  # sorted, and 64 bits each
    names: memoryview  # the packed `Name` for each code
    funder_ids: memoryview  # sorted, and 64 bits each
    funder_rows: memoryview
    places: memoryview  # `Places`


_decode_row = msgpack.Decoder(Institution).decode


class Registry:
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self._file = msgpack.decode(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), type=Sections)
        self.release = self._file.release
        self._row_starts = self._file.row_starts.cast("I")
        self._name_codes = self._file.name_codes.cast("Q")
        self.institution = lru_cache(1 << 16)(self._institution)
        self.row = lru_cache(1 << 16)(self._row)
        self._texts_looked_up = 0

    def __contains__(self, code: object) -> bool:
        """Whether a name or a place has this code."""
        return code in self.places.by_code or (isinstance(code, int) and bool(self.names(code)))

    def codes(self) -> Container[int]:
        """Those of all names and places, for looking up one text.

        A set of them answers far faster, but making it would take a tenth of a small build. So it is made late.
        """
        self._texts_looked_up += 1
        return self._all_codes if self._texts_looked_up > _FEW_TEXTS else self

    @cached_property
    def _all_codes(self) -> frozenset[int]:
        return frozenset([*self._name_codes, *self.places.by_code])

    @cached_property
    def places(self) -> Places:
        return msgpack.decode(self._file.places, type=Places)

    def names(self, code: int) -> list[Name]:
        start, end = _filed_under(code, self._name_codes)
        return [
            Name(bits >> 5, bits >> 3 & 3, bits >> 1 & 3, bits & 1, opening, order, spelling)
            for bits, opening, order, spelling in _NAME.iter_unpack(
                self._file.names[start * _NAME.size : end * _NAME.size]
            )
        ]

    def iri(self, row: int) -> str:
        return ROR_BASE + self._id(row).decode()

    def funder_row(self, funder_id: int) -> int | None:
        start, end = _filed_under(funder_id, self._file.funder_ids.cast("Q"))
        return self._file.funder_rows.cast("I")[start] if end - start == 1 else None

    @cached_property
    def funders_by_parent(self) -> dict[int, list[int]]:
        """The rows of the funders that are parts of each organisation."""
        parts = defaultdict(list)
        for row in sorted(set(self._file.funder_rows.cast("I"))):
            for parent in self._institution(row).parents:
                parts[parent].append(row)
        return dict(parts)

    def ancestors(self, row: int) -> set[int]:
        found: set[int] = set()
        waiting = list(self.institution(row).parents)
        while waiting:
            if (parent := waiting.pop()) not in found and parent != row:
                found.add(parent)
                waiting += self.institution(parent).parents
        return found

    def _row(self, iri: str) -> int | None:
        wanted, count = iri.removeprefix(ROR_BASE).encode(), len(self._row_starts) - 1
        row = bisect_left(range(count), wanted, key=self._id)
        return row if row < count and self._id(row) == wanted else None

    def _id(self, row: int) -> bytes:
        return self._file.ids[row * ID_LENGTH : (row + 1) * ID_LENGTH].tobytes()

    def _institution(self, row: int) -> Institution:
        return _decode_row(self._file.rows[self._row_starts[row] : self._row_starts[row + 1]])


def _filed_under(key: int, keys: Sequence[int]) -> tuple[int, int]:
    start = end = bisect_left(keys, key)
    while end < len(keys) and keys[end] == key:
        end += 1
    return start, end


@cache
def registry() -> Registry:
    return Registry(PATH)
