"""A worker's task in the first stage: one chunk to one part of the spill."""

import pickle
from contextlib import closing
from pathlib import Path

import msgspec
from msgspec import Struct

from kg.concepts.mentions import lacks_concepts, spelled_out
from kg.model.problems import Log
from kg.model.records import Entity
from kg.pipeline.columns import BASIC_FIELDS
from kg.pipeline.settings import Settings
from kg.read import formats
from kg.read.fields.checked import check_authors
from kg.read.files.chunk import Chunk
from kg.resolve.amend import amend, is_deleted
from kg.resolve.organizations.mentions import MentionList, Mentions
from kg.resolve.parts import Part
from kg.resolve.spill.entities import Entities
from kg.values.identifiers import OPENALEX_BASE


class ChunkResult(Struct):
    works: int = 0
    other_records: int = 0
    mentions: Mentions = msgspec.field(default_factory=Mentions)
    abbreviations: set[tuple[str, str, int]] = set()  # as `spelled_out` gives them
    basic_fields: set[str] = set()  # those that some work has
    has_entities: bool = False


def read_chunk(settings: Settings, number: int, chunk: Chunk, entities_folder: str) -> ChunkResult:
    """All that this writes goes into `settings.folder`, which is the chunk's own."""
    chunk.full = settings.full
    result, log = ChunkResult(), Log(chunk.file)
    found, mentions = [], MentionList()
    with (
        closing(Part(settings.folder, number, settings.base)) as part,
        closing(Entities(entities_folder)) as entities,
    ):
        lists_works = any(entities.starting_with(f"{OPENALEX_BASE}W"))
        for record in formats.read(chunk, log):
            if isinstance(record, Entity):
                found.append(record)
                result.other_records += not (record.merged_into or record.is_deleted)
                continue
            if lists_works and is_deleted(record, entities):
                log.warn("deleted-work", f"OpenAlex's list of deleted ids has {record.key}, so it is left out")
                continue
            if entities:
                amend(record, entities, lists_works)
                check_authors(record, log)
            if not settings.abstracts:
                record.abstract = ""
            part.add_with_venues(record, log.line)
            result.works += 1
            if len(result.basic_fields) < len(BASIC_FIELDS):
                result.basic_fields.update(field for field in BASIC_FIELDS if getattr(record, field))
            if lacks_concepts(record):
                result.abbreviations.update(spelled_out(record))
            mentions.add(record)
    result.mentions = mentions.counted()
    log_path(settings, number).write_bytes(pickle.dumps(log))
    if found:
        result.has_entities = True
        entities_path(settings, number).write_bytes(msgspec.msgpack.encode(found))
    return result


def log_path(settings: Settings, number: int) -> Path:
    return Path(settings.folder, f"{number}.log")


def entities_path(settings: Settings, number: int) -> Path:
    return Path(settings.folder, f"{number}.entities")
