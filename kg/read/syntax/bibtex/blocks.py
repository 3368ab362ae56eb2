"""Finds the blocks of a file. bibtexparser splits each into fields, and `mending` takes over where it goes wrong."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from kg.read.files.chunk import MAX_RECORD_BYTES, Buffer, line_start
from kg.read.syntax.bibtex import mending, syntax
from kg.read.syntax.bibtex.entry_types import KINDS
from kg.read.syntax.bibtex.splitter import split
from kg.read.syntax.bibtex.syntax import DEFINING_TYPES, FIELD_NAME, STRAY_DOI, Block, Refusal

_MAX_COMMENT = 1 << 20

# An entry's last brace, any blank or comment lines, and then a type, a key and a field. No value is read across
# this, so cutting a file here changes nothing.
_BOUNDARY = re.compile(
    r"[\n}\",][ \t]{0,80}+[})][ \t\r,]{0,80}+\n(?:[ \t\r]*+(?:%[^\n]*+)?\n){0,20}+"
    rf"(?=[ \t]*+@[a-zA-Z]\w*+[ \t]*+[{{(][^\n,]{{0,300}}+,{STRAY_DOI}\s*+[a-zA-Z][\w-]*+\s*+=)",
    re.ASCII,
)
BOUNDARY = re.compile(_BOUNDARY.pattern.encode())

_HEAD = re.compile(r"@[ \t]*+([a-zA-Z][\w-]*+)\s*+[{(]")
_HEAD_LINE = re.compile(rf"\n[ \t]*+{_HEAD.pattern}")
_FIELD_FOLLOWS = re.compile(rf"[^\n,]{{0,300}}+,\s*+{FIELD_NAME}\s*+=")
_LINE_END = re.compile(r"$", re.M)
_BRACES = re.compile(r"[{}]")
_LONGEST_ENTRY = 1 << 17


def comment_start(data: Buffer, start: int, position: int) -> int | None:
    """Where the text between entries that holds `position` begins. None within an entry, or behind a percent sign."""
    if data[line_start(data, start, position) : position].lstrip().startswith(b"%"):
        return None
    # In Latin-1 a byte is a character. A value may hold what looks like a head, so earlier ones are asked too.
    reach = max(start, position - _LONGEST_ENTRY)
    text = data[reach : position + _LONGEST_ENTRY].decode("latin-1")
    gap = start
    for head in list(_HEAD.finditer(text, 0, position - reach))[-3:]:
        with suppress(Refusal):
            if head[0].endswith("{"):
                end = reach + syntax.closing(text, head.end() - 1, len(text), _BRACES) + 1
            else:
                end = reach + mending.scan(text, head[1].lower(), head.end(), len(text))[1]
            if end > position:
                return None
            gap = max(gap, end)
    return gap


class Blocks:
    """The blocks in a text, in order. Whatever stands between them is a comment."""

    def __init__(self, text: str, wanted: Callable[[str, str], bool] | None = None) -> None:
        """`wanted` gets a block's type and likely key, and saves the work of splitting those that it declines."""
        self.text = text
        self.wanted = wanted
        self.ends_in_comment = False
        self._next_boundary = 0

    def __iter__(self) -> Iterator[Block]:
        text = self.text
        position, counted, line = 0, 0, 1
        head = _HEAD.search(text)
        while head:
            following = _HEAD.search(text, head.end())
            kind = head[1].lower()
            lead = text[position : head.start()].rpartition("\n")[2].lstrip(" \t,\ufeff")
            if lead.startswith("%"):
                position = next(_LINE_END.finditer(text, head.start())).end()
            elif kind == "comment":
                position = self._comment_end(head)
            else:
                block, position = self._block(head, kind, following.start() if following else len(text), not lead)
                if block:
                    block.line = line = line + text.count("\n", counted, head.start())
                    counted = head.start()
                    yield block
            head = following if not following or following.start() >= position else _HEAD.search(text, position)

    def _block(self, head: re.Match[str], kind: str, stop: int, starts_line: bool) -> tuple[Block | None, int]:
        text, start = self.text, head.end()
        if self.wanted and not self.wanted(kind, text[start : start + 300].partition(",")[0].strip()):
            # A boundary before the next head shows that this is no part of a value.
            boundary = _BOUNDARY.search(text, max(start, stop - 20), stop + 400)
            if boundary and boundary.end() <= stop:
                return None, boundary.end()
        if (
            kind not in DEFINING_TYPES
            and stop - start < MAX_RECORD_BYTES
            and (found := split(text[head.start() : stop], kind))
        ):
            return found[0], head.start() + found[1]
        try:
            return self._mend(kind, start, starts_line)
        except Refusal as refusal:
            # Web pages have "@media (", and prose has "me@example (at work)".
            is_block = _FIELD_FOLLOWS.match(text, start) or (starts_line and (kind in KINDS or kind in DEFINING_TYPES))
            return Block(kind, "", [], refusal=refusal.args) if is_block else None, start

    def _mend(self, kind: str, start: int, starts_line: bool) -> tuple[Block, int]:
        text, limit = self.text, min(self._limit(start), start + MAX_RECORD_BYTES)
        try:
            block, end = mending.scan(text, kind, start, limit)
        except Refusal as refusal:
            if limit == start + MAX_RECORD_BYTES:
                raise Refusal("too-large", f"the entry is larger than {MAX_RECORD_BYTES >> 20} MB") from None
            if refusal.args[0] == "syntax" and starts_line and (mended := self._by_layout(kind, start, limit)):
                return mended
            raise
        if kind not in DEFINING_TYPES and syntax.MORE_FIELDS.match(text, end, limit):
            if starts_line and (mended := self._by_layout(kind, start, limit)):
                return mended
            block.repairs += (("syntax", "a brace closes the entry early, so the fields after it are left out"),)
        return block, end

    def _by_layout(self, kind: str, start: int, limit: int) -> tuple[Block, int] | None:
        following = _HEAD_LINE.search(self.text, start, limit)
        with suppress(Refusal):
            return mending.scan_by_layout(self.text, kind, start, following.start() if following else limit)
        return None

    def _limit(self, position: int) -> int:
        if self._next_boundary < position:
            boundary = _BOUNDARY.search(self.text, position)
            self._next_boundary = boundary.end() if boundary else len(self.text)
        return self._next_boundary

    def _comment_end(self, head: re.Match[str]) -> int:
        """A @comment may hold whole entries. One that is never closed hides nothing."""
        if head[0].endswith("{"):
            limit = head.end() + _MAX_COMMENT
            with suppress(Refusal):
                if (end := syntax.closing(self.text, head.end() - 1, limit, _BRACES)) >= 0:
                    return end + 1
                self.ends_in_comment |= limit > len(self.text)
        return head.end()
