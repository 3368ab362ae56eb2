"""Records of tagged lines, such as "TI  - A title" or "%T A title", with a value's further lines below."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kg.model.problems import Log
from kg.read.files.chunk import MAX_RECORD_BYTES, RECORD_TOO_LARGE
from kg.values.text import plain

Field = tuple[str, str]

_BLANK_LINE = re.compile(r"\n[ \t]*+\n")


class Layout(NamedTuple):
    tag: str  # a pattern from a line's start to its value, whose groups are the tag and the gap after it
    first: str
    last: str = ""  # with none, a record runs up to the next one
    must_close: bool = False  # whether every record has the last tag; if not, that tag closes only before a blank line
    width: int = 0  # of a tag with its gap, where a narrower one may be a word of the text
    prose: tuple[str, ...] = ()  # tags whose further lines are not indented, and so may look like tags
    of_the_file: tuple[str, ...] = ()  # tags that stand between records
    before_tag: str = r"\n"  # a pattern for what divides a tag from the value above it


class Fields:
    """Reading a tag takes it out, so those that remain are the ones left out of the graph."""

    def __init__(self, in_order: list[Field]) -> None:
        self.in_order = in_order
        self.unread: dict[str, list[str]] = {}
        for tag, value in in_order:
            if value:
                self.unread.setdefault(tag, []).append(value)

    def take(self, *tags: str) -> list[str]:
        """Every value of these tags, as written."""
        return [value for tag in tags if tag in self.unread for value in self.unread.pop(tag)]

    def text(self, *tags: str) -> str:
        """The first value of the first of these tags that the record has."""
        for tag in tags:
            if values := self.unread.get(tag):
                if len(values) == 1:
                    del self.unread[tag]
                return plain(values.pop(0).replace("\n", " "))
        return ""


def records(text: str, layout: Layout, log: Log) -> Iterator[Fields]:
    """Sets the log's line to the start of each. Text between records, such as a provider's heading, is passed over."""
    for log.line, fields, is_closed in _split(text, layout):
        if len(text) > MAX_RECORD_BYTES and sum(len(value) for _, value in fields) > MAX_RECORD_BYTES:
            log.reject("too-large", RECORD_TOO_LARGE)
            continue
        if not is_closed and layout.last and not fields[-1][1].endswith("\n"):
            # Half a DOI would be another work's.
            log.warn("cut-short", f"the file ends part-way through this record, whose {fields.pop()[0]} is left out")
        elif not is_closed and layout.must_close:
            log.warn("syntax", f"the record has no {layout.last} line, so it may be incomplete")
        yield Fields([(tag, value.strip()) for tag, value in fields])


def _split(text: str, layout: Layout) -> Iterator[tuple[int, list[Field], bool]]:
    tag_pattern, first, last, must_close, width, prose, of_the_file, before_tag = layout
    # A pattern that starts with a line end is found several times as fast as one that starts with "^".
    parts = iter([*re.split(f"({before_tag}){tag_pattern}", f"\n{text}", flags=re.M), ""])
    line = start = (next(parts) + next(parts)).count("\n")
    fields: list[Field] = []
    is_opened = is_narrow = False
    for tag, gap, value, line_end in zip(parts, parts, parts, parts, strict=True):
        value += line_end
        if tag in of_the_file:
            if fields:
                yield start, fields, False
            fields, is_opened, line = [], False, line + value.count("\n")
            continue
        if tag == first:
            # A book with a disc may have a type for each.
            if is_opened and not (must_close and fields[-1][0] == tag):
                yield start, fields, False
                fields = []
            is_opened, is_narrow = True, len(tag) + len(gap) < width
        if not fields:
            start = line
        line += value.count("\n")
        # Some exporters leave one space before the hyphen. For the others, "CT - a scan" may be a line of text.
        may_be_text = len(tag) + len(gap) < width and not is_narrow and tag != last
        if may_be_text and not fields:
            continue
        if may_be_text and fields[-1][0] in prose:
            fields[-1] = fields[-1][0], f"{fields[-1][1]}{tag}{gap}-{value}"
        elif tag == last and (must_close or _BLANK_LINE.search(value)):
            if fields:
                yield start, fields, True
            fields, is_opened, is_narrow = [], False, False
        else:
            fields.append((tag, value))
    if fields:
        yield start, fields, fields[-1][0] == last
