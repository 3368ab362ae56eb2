"""OpenAlex's lists of ids that were merged into others."""

import re
from collections.abc import Iterator

from kg.problems import Log, quoted
from kg.read.chunk import Chunk
from kg.records import Entity
from kg.values.identifiers import openalex

_SEPARATOR = re.compile(r'["\t,;]+')


def read(chunk: Chunk, log: Log) -> Iterator[Entity]:
    for number, line in enumerate(chunk.text(log).split("\n"), 1):
        ids = list(filter(None, map(openalex, _SEPARATOR.split(line))))
        if len(ids) == 2:
            if ids[0] != ids[1]:
                yield Entity(ids[0], merged_into=ids[1])
        elif line.strip(' ",;\t') and "merge_into_id" not in line:
            log.warn("invalid-identifier", f"{quoted(line)} is not an old id and a new one", number)
