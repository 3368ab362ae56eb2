"""The things of a Turtle file that is just as a build wrote it.

`kg.write.turtle` gives each thing one block, and each value a line. So a block can be found by its offset and cut into
its properties without parsing the rest. That is several times as fast as a store, and needs none to be loaded.
This is no Turtle parser. It gets only a file that this release wrote, and a test compares it with a real parser.
"""

import os
import re
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import BinaryIO

import orjson

from kg.export.things import ROLE_TERMS
from kg.query.display import expand
from kg.values.text import clean
from kg.write.turtle import BETWEEN_PROPERTIES, BETWEEN_VALUES

_BLOCK_START = "\n\n<"
_BETWEEN_IRIS = f">{BETWEEN_VALUES}<"
# A work's roles and records follow its own block and are read with it, which keeps them out of the index.
_INDEXED_BLOCK = re.compile(rb"\n\n<([^>]++)> a (?!pro:RoleInTime|kg:Record)(\S++)(?: ;\n    a (\S++))?")
# A role's block starts with the `ROLE_TERMS` in their order. The first three are always there.
# The last group is the rest of the block.
_ROLE = re.compile(
    r"> a pro:RoleInTime ;\n    {} (\S++) ;\n    {} <([^>]++)> ;\n    {} (\d++)"
    r'(?: ;\n    {} (".*"))?(?: ;\n    {} (".*"))?(.++(?:\n.++)*+)'.format(*ROLE_TERMS)
)
_BYTES_AT_A_TIME = 1 << 22
_SHARED_THINGS_KEPT = 1 << 14


class BuiltThings:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._numbers: dict[str, int] = {}  # of the blocks, by IRI
        self._offsets = array("Q")
        self._by_class: defaultdict[bytes | None, list[str]] = defaultdict(list)
        self._index_blocks()
        self.shared = lru_cache(_SHARED_THINGS_KEPT)(self._read)

    def named(self, iris: Collection[str]) -> Iterator["_Block"]:
        return map(self._read, iris)

    def of_class(self, name: str) -> list[str]:
        return sorted(self._by_class[name.encode()])

    def _index_blocks(self) -> None:
        start = 0
        while text := self._file.read(_BYTES_AT_A_TIME):
            end = _end_of_whole_blocks(text) if len(text) == _BYTES_AT_A_TIME else len(text)
            for block in _INDEXED_BLOCK.finditer(text, 0, end):
                self._numbers[iri := block[1].decode()] = len(self._offsets)
                self._offsets.append(start + block.start())
                self._by_class[block[2]].append(iri)
                if block[3]:
                    self._by_class[block[3]].append(iri)
            start = self._file.seek(start + end)
        self._offsets.append(start)

    def _read(self, iri: str) -> "_Block":
        if (number := self._numbers.get(iri)) is None:
            return _Block(iri, {}, self)
        text = self._bytes_between(self._offsets[number], self._offsets[number + 1]).decode()
        return _Block(iri, _properties(_block_at(text, 0)), self, text)

    def _bytes_between(self, start: int, stop: int) -> bytes:
        if hasattr(os, "pread"):
            # Forked processes share the file's position, so they must not depend on it.
            return os.pread(self._file.fileno(), stop - start, start)
        self._file.seek(start)
        return self._file.read(stop - start)


class _Block:
    __slots__ = "_text", "_things", "_written", "iri"

    def __init__(self, iri: str, written: dict[str, str], things: BuiltThings, text: str = "") -> None:
        """`text` is the block with those that follow it."""
        self.iri, self._written, self._things, self._text = iri, written, things, text

    def one(self, term: str) -> str:
        if (written := self._written.get(term)) is None:
            return ""
        return self.every(term)[0] if "\n" in written else _value(written)

    def every(self, term: str) -> list[str]:
        if (written := self._written.get(term)) is None:
            return []
        if "\n" not in written:
            return [_value(written)]
        # Most long lists have only whole IRIs, and then one cut gives them all.
        iris = written[1:-1].split(_BETWEEN_IRIS)
        is_all_iris = len(iris) == written.count("\n") + 1
        return sorted(set(iris if is_all_iris else map(_value, written.split(BETWEEN_VALUES))))

    def linked(self, term: str) -> list["_Block"]:
        iris, things, text = self.every(term), self._things, self._text
        if term != "prov:wasDerivedFrom":
            return list(map(things.shared, iris))
        return [_Block(iri, _properties(_block_at(text, text.rindex(f"{_BLOCK_START}{iri}>"))), things) for iri in iris]

    def roles(self) -> list[tuple[str, ...]]:
        return [
            (_expanded(role), holder, index, printed and _value(printed), family and _value(family), rest)
            for role, holder, index, printed, family, rest in _ROLE.findall(self._text)
        ]

    def rest_of_role(self, key: str) -> "_Block":
        return _Block("", _properties(key.removeprefix(BETWEEN_PROPERTIES).removesuffix(" .")), self._things)

    def target(self, path: str, iri: str) -> "_Block":
        return self._things.shared(iri)


def _end_of_whole_blocks(text: bytes) -> int:
    """The last block may be cut, so it is left for the next turn. Of a block that fills the text, only the end is."""
    last_start = text.rfind(_BLOCK_START.encode(), 1)
    return last_start if last_start > 0 else len(text) - len(_BLOCK_START)


def _block_at(text: str, start: int) -> str:
    """The block that starts there, without its subject and its full stop."""
    end = text.find(_BLOCK_START, start + 1)
    return text[text.index(" ", start) + 1 : text.rindex(" .", start, len(text) if end < 0 else end)]


def _properties(block: str) -> dict[str, str]:
    """The values of each property, as they are written."""
    written: dict[str, str] = {}
    for line in block.split(BETWEEN_PROPERTIES):
        term, _, values = line.partition(" ")
        written[term] = f"{written[term]}{BETWEEN_VALUES}{values}" if term in written else values
    return written


def _value(written: str) -> str:
    if (first := written[0]) == "<":
        return written[1:-1]
    if first != '"':
        return _expanded(written)
    end = written.rindex('"')
    return clean(orjson.loads(written[: end + 1])) if "\\" in written else written[1:end]


_expanded = lru_cache(1 << 12)(expand)
