"""One entry split into its fields by bibtexparser.

bibtexparser leaves each value as it was written, and takes a missing comma or a comment for a part of a value or of a
name. An entry with such a fault is left to `mending`.
"""

import logging
import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

from bibtexparser.model import DuplicateFieldKeyBlock, Entry
from bibtexparser.splitter import Splitter

from kg.read.syntax.bibtex import syntax
from kg.read.syntax.bibtex.syntax import FIELD_NAME, MAX_DEPTH, Block, Refusal, Value

_BRACED = r"\{(?:[^{}\\]++|\\.|\{(?:[^{}\\]++|\\.|\{(?:[^{}\\]++|\\.)*+\})*+\})*+\}"
_WHOLE_VALUE = re.compile(rf'\s*+(?:{_BRACED}|"[^"]*+(?<![\\{{])"|\w++)\s*+(?=[,}}])', re.S)
# bibtexparser's own marks, less the line ends that it counts and the starts of further blocks
_MARKS = re.compile(r'[{}",=](?<!\\.)')
_FIELD_NAME = re.compile(FIELD_NAME)

# Every fault is reported through our own log.
logging.getLogger("bibtexparser.splitter").disabled = True


class _Splitter(Splitter):
    """Steps over a well-formed value at once. Stopping at each of its commas and braces takes twice as long."""

    has_doubts = False  # whether any value was not well-formed, so that all must be checked
    _current_char_index: int
    _markiter: Any

    def _move_to_comma_or_closing_delimiter(
        self, currently_quote_escaped: bool = False, num_open_curls: int = 0
    ) -> int:
        if self._closing_delimiter == "}" and (value := _WHOLE_VALUE.match(self.bibstr, self._current_char_index + 1)):
            self._markiter = _MARKS.finditer(self.bibstr, end := value.end())
            return end
        self.has_doubts = True
        return super()._move_to_comma_or_closing_delimiter(currently_quote_escaped, num_open_curls)


def split(source: str, kind: str) -> tuple[Block, int] | None:
    """The entry that the source starts with, and its length, if bibtexparser's reading of it can be trusted."""
    splitter = _Splitter(source)
    found = splitter.split().blocks if source.count("{") < MAX_DEPTH else None
    entry = found and (found[0].ignore_error_block if isinstance(found[0], DuplicateFieldKeyBlock) else found[0])
    if not isinstance(entry, Entry) or not (raw := entry.raw) or not entry.fields or "\n" in entry.key:
        return None
    if not source.startswith(raw) or syntax.MORE_FIELDS.match(source, len(raw)):
        return None
    fields: list[tuple[str, Value]] = []
    for field in entry.fields:
        name, written = _field_name(field.key), field.value
        # A value that was stepped over whole needs only its delimiters taken off.
        is_plain = not splitter.has_doubts and written[0] in '{"'
        if not name or (value := written[1:-1] if is_plain else _value(written)) is None:
            return None
        fields.append((name, value))
    return Block(kind, entry.key, fields), len(raw)


@lru_cache(1 << 10)
def _field_name(written: str) -> str:
    """The name in lower case. It is empty if bibtexparser has taken a comment for a part of the name."""
    return written.lower() if _FIELD_NAME.fullmatch(written) else ""


@lru_cache(1 << 10)
def _value(written: str) -> Value | None:
    """The value with its concatenations and macros. It is None if the text runs on into a field or a comment."""
    with suppress(Refusal):
        value, end = syntax.value_at(f"{written},", "", 0, len(written) + 1)
        if end == len(written):
            return value
    return None
