"""The first stage: files to spilled records and their rows."""

import os
import pickle
from collections import Counter, defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct

from kg.concepts.mentions import by_abbreviation
from kg.model.problems import Log, Problem
from kg.model.records import Entity
from kg.pipeline.cache.entries import keep_only
from kg.pipeline.cache.versions import key_of
from kg.pipeline.chunk_reading import ChunkResult, entities_path, log_path
from kg.pipeline.columns import FileFields, refuse_unused
from kg.pipeline.labels import SourceNames
from kg.pipeline.outcomes import Outcome, refuse_unread_inputs
from kg.pipeline.reading_tasks import ChunkTask, chunk_tasks, open_file, spill_chunk
from kg.pipeline.report import Report
from kg.pipeline.settings import Settings
from kg.progress import Progress
from kg.read import formats
from kg.read.files.chunk import Chunk
from kg.read.files.inputs import InputFile
from kg.resolve.context import RecordWarning
from kg.resolve.organizations.mentions import Mentions
from kg.resolve.schema import ChunkOrigin, Credit
from kg.resolve.spill.entities import Entities
from kg.resolve.spill.records import part_of
from kg.tasks import Run
from kg.values.text import clean


class Reading(Struct):
    log: Log
    origins: dict[int, ChunkOrigin] = {}  # by the number of the part
    mentions: Mentions = msgspec.field(default_factory=Mentions)  # of organisations
    credits: list[Credit] = []
    lost_files: set[str] = set()  # those with a part that was not read, and cannot be counted in records

    def credit(self, part: int, rank: int, sources: list[str], result: ChunkResult, log: Log) -> None:
        records = result.works + log.rejected
        # A file of authors or institutions is no source of works, whereas a search that found nothing is one.
        for source in sources if records or not result.has_entities else ():
            self.credits.append(Credit(part, source, clean(log.file), records, log.rejected, rank))

    def note_losses(self, problems: list[Problem], rejected: int = 0) -> None:
        """Each rejected record has one error. Any further error stands for a part of a file."""
        errors = [problem for problem in problems if problem.severity == "error"]
        if len(errors) > rejected:
            self.lost_files.update(error.file for error in errors)

    def warn(self, warnings: list[RecordWarning]) -> None:
        for each in warnings:
            origin = self.origins[part_of(each.record_offset)]
            self.log.add(Problem(origin.file, origin.lines_before + each.line, "warning", each.code, each.message))


def read_all(
    files: dict[str, InputFile], names: SourceNames, settings: Settings, run: Run, report: Report, progress: Progress
) -> Reading:
    """Each file comes with its key in the cache."""
    keep_only(settings.cache, files)
    chunks: list[Chunk] = []
    reading = Reading(Log(""))
    key_at: dict[str, str] = {}
    outcomes = {key: Outcome(file.inputs) for key, file in files.items()}
    rank_of = {key: rank for rank, key in enumerate(files)}
    for file_key, opened in zip(files, run(partial(open_file, settings), files.items()), strict=True):
        key_at.update({chunk.path: file_key for chunk in opened.chunks})
        chunks += opened.chunks
        for problem in opened.problems:
            reading.log.add(problem)
        outcomes[file_key].note_opening(opened)
        reading.note_losses(opened.problems)
        report.skip_reasons |= opened.skipped
    report.skipped_files = list(report.skip_reasons)
    chunks = formats.prepare(chunks, run)
    tasks = chunk_tasks(chunks, key_at, settings)
    results, reading.mentions = _read_chunks(tasks, settings, run, progress)

    unmapped: Counter[str] = Counter()
    removed: Counter[str] = Counter()
    wrong_senses: Counter[str] = Counter()
    file_fields, lines = FileFields(), 0
    for number, chunk in zip(tasks, chunks, strict=True):
        log: Log = pickle.loads(log_path(settings, number).read_bytes())
        lines = lines if chunk.start else chunk.lines_before
        reading.origins[number] = ChunkOrigin(part=number, file=chunk.file, lines_before=lines)
        for problem in log.problems:
            problem.line += lines
            reading.log.add(problem)
        outcomes[key_at[chunk.path]].note_chunk(
            log.problems, bool(results[number].works or results[number].has_entities)
        )
        file_key = key_at[chunk.path]
        reading.credit(number, rank_of[file_key], names.of(files[file_key], chunk.file), results[number], log)
        reading.note_losses(log.problems, log.rejected)
        lines += log.lines
        reading.log.unlisted += log.unlisted
        report.records.converted += results[number].works + results[number].other_records
        report.records.rejected += log.rejected
        unmapped += log.unmapped
        report.list_columns(chunk.file, log.columns)
        reading.log.named_columns |= log.named_columns
        file_fields.add(chunk, results[number].works, results[number].basic_fields)
        removed.update(map(str, log.removed))
        wrong_senses.update(log.wrong_senses)
    refuse_unread_inputs(outcomes.values())
    refuse_unused(settings.columns, reading.log.named_columns)
    file_fields.warn(reading.log)
    report.records.read = report.records.converted + report.records.rejected
    report.unmapped_fields = dict(sorted(unmapped.items()))
    report.removed_as_private = dict(sorted(removed.items()))
    report.wrong_senses = dict(sorted(wrong_senses.items()))
    return reading


def _read_chunks(
    tasks: dict[int, ChunkTask], settings: Settings, run: Run, progress: Progress
) -> tuple[dict[int, ChunkResult], Mentions]:
    """Works are read with all entities at hand: those come first, and works that came too early are read again."""
    results: dict[int, ChunkResult] = {}
    # By the entities that were at hand, so that a reading which is repeated leaves no trace
    mentions: dict[str, Mentions] = defaultdict(Mentions)
    indexed: set[int] = set()
    amendments: dict[int, str] = {}  # the key of the entities with which each chunk was last read
    spilled: dict[int, list[str]] = {}  # the names of its files
    used_entries = {task.opening_entry for task in tasks.values()}

    def read(numbers: list[int]) -> None:
        amended_by = key_of(sorted(tasks[number].key for number in indexed))
        for number in numbers:
            for name in spilled.get(number, ()):
                os.remove(os.path.join(settings.folder, name))
            amendments[number] = amended_by
            used_entries.add(tasks[number].entry(amended_by))
        found = run(partial(spill_chunk, settings, amended_by), [tasks[number] for number in numbers])
        for number, (result, spilled[number]) in zip(numbers, found, strict=True):
            mentions[amended_by].absorb(result.mentions)
            results[number] = msgspec.structs.replace(result, mentions=Mentions())
            progress("Reading", len(results), len(tasks))
        for number in numbers:
            if results[number].has_entities and number not in indexed:
                indexed.add(number)
                entities.add(msgspec.msgpack.decode(entities_path(settings, number).read_bytes(), type=list[Entity]))

    with closing(Entities(settings.folder)) as entities:
        read([number for number, task in tasks.items() if formats.starts_with_entities(task.chunk)])
        read([number for number in tasks if number not in results])
        final = key_of(sorted(tasks[number].key for number in indexed))
        read([number for number, result in results.items() if result.works and amendments[number] != final])
        keep_only(settings.cache, used_entries)
        abbreviations = by_abbreviation(set().union(*(result.abbreviations for result in results.values())))
        Path(settings.folder, "abbreviations").write_bytes(msgspec.msgpack.encode(abbreviations))
        return results, mentions[final]
