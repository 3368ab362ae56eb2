"""Turtle, one block a subject. Properties and classes are given as prefixed names."""

from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, chain, pairwise, repeat, starmap
from zlib import crc32

# A JSON string is a Turtle string too.
from orjson import dumps as quote

from kg.model.namespaces import PREFIXES

HEADER = "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items())

# `kg.export.things.built` reads blocks by this layout.
BETWEEN_PROPERTIES = " ;\n    "
BETWEEN_VALUES = ",\n        "
_WIKIDATA = PREFIXES["wd"]


class Blocks:
    """The blocks of several subjects, written a property at a time, which is quicker than one by one.

    Each method takes one value, or one collection, for each subject. An empty value writes nothing, and a repeated
    one is written once. IRIs must be valid already; text may be anything.
    """

    def __init__(self, iris: Sequence[str], class_names: str | Iterable[str]) -> None:
        classes = repeat(class_names) if isinstance(class_names, str) else class_names
        self.triples = len(iris)
        self.iris = iris
        self._columns = [[f"\n<{iri}> a {name}".encode() for iri, name in zip(iris, classes, strict=False)]]
        self._followers: list[list[bytes]] = []

    def term(self, predicate: str, names: Sequence[str]) -> None:
        if any(names):
            start = _start(predicate)
            self._add([f"{start}{name}".encode() if name else b"" for name in names])

    def link(self, predicate: str, iris: Sequence[str]) -> None:
        if any(iris):
            start = _start(predicate)
            self._add([f"{start}<{iri}>".encode() if iri else b"" for iri in iris])

    def text(self, predicate: str, texts: Sequence[str], datatype: str = "") -> None:
        if any(texts):
            start, end = _start(predicate).encode(), _datatype_suffix(datatype)
            self._add([start + quote(text) + end if text else b"" for text in texts])

    def integer(self, predicate: str, numbers: Iterable[int | None]) -> None:
        self.term(predicate, ["" if number is None else f"{number}" for number in numbers])

    def decimal(self, predicate: str, numbers: Iterable[float | None]) -> None:
        digits = ["" if number is None else f"{number:.8f}".rstrip("0") for number in numbers]
        self.term(predicate, [f"{each}0" if each[-1:] == "." else each for each in digits])

    def true(self, predicate: str, flags: Sequence[bool | None]) -> None:
        if any(flags):
            line = f"{_start(predicate)}true".encode()
            self._add([line if flag else b"" for flag in flags])

    def terms(self, predicate: str, names: Sequence[Collection[str]]) -> None:
        if any(names):
            start = _start(predicate)
            distinct = self._distinct(names)
            self._columns.append([(start + BETWEEN_VALUES.join(each)).encode() if each else b"" for each in distinct])

    def links(self, predicate: str, iris: Sequence[Collection[str]]) -> None:
        """A subject's own IRI is left out."""
        if any(iris):
            self._add_links(predicate, self._distinct(iris, self.iris))

    def texts(self, predicate: str, texts: Sequence[Collection[str]], datatype: str = "") -> None:
        if any(texts):
            start, end = _start(predicate).encode(), _datatype_suffix(datatype)
            join = (end + BETWEEN_VALUES.encode()).join
            distinct = self._distinct(texts)
            self._columns.append([start + join(map(quote, each)) + end if each else b"" for each in distinct])

    def link_to(self, predicate: str, others: "Blocks", counts: Iterable[int]) -> None:
        """Links each subject to so many of the others, whose blocks then follow its own."""
        iris, blocks = others.iris, list(map(b"".join, others._rows()))
        stretches = list(starmap(slice, pairwise(accumulate(counts, initial=0))))
        self._add_links(predicate, [iris[own] for own in stretches])
        self._followers.append([b"".join(blocks[own]) for own in stretches])
        self.triples += len(iris) + others.triples

    def encode(self) -> bytes:
        """What was written, without the prefixes."""
        return b"".join(chain.from_iterable(self._rows()))

    def checksums(self, predicates: Collection[str]) -> list[int]:
        """For each subject, a number that changes with its values of these properties, but not with their order."""
        sums = [[0] * len(self.iris)]
        for column in self._columns[1:]:
            if (predicate := _predicate_of(column)) in predicates:
                sums.append(_checksums(column, predicate))
        return list(map(sum, zip(*sums, strict=True)))

    def _add(self, cells: list[bytes]) -> None:
        self._columns.append(cells)
        self.triples += len(cells) - cells.count(b"")

    def _add_links(self, predicate: str, iris: Sequence[Collection[str]]) -> None:
        start, join = _start(predicate), f">{BETWEEN_VALUES}<".join
        self._columns.append([f"{start}<{join(each)}>".encode() if each else b"" for each in iris])

    def _distinct(self, values: Sequence[Collection[str]], unwanted: Sequence[str] = ()) -> Sequence[Collection[str]]:
        distinct: list[Collection[str]] = []
        for each, own in zip(values, unwanted or repeat(""), strict=False):
            if len(each) > 1:
                each = dict.fromkeys(each)
            if each and ("" in each or own in each):
                each = [value for value in each if value not in ("", own)]
            distinct.append(each)
        self.triples += sum(map(len, distinct))
        return distinct

    def _rows(self) -> Iterable[tuple[bytes, ...]]:
        return zip(*self._columns, [b" .\n"] * len(self.iris), *self._followers, strict=True)


def as_term(iri: str) -> str:
    """The IRI as a term: `wd:Q42` for Wikidata's entities."""
    return f"wd:{iri.removeprefix(_WIKIDATA)}" if iri.startswith(_WIKIDATA) else f"<{iri}>"


def _predicate_of(column: list[bytes]) -> str:
    """Each filled cell has a semicolon and then the predicate. A column without any gives nothing."""
    cell = next(filter(None, column), b"")
    return cell.split(None, 2)[1].decode() if cell else ""


def _checksums(column: list[bytes], predicate: str) -> list[int]:
    """A value's checksum goes on from that of its predicate, so it is the same wherever the value stands in a cell."""
    start, between = _start(predicate).encode(), BETWEEN_VALUES.encode()
    skipped, seeds = len(start), repeat(crc32(start))
    return [
        sum(map(crc32, cell[skipped:].split(between), seeds)) if between in cell else crc32(cell) for cell in column
    ]


def _start(predicate: str) -> str:
    return f"{BETWEEN_PROPERTIES}{predicate} "


def _datatype_suffix(datatype: str) -> bytes:
    return f"^^{datatype}".encode() if datatype else b""
