"""OpenAlex records, from the API or the snapshot."""

from collections.abc import Iterator

import msgspec

from kg.model.problems import Log
from kg.model.records import Entity, Record
from kg.read.databases.openalex.abstracts import abstract, inverted_together
from kg.read.databases.openalex.details import add_details
from kg.read.databases.openalex.entities import ENTITY_ID, to_entity
from kg.read.databases.openalex.schema import FullWork, Work
from kg.read.databases.openalex.works import to_record
from kg.read.files.chunk import batches
from kg.read.syntax.json_records import Dialect


def _convert(works: Iterator[Work], log: Log) -> Iterator[Record | Entity]:
    for batch in batches(works, log):
        indexes = [bytes(work.abstract_inverted_index) for work, _ in batch]
        for (work, log.line), index, inverted in zip(batch, indexes, inverted_together(indexes), strict=True):
            if work.id and ENTITY_ID.match(work.id):
                if entity := to_entity(work, log):
                    yield entity
            elif record := to_record(work, abstract(index, inverted, log), log):
                if isinstance(work, FullWork):
                    add_details(record, work, log)
                yield record


DIALECT = Dialect[Work](
    msgspec.json.Decoder(Work, strict=False), _convert, msgspec.json.Decoder(FullWork, strict=False)
)
