"""Web of Science's plain text, savedrecs.txt. A tag begins each field, whose further lines are indented."""

import re
from collections.abc import Iterator

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.databases.web_of_science.record import to_record
from kg.read.databases.web_of_science.tags import Tagged
from kg.read.files.chunk import MAX_RECORD_BYTES, Buffer, Chunk, line_start
from kg.read.files.reader import Reader

# Where files were joined with no line end between them, the next one's heading follows "EF" at once.
_TAG = re.compile(r"^\ufeff?+(?:EF\ufeff?+(?=FN|PT))?+([A-Z][A-Z0-9])(?=[ \t\xa0]|$)", re.M)
_OF_THE_FILE = frozenset(["FN", "VR", "EF"])
_FIRST_OR_LAST = re.compile(rb"(?<![^\r\n\xbf])(?:(PT) |(ER)(?:\s++EF|\b))")
_LONGEST_RECORD = 1 << 17


class PlainTextReader(Reader):
    boundary = re.compile(rb"\nER[ \t\r]*+\n")

    def read(self, chunk: Chunk, log: Log) -> Iterator[Record]:
        for line, written, is_closed in _split(chunk.text(log)):
            log.line = line
            if sum([len(value) for _, value in written]) > MAX_RECORD_BYTES:
                log.reject("too-large", f"the record is larger than {MAX_RECORD_BYTES >> 20} MB")
                continue
            if not is_closed and not written[-1][1].endswith("\n"):
                # Half a DOI would be another work's.
                tag, _ = written.pop()
                log.warn("cut-short", f"the file ends part-way through this record, whose {tag} is left out")
            elif not is_closed:
                log.warn("syntax", "the record has no ER line, so it may be incomplete")
            if record := to_record(_tagged(written), log):
                # Other programs write this format too, but they have no accession numbers.
                record.source = record.source if record.key else ""
                yield record

    def gap_start(self, data: Buffer, start: int, position: int) -> int | None:
        """An abstract may quote anything, so text counts as a value if the record around it is closed after it."""
        reach = max(start, position - _LONGEST_RECORD)
        *_, before = None, *_FIRST_OR_LAST.finditer(data, reach, position)
        if before and before[2]:
            return before.end()
        after = _FIRST_OR_LAST.search(data, position)
        return None if after and after[2] else line_start(data, start, position)


READER = PlainTextReader()


def _split(text: str) -> Iterator[tuple[int, list[tuple[str, str]], bool]]:
    """Each record's line, its tags with their text, and whether it has its last line."""
    parts = iter(_TAG.split(text))
    line = start = next(parts).count("\n") + 1
    written: list[tuple[str, str]] = []
    for tag, value in zip(parts, parts, strict=True):
        if written and (tag in ("PT", "ER") or tag in _OF_THE_FILE):
            yield start, written, tag == "ER"
            written = []
        if tag != "ER" and tag not in _OF_THE_FILE:
            start = start if written else line
            written.append((tag, value))
        line += value.count("\n")
    if written:
        yield start, written, False


def _tagged(written: list[tuple[str, str]]) -> Tagged:
    fields: Tagged = {}
    for tag, value in written:
        if lines := [line for line in map(str.strip, value.split("\n")) if line]:
            fields.setdefault(tag, []).extend(_unwrapped(tag, lines) if tag in ("C1", "CR") else lines)
    return fields


def _unwrapped(tag: str, lines: list[str]) -> list[str]:
    """Each line is one address or reference, but older exports wrap the long ones."""
    items = [[lines[0]]]
    for line in lines[1:]:
        previous = items[-1][-1]
        if tag == "C1":
            goes_on = not previous.endswith(".") and not line.startswith("[")
        else:
            goes_on = previous.endswith(" DOI") or line.startswith(("DOI 10.", "DOI DOI "))
        if goes_on:
            items[-1].append(line)
        else:
            items.append([line])
    return [" ".join(item) for item in items]
