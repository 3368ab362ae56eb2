"""The reader of Web of Science's plain text. A tag begins each field, whose further lines are indented."""

import re
from itertools import pairwise

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.databases.bibkg import BIBKG, from_web_of_science
from kg.read.databases.producer import finish
from kg.read.databases.web_of_science import WEB_OF_SCIENCE
from kg.read.databases.web_of_science.record import to_draft
from kg.read.databases.web_of_science.tags import Tagged
from kg.read.files.chunk import Buffer, line_start
from kg.read.readers.tagged import TaggedReader
from kg.read.syntax import tagged

# Where files were joined with no line end between them, the next one's heading follows "EF" at once.
_TAG = r"\ufeff?+(?:EF\ufeff?+(?=FN|PT))?+([A-Z][A-Z0-9])(?=[ \t\xa0]|$)()"
_FIRST_OR_LAST = re.compile(rb"(?<![^\r\n\xbf])(?:(PT) |(ER)(?:\s++EF|\b))")
_LONGEST_RECORD = 1 << 17


class PlainTextReader(TaggedReader):
    layout = tagged.Layout(_TAG, "PT", "ER", must_close=True, of_the_file=("FN", "VR", "EF"))
    boundary = re.compile(rb"\nER[ \t\r]*+\n")

    def to_record(self, fields: tagged.Fields, log: Log) -> Record:
        # What is left unread of these is counted as unmapped.
        fields.unread = _by_line(fields.in_order)
        if from_web_of_science.is_own(fields.unread):
            return finish(from_web_of_science.read(fields.unread, log), BIBKG, log)
        record = finish(to_draft(fields.unread, log), WEB_OF_SCIENCE, log)
        # Other programs write this format too, but they have no accession numbers.
        record.database = record.database if record.key else ""
        return record

    def gap_start(self, data: Buffer, start: int, position: int) -> int | None:
        """An abstract may quote anything, so text counts as a value if the record around it is closed after it."""
        reach = max(start, position - _LONGEST_RECORD)
        *_, before = None, *_FIRST_OR_LAST.finditer(data, reach, position)
        if before and before[2]:
            return before.end()
        after = _FIRST_OR_LAST.search(data, position)
        return None if after and after[2] else line_start(data, start, position)


READER = PlainTextReader()


def _by_line(written: list[tagged.Field]) -> Tagged:
    fields: Tagged = {}
    for tag, value in written:
        if "\n" in value:
            lines = list(filter(None, map(str.strip, value.split("\n"))))
            fields.setdefault(tag, []).extend(_unwrapped(tag, lines) if tag in ("C1", "CR") else lines)
        elif value:
            fields.setdefault(tag, []).append(value)
    return fields


def _unwrapped(tag: str, lines: list[str]) -> list[str]:
    """Each line is one address or reference, but older exports wrap the long ones."""
    items = [[lines[0]]]
    for previous, line in pairwise(lines):
        if tag == "C1":
            goes_on = not previous.endswith(".") and not line.startswith("[")
        else:
            goes_on = previous.endswith(" DOI") or line.startswith(("DOI 10.", "DOI DOI "))
        if goes_on:
            items[-1].append(line)
        else:
            items.append([line])
    return [" ".join(item) for item in items]
