"""Running text from OpenAlex's index of words and their positions."""

import re
from typing import Any

import msgspec
import orjson

from kg.problems import Log
from kg.read.json_records import decode_part
from kg.read.openalex.schema import Abstract
from kg.values.text import plain

# Records from arXiv hold their line breaks as a backslash and an "n". TeX's \nu and \nabla are not that.
_WRITTEN_LINE_BREAK = re.compile(r"\\n(?![a-z])")
_MANY_BYTES = range(1 << 13, 1 << 22)  # fewer do not pay for importing NumPy, and more would fill the memory
_decoder = msgspec.json.Decoder(Abstract, strict=False)


def running_text(text: str | None) -> str:
    return plain(_WRITTEN_LINE_BREAK.sub(" ", text) if text and "\\" in text else text)


def inverted_together(indexes: list[bytes]) -> list[bytes]:
    """What `abstract` needs to be quick, for those that have the usual form."""
    if sum(map(len, indexes)) not in _MANY_BYTES:
        return [b""] * len(indexes)
    from kg.read.openalex.inversion import invert

    return invert([index if index.startswith(b"{") else b"" for index in indexes])


def abstract(index: bytes, inverted: bytes, log: Log) -> str:
    if inverted:
        try:
            return running_text(orjson.loads(b'"%b"' % inverted))
        except orjson.JSONDecodeError:
            pass  # not UTF-8, which is mended below
    if index in (b"", b"null"):
        return ""
    decoded = decode_part(b'{"abstract_inverted_index":%b}' % index, log, _decoder)
    try:
        return running_text(_text(decoded.abstract_inverted_index)) if decoded else ""
    except (ValueError, TypeError, AttributeError):
        log.warn("invalid-value", "abstract_inverted_index is not an index of words, and was left out")
        return ""


def _text(index: Any) -> str:
    if not index:
        return ""
    if isinstance(index, str):
        index = orjson.loads(index)
    if isinstance(index.get("InvertedIndex"), dict):
        index = index["InvertedIndex"]
    placed = sorted([(int(position), word) for word, positions in index.items() for position in positions])
    return " ".join([word for _, word in placed])
