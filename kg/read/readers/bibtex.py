"""The reader of BibTeX and biblatex. Each entry is told to be a database's by its own fields."""

from collections.abc import Iterator
from functools import cache

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.databases.producer import Producer, finish
from kg.read.databases.recognition import identify, producers
from kg.read.files.chunk import Buffer, Chunk, ahead
from kg.read.files.reader import Reader
from kg.read.standards.bibtex.record import read_entry
from kg.read.syntax.bibtex.blocks import BOUNDARY, Blocks, comment_start
from kg.read.syntax.bibtex.context import Context, with_contexts
from kg.read.syntax.bibtex.entry import Entry, entries
from kg.read.syntax.bibtex.inheritance import inherit
from kg.read.syntax.bibtex.macros import Macros
from kg.read.syntax.bibtex.syntax import Refusal
from kg.tasks import Run

_NOT_PUBLICATIONS = frozenset(["string", "preamble", "xdata", "set", "control"])


class BibtexReader(Reader):
    boundary = BOUNDARY

    def read(self, chunk: Chunk, log: Log) -> Iterator[Record]:
        context: Context = chunk.context or Context(Macros({}))
        for block, entry in ahead(entries(Blocks(chunk.text(log)), context.macros.copy()), log):
            log.line = block.line
            for repair in block.repairs:
                log.warn(*repair)
            if block.type in _NOT_PUBLICATIONS:
                if block.refusal:
                    log.warn(block.refusal[0], f"this @{block.type} is left out: {block.refusal[1]}")
            elif block.refusal:
                log.reject(*block.refusal)
            elif entry and (record := _convert(entry, context, log)):
                yield record

    def prepare(self, chunks: list[Chunk], run: Run) -> list[Chunk]:
        return with_contexts(chunks, run)

    def gap_start(self, data: Buffer, start: int, position: int) -> int | None:
        return comment_start(data, start, position)


READER = BibtexReader()


def _convert(entry: Entry, context: Context, log: Log) -> Record | None:
    if not entry.fields:
        log.reject("empty-record", "the entry has no field with a value")
        return None
    if "crossref" in entry.fields or "xdata" in entry.fields:
        try:
            inherit(entry, context.parents)
        except Refusal as refusal:
            log.reject(*refusal.args)
            return None
    record = _to_record(entry, log)
    for name in entry.fields:
        log.unmapped[name] += 1
    for name, notices in entry.notices.items():
        if name not in entry.fields or name == "crossref":
            for notice in dict.fromkeys(notices):
                log.warn(*notice)
    return record


def _to_record(entry: Entry, log: Log) -> Record:
    for producer in _writers_of_bibtex():
        if producer.is_own_bibtex and producer.from_bibtex and producer.is_own_bibtex(entry):
            return finish(producer.from_bibtex(entry, log), producer, log)
    draft = read_entry(entry, log)
    return finish(draft, identify("", "".join(draft.record.urls[:1])), log)


@cache
def _writers_of_bibtex() -> list[Producer]:
    return [producer for producer in producers() if producer.from_bibtex]
