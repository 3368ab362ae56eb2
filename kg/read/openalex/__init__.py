"""OpenAlex records, from the API or the snapshot."""

from collections.abc import Iterator

import msgspec

from kg.problems import Log
from kg.read.chunk import Chunk, ahead
from kg.read.json_records import records
from kg.read.openalex.schema import Work
from kg.read.openalex.works import to_record
from kg.records import Record

_decoder = msgspec.json.Decoder(Work, strict=False)


def read(chunk: Chunk, log: Log) -> Iterator[Record]:
    for work in ahead(records(chunk, log, _decoder), log):
        if record := to_record(work, log):
            yield record
