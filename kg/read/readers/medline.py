"""The reader of PubMed's MEDLINE text, which it saves as .nbib or .txt, and of ERIC's imitation of it."""

import re
from collections.abc import Iterator

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.databases import eric, pubmed
from kg.read.databases.producer import finish
from kg.read.databases.pubmed.record import to_draft
from kg.read.files.chunk import Buffer, line_start
from kg.read.readers.tagged import TaggedReader
from kg.read.syntax import tagged

_TAG = r"\ufeff?([A-Z]{2,4}+)([ \xa0]{0,2}+)[-–](?!\S)"
_FIELD_LINE = re.compile(rb"[A-Z][A-Z ]{3}- | {6}")
_VALUE_GOES_ON = re.compile(rb"[^\r\n]*+\r?\n {6}\S")


class MedlineReader(TaggedReader):
    layout = tagged.Layout(_TAG, "PMID", "SO", width=4)
    boundary = re.compile(rb"\nSO  - [^\r\n]*+\r?\n(?:      [^\r\n]*+\r?\n)*+\r?\n|\n(?=OWN - ERIC\b)")

    def records(self, text: str, log: Log) -> Iterator[tagged.Fields]:
        return super().records(eric.with_medline_openings(text), log)

    def to_record(self, fields: tagged.Fields, log: Log) -> Record:
        if eric.is_erics(fields):
            return finish(eric.from_medline(fields, log), eric.ERIC, log)
        return finish(to_draft(fields, log), pubmed.PUBMED, log)

    def gap_start(self, data: Buffer, start: int, position: int) -> int | None:
        """Text is part of a value if the value goes on in the next line, which is then indented."""
        if _VALUE_GOES_ON.match(data, position):
            return None
        first = line_start(data, start, position)
        return position if _FIELD_LINE.match(data, first) else first


READER = MedlineReader()
