"""The formats that are written in JSON. One file may mix them, so each record is told by its own keys."""

import mmap
import re
from array import array
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from itertools import groupby
from operator import itemgetter
from typing import Any

import msgspec
from msgspec.structs import replace

from kg.model.problems import Log
from kg.model.records import Entity, Record
from kg.read.files.chunk import MAX_RECORD_BYTES, Buffer, Chunk, line_start, release
from kg.read.files.reader import Reader
from kg.read.syntax.json_records import Dialect, records
from kg.read.syntax.json_spans import OFFSET_TYPE, spans

# Each holds a `DIALECT`, and is imported only when a record needs it.
_MODULES = {
    "bibkg": "kg.read.databases.bibkg.from_csl",
    "crossref": "kg.read.databases.crossref.works",
    "csl": "kg.read.databases.csl",
    "datacite": "kg.read.databases.datacite.works",
    "openalex": "kg.read.databases.openalex.from_json",
}
_JSON_LINES = re.compile(rb"(?:\xef\xbb\xbf)?\s*+\{[^\r\n]++(?<![,\[])\r*+\n\s*+\{")
_CLOSING_LINE = re.compile(rb"\n\s*+[\]}][\s\]}]*+\Z")
_OPENALEX_START = re.compile(rb'\s*+\{\s*+"id"\s*+:\s*+"https://openalex\.org/')
_OPENALEX_ID = re.compile(rb'"(?:https?:\\?/\\?/openalex\.org\\?/|W\d+")')
_OWN_LISTING = re.compile(rb'"listing"\s*+:\s*+"type=')
_OPENALEX_KEYS = frozenset(["authorships", "publication_year", "display_name", "abstract_inverted_index", "ids"])
_CROSSREF_KEYS = frozenset(["indexed", "deposited", "is-referenced-by-count", "reference-count", "references-count"])
_DATACITE_KEYS = frozenset(["titles", "publicationYear", "attributes"])
_CSL_KEYS = frozenset(["DOI", "issued", "container-title", "citation-key", "author", "editor", "URL"])
_members = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


class JsonReader(Reader):
    def read(self, chunk: Chunk, log: Log) -> Iterator[Record | Entity]:
        def dialect_of(data: bytes) -> Dialect[Any]:
            return _dialect(_format_of(data, chunk.format))

        for dialect, typed in groupby(records(chunk, log, dialect_of), itemgetter(0)):
            yield from dialect.convert(map(itemgetter(1), typed), log)

    def cut(self, whole: Chunk, data: mmap.mmap, size: int) -> Iterator[Chunk]:
        # An indented export may have been joined to the end of JSON Lines.
        if _JSON_LINES.match(data, 0, MAX_RECORD_BYTES) and not _CLOSING_LINE.search(data[-100:]):
            yield from super().cut(whole, data, size)
            return
        start, offsets = 0, array(OFFSET_TYPE)
        for first, last in spans(data):
            offsets.extend((first - start, last - start))
            if last - start >= size:
                yield replace(whole, start=start, end=last, spans=bytes(offsets))
                start, offsets = last, array(OFFSET_TYPE)
                release(data)
        if offsets:
            yield replace(whole, start=start, end=len(data), spans=bytes(offsets))

    def gap_start(self, data: Buffer, start: int, position: int) -> int | None:
        first = line_start(data, start, position)
        before = data[first:position].replace(b"\\\\", b"").replace(b'\\"', b"")
        # A table's first cell may be quoted, so the end of the last value is looked for before the quotes are counted.
        end = max(before.rfind(b"}"), before.rfind(b"]")) + 1
        if before.count(b'"', 0, end) % 2 or b'":' in before[end:].replace(b" ", b""):
            return None
        return max(data.rfind(b"}", first, position), data.rfind(b"]", first, position), first - 1) + 1


READER = JsonReader()


@cache
def _dialect(name: str) -> Dialect[Any]:
    dialect: Dialect[Any] = import_module(_MODULES[name]).DIALECT
    return dialect


def _format_of(data: bytes, usual: str) -> str:
    """A record that does not tell, or that is broken, is taken to be like the rest of its file."""
    if usual == "openalex" and _OPENALEX_START.match(data):
        return usual
    try:
        members = _members(data)
    except (ValueError, RecursionError):
        return "openalex" if _OPENALEX_START.match(data) else usual
    if _OWN_LISTING.search(members.get("custom", b"")):
        return "bibkg"
    if not _DATACITE_KEYS.isdisjoint(members) or (usual == "datacite" and "data" in members):
        return "datacite"
    has_listed_title = bytes(members.get("title", b"")).startswith(b"[")
    if not _CROSSREF_KEYS.isdisjoint(members) or ("DOI" in members and has_listed_title and "id" not in members):
        return "crossref"
    if not _OPENALEX_KEYS.isdisjoint(members):
        return "openalex"
    if not _CSL_KEYS.isdisjoint(members):
        return usual if usual == "crossref" and "id" not in members else "csl"
    if _OPENALEX_ID.match(members.get("id", b"")):
        return "openalex"
    return "csl" if "id" in members and "type" in members and "doi" not in members else usual
