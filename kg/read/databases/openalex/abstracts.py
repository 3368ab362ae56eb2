"""Running text from OpenAlex's index of words and their positions."""

import json
import re
from typing import Any

import orjson

from kg.model.problems import Log
from kg.read.files.encoding import decode
from kg.values.tex_symbols import symbol
from kg.values.text import plain

# Records from arXiv hold their line breaks as a backslash and an "n", which the next word follows at once.
_WRITTEN_LINE_BREAK = re.compile(r"\\n([a-z]*+)(?!(?<=[a-z]{2})\{)")
_MANY_BYTES = range(1 << 13, 1 << 22)  # fewer do not pay for importing NumPy, and more would fill the memory


def running_text(text: str | None) -> str:
    return plain(_WRITTEN_LINE_BREAK.sub(_space_unless_tex, text) if text and "\\" in text else text)


def _space_unless_tex(found: re.Match[str]) -> str:
    r"""A command that is known, such as \nabla, or that stands in a formula is no line break."""
    is_in_formula = found.string.count("$", 0, found.start()) % 2
    is_command = found[1] and (is_in_formula or symbol(f"n{found[1]}") is not None)
    return found[0] if is_command else f" {found[1]}"


def inverted_together(indexes: list[bytes]) -> list[bytes]:
    """The text of each index, still as JSON escapes it. It is empty where `abstract` must do the work by itself."""
    if sum(map(len, indexes)) not in _MANY_BYTES:
        return [b""] * len(indexes)
    from kg.read.databases.openalex.inversion import invert

    return invert([index if index.startswith(b"{") else b"" for index in indexes])


def abstract(index: bytes, inverted: bytes, log: Log) -> str:
    if inverted:
        try:
            return running_text(orjson.loads(b'"%b"' % inverted))
        except orjson.JSONDecodeError:
            pass  # not UTF-8, which is mended below
    if index in (b"", b"null"):
        return ""
    try:
        return running_text(_text(_parse(decode(index, log, log.line))))
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        log.warn("invalid-value", "abstract_inverted_index is not an index of words, and was left out")
        return ""


def _text(index: Any) -> str:
    if index and isinstance(index, str):
        index = _parse(index)
    if not index:
        return ""
    if isinstance(index.get("InvertedIndex"), dict):
        index = index["InvertedIndex"]
    placed = sorted([(int(position), word) for word, positions in index.items() for position in positions])
    return " ".join([word for _, word in placed])


def _gather(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Saving in a narrow encoding turns several words into "?", which is then a key more than once."""
    index: dict[str, Any] = {}
    for word, positions in pairs:
        index[word] = index[word] + positions if word in index else positions
    return index


_parse = json.JSONDecoder(object_pairs_hook=_gather).decode
