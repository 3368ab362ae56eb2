"""RIS, in the dialects of Scopus, Web of Science, Embase, OpenAlex, publishers and reference managers."""

import re
from collections.abc import Iterator

from kg.problems import Log
from kg.read import checked, tagged
from kg.read.chunk import Chunk
from kg.read.ris.record import to_record
from kg.records import Record

BOUNDARY = re.compile(rb"\nER  ?-[ \t\r]*+\n")

# A word processor may have turned the hyphen into a dash.
_TAG = re.compile(r"^[ \t\ufeff]*+([A-Z][A-Z0-9])([ \t\xa0]{1,4}+)(?:-|(?<=\s\s)–)", re.M)
_LAYOUT = tagged.Layout(_TAG, "TY", "ER", must_close=True, prose=("AB", "N1", "N2", "KW"))


def read(chunk: Chunk, log: Log) -> Iterator[Record]:
    for fields in tagged.records(chunk.text(log), _LAYOUT, log):
        record = to_record(fields, log)
        if checked.names_a_work(record, log):
            log.unmapped.update(fields.unread.keys())
            yield record
