"""The CSV that OpenAlex's web page exports."""

import msgspec
import orjson

from kg.model.problems import quoted
from kg.model.records import Record
from kg.read.databases.openalex import works
from kg.read.databases.openalex.abstracts import running_text
from kg.read.databases.openalex.details import add_details
from kg.read.databases.openalex.flattened import as_json
from kg.read.databases.openalex.schema import FullWork, Work
from kg.read.syntax.json_records import decode_part
from kg.read.syntax.tables.cells import Cells
from kg.values import identifiers

_DECODER: msgspec.json.Decoder[Work] = msgspec.json.Decoder(Work)
_FULL_DECODER: msgspec.json.Decoder[Work] = msgspec.json.Decoder(FullWork)


def to_record(cells: Cells, full: bool) -> Record | None:
    log = cells.log
    if (written := cells.unread.get("id")) and "/W" not in identifiers.openalex(written):
        log.reject("not-a-record", f"{quoted(written)} is not the id of a work")
        return None
    value, bodies = as_json(cells)
    work = decode_part(orjson.dumps(value), log, _FULL_DECODER if full else _DECODER) or Work()
    if record := works.to_record(work, "", log):
        record.format, record.organizations = "openalex-csv", bodies
        record.abstract = running_text(cells.text("abstract"))
        if isinstance(work, FullWork):
            add_details(record, work, log)
    return record
