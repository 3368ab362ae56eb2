"""The snapshot's lists of ids that OpenAlex has merged into others, or deleted."""

import re
from collections.abc import Iterator

from kg.model.problems import Log, quoted
from kg.model.records import Entity
from kg.read.files.chunk import Chunk
from kg.read.files.reader import Reader
from kg.values import dates
from kg.values.identifiers import openalex

_SEPARATOR = re.compile(r'["\t,;]+')
_HEADER = re.compile(r"merge_into_id|deleted_date")


class IdListReader(Reader):
    def read(self, chunk: Chunk, log: Log) -> Iterator[Entity]:
        lists_deleted = chunk.format == "openalex-deleted-ids"
        for number, line in enumerate(chunk.text(log).split("\n"), 1):
            cells = list(filter(None, _SEPARATOR.split(line)))
            ids = list(filter(None, map(openalex, cells)))
            if len(ids) == 2:
                if ids[0] != ids[1]:
                    yield Entity(ids[0], merged_into=ids[1])
            elif ids and lists_deleted:
                yield Entity(ids[0], dates.timestamp(cells[-1]), is_deleted=True)
            elif line.strip(' ",;\t') and not _HEADER.search(line):
                wanted = "an id and a date" if lists_deleted else "an old id and a new one"
                log.fail("not-a-record", f"{quoted(line)} is not {wanted}", number)


READER = IdListReader()
