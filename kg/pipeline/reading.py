"""The first stage: files to spilled records and their rows."""

import re
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct

from kg.concepts.mentions import is_concept
from kg.link.amend import amend
from kg.link.context import Finding
from kg.link.organizations import organization_aliases
from kg.link.rows import Part
from kg.pipeline.report import Report
from kg.pipeline.settings import Progress, Settings
from kg.problems import Log, Problem
from kg.read import formats
from kg.read.checked import check_authors
from kg.read.chunk import Chunk, Run
from kg.read.files import Source, open_source
from kg.records import Entity, PackedOrganization, PackedSubject, unpack_organization
from kg.spill.concepts import save_concepts
from kg.spill.entities import Entities
from kg.spill.records import part_of
from kg.values.identifiers import OPENALEX_BASE

_FIRST_ID = re.compile(rb'"id"\s*:\s*"https://openalex.org/(\w)')


class Origin(Struct):
    """Where a part of the spill came from."""

    file: str
    lines_before: int


class Reading(Struct):
    origins: list[Origin] = []
    rors: dict[str, str] = {}  # by OpenAlex id

    def locate(self, finding: Finding) -> Problem:
        origin = self.origins[part_of(finding.place)]
        return Problem(origin.file, origin.lines_before + finding.line, "warning", finding.code, finding.message)


class _ChunkResult(Struct):
    log: Log
    works: int = 0
    other_records: int = 0
    organizations: set[PackedOrganization] = set()
    subjects: set[PackedSubject] = set()
    entities: str = ""  # the file that holds them


def read_all(sources: list[Source], settings: Settings, run: Run, report: Report, progress: Progress) -> Reading:
    chunks: list[Chunk] = []
    for opened in run(open_source, sources):
        chunks += opened.chunks
        report.problems += opened.problems
        report.skipped_files += opened.skipped
    chunks = formats.prepare(chunks, run)
    results, rors = _read_chunks(chunks, settings, run, progress)

    reading = Reading(rors=rors)
    unmapped: Counter[str] = Counter()
    wrong_senses: Counter[str] = Counter()
    lines = 0
    for number, chunk in enumerate(chunks):
        result = results[number]
        lines = lines if chunk.start else 0
        reading.origins.append(Origin(chunk.file, lines))
        for problem in result.log.problems:
            problem.line += lines
        lines += result.log.lines
        report.problems += result.log.problems
        report.records.converted += result.works + result.other_records
        report.records.rejected += result.log.rejected
        unmapped += result.log.unmapped
        wrong_senses.update(result.log.wrong_senses)
    report.records.read = report.records.converted + report.records.rejected
    report.unmapped_fields = dict(sorted(unmapped.items()))
    report.wrong_senses = dict(sorted(wrong_senses.items()))
    return reading


def _read_chunks(
    chunks: list[Chunk], settings: Settings, run: Run, progress: Progress
) -> tuple[dict[int, _ChunkResult], dict[str, str]]:
    """Works are read with all entities at hand: those come first, and works that came too early are read again."""
    results: dict[int, _ChunkResult] = {}
    organizations: set[PackedOrganization] = set()
    subjects: set[PackedSubject] = set()
    done, total = 0, sum(chunk.end - chunk.start for chunk in chunks)

    def read(numbers: list[int]) -> bool:
        nonlocal done
        found = []
        for number, result in zip(
            numbers, run(partial(_read_chunk, settings), [(each, chunks[each]) for each in numbers]), strict=True
        ):
            if result.entities and number not in results:
                found.append(result.entities)
            organizations.update(result.organizations)
            subjects.update(result.subjects)
            results[number] = msgspec.structs.replace(result, organizations=set(), subjects=set())
            progress("Reading", done := min(total, done + chunks[number].end - chunks[number].start), total)
        for path in found:
            entities.add(msgspec.msgpack.decode(Path(path).read_bytes(), type=list[Entity]))
        return bool(found)

    with closing(Entities(settings.folder)) as entities:
        read([number for number, chunk in enumerate(chunks) if _starts_with_entities(chunk)])
        too_early = [number for number, result in results.items() if result.works]
        if read([number for number in range(len(chunks)) if number not in results]):
            too_early = [number for number, result in results.items() if result.works]
        read(too_early)
        subjects.update(each.subject.pack() for each in entities.starting_with(f"{OPENALEX_BASE}C") if each.subject)
        save_concepts(settings.folder, list(filter(is_concept, subjects)))
        return results, organization_aliases(map(unpack_organization, organizations), entities)


def _starts_with_entities(chunk: Chunk) -> bool:
    if chunk.format != "openalex":
        return chunk.format == "openalex-merged-ids"
    first = _FIRST_ID.search(msgspec.structs.replace(chunk, end=min(chunk.end, chunk.start + (1 << 14))).data())
    return bool(first and first[1] != b"W")


def _read_chunk(settings: Settings, task: tuple[int, Chunk]) -> _ChunkResult:
    number, chunk = task
    chunk.full = settings.full
    result = _ChunkResult(log := Log(chunk.file))
    found = []
    with (
        closing(Part(settings.folder, number, settings.base, "read_keys")) as part,
        closing(Entities(settings.folder)) as entities,
    ):
        has_work_redirects = any(entities.starting_with(f"{OPENALEX_BASE}W"))
        for record in formats.read(chunk, log):
            if isinstance(record, Entity):
                found.append(record)
                result.other_records += not record.merged_into
                continue
            if entities:
                amend(record, entities, has_work_redirects)
                check_authors(record, log)
            if not settings.abstracts:
                record.abstract = ""
            part.add_with_venues(record, log.line)
            result.works += 1
            result.subjects.update(record.subjects)
            for author in record.authors:
                result.organizations.update(author.organizations)
            for funding in record.funding:
                result.organizations.add(funding.funder.pack())
            if record.container and record.container.openalex and record.container.publisher:
                result.organizations.add(record.container.publisher.pack())
    if found:
        result.entities = f"{settings.folder}/{number}.entities"
        Path(result.entities).write_bytes(msgspec.msgpack.encode(found))
    return result
