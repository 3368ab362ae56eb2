"""The first stage: files to spilled records and their rows."""

from collections import Counter
from contextlib import closing
from functools import partial

from msgspec import Struct

from kg.link.rows import Part
from kg.pipeline.report import Report
from kg.pipeline.settings import Progress, Settings
from kg.problems import Log
from kg.read import formats
from kg.read.chunk import Chunk, Run
from kg.read.files import Source, open_source
from kg.records import PackedOrganization, unpack_organization


class Origin(Struct):
    """Where a part of the spill came from."""

    file: str
    lines_before: int


class Reading(Struct):
    origins: list[Origin] = []
    rors: dict[str, str] = {}  # by OpenAlex id


class _ChunkResult(Struct):
    log: Log
    converted: int
    organizations: set[PackedOrganization]


def read_all(sources: list[Source], settings: Settings, run: Run, report: Report, progress: Progress) -> Reading:
    chunks: list[Chunk] = []
    for opened in run(open_source, sources):
        chunks += opened.chunks
        report.problems += opened.problems
        report.skipped_files += opened.skipped
    chunks = formats.prepare(chunks, run)

    reading = Reading()
    seen: set[PackedOrganization] = set()
    unmapped: Counter[str] = Counter()
    done, total, lines = 0, sum(chunk.end - chunk.start for chunk in chunks), 0
    progress("Reading", done, total)
    for chunk, result in zip(chunks, run(partial(_read_chunk, settings), enumerate(chunks)), strict=True):
        lines = lines if chunk.start else 0
        reading.origins.append(Origin(chunk.file, lines))
        for problem in result.log.problems:
            problem.line += lines
        lines += result.log.lines
        report.problems += result.log.problems
        report.records.converted += result.converted
        report.records.rejected += result.log.rejected
        unmapped += result.log.unmapped
        for each in map(unpack_organization, result.organizations - seen):
            if each.openalex and each.ror:
                reading.rors[each.openalex] = min(each.ror, reading.rors.get(each.openalex, each.ror))
        seen |= result.organizations
        progress("Reading", done := done + chunk.end - chunk.start, total)
    report.records.read = report.records.converted + report.records.rejected
    report.unmapped_fields = dict(sorted(unmapped.items()))
    return reading


def _read_chunk(settings: Settings, task: tuple[int, Chunk]) -> _ChunkResult:
    number, chunk = task
    log = Log(chunk.file)
    converted = 0
    organizations: set[PackedOrganization] = set()
    with closing(Part(settings.folder, number, settings.base, "read_keys")) as part:
        for record in formats.read(chunk, log):
            part.add_with_venues(record, log.line)
            converted += 1
            for author in record.authors:
                organizations.update(author.organizations)
            for funding in record.funding:
                organizations.add(funding.funder.pack())
    return _ChunkResult(log, converted, organizations)
