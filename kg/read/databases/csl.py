"""From CSL items to records, by way of the database that a reference manager had each from."""

from collections.abc import Iterator

import msgspec

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.databases.producer import apply_habits
from kg.read.databases.recognition import identify
from kg.read.fields import checked
from kg.read.fields.draft import Draft
from kg.read.standards.csl.record import ITEM_TYPE, to_record
from kg.read.standards.csl.schema import Item
from kg.read.syntax.json_records import Dialect


def _convert(items: Iterator[Item], log: Log) -> Iterator[Record]:
    for item in items:
        record = to_record(item, log)
        if checked.names_a_work(record, log):
            producer = identify(record.database.lower(), " ".join(record.urls))
            record.database = producer.database or record.database
            apply_habits(Draft(record), producer)
            yield record


DIALECT = Dialect(msgspec.json.Decoder(ITEM_TYPE, strict=False), _convert)
