"""The stages of a build in their order: read, link, write."""

import os
from contextlib import ExitStack
from pathlib import Path

from kg.errors import InputError
from kg.model.corrections import Corrections
from kg.pipeline.cache.build_cache import BuildCache
from kg.pipeline.executor import executor, usable_cores
from kg.pipeline.labels import SourceNames, published_labels
from kg.pipeline.memory import divide
from kg.pipeline.output_paths import earlier_graph_files
from kg.pipeline.outputs import refuse_to_leave_base, write_outputs
from kg.pipeline.reading import read_all
from kg.pipeline.report import Report
from kg.pipeline.request import Request
from kg.pipeline.settings import Settings
from kg.progress import Progress
from kg.query.cache import remove_stores
from kg.read.files.inputs import InputFile
from kg.resolve import results
from kg.resolve.context import Linking
from kg.resolve.labels import list_labels
from kg.resolve.schema import LabelledPart
from kg.resolve.spill.tables import Tables
from kg.resolve.summaries import load_summaries
from kg.review.changes.fields import Totals
from kg.review.decisions.translating import corrections_for
from kg.review.history.finding import follow_records
from kg.review.history.identities import keep_earlier_pins, list_read_records, load_earlier_identities, remember_omitted
from kg.review.naming import name_records
from kg.review.sheets.candidates import Candidates
from kg.write.file_set import writing_alone
from kg.write.files import Syntax
from kg.write.side_files import CANDIDATES, EVIDENCE, IDENTITIES, beside

_SMALL_INPUT_BYTES = 2 << 20  # below this, starting processes costs more than it saves


def run_stages(request: Request, files: list[InputFile], folder: str, cache: BuildCache, progress: Progress) -> Report:
    graph, base = request.graph, request.base
    if not request.force:
        refuse_to_leave_base(graph, base)
    candidates = Candidates(beside(graph, CANDIDATES), request.own_files, not request.no_decisions)
    settings = Settings(
        folder,
        base,
        Syntax.of(graph),
        request.full,
        request.abstracts,
        cache.entries,
        os.urandom(8).hex(),
        request.description,
        request.columns,
        published_labels(request.labels),
    )
    is_small = sum(file.size for file in files) < _SMALL_INPUT_BYTES
    budget = divide(request.memory, request.jobs or (1 if is_small else usable_cores()))

    report = Report()
    with executor(budget.jobs, request.scheduler, folder) as run:
        names = SourceNames(files, request.labels, folder, request.home)
        reading = read_all({cache.key(file): file for file in files}, names, settings, run, report, progress)
    if not report.records.converted:
        report.list_problems(reading.log)
        raise InputError(_why_nothing_was_read(report))

    with ExitStack() as stack:
        # New workers are rid of all that the first ones have cached, which is over 100 MB each in a large build.
        run = stack.enter_context(executor(budget.jobs, request.scheduler, folder))
        progress("Linking", 0, 1)
        tables = stack.enter_context(Tables(folder, budget.jobs, budget.duckdb_mb))
        load_summaries(tables, base)
        name_records(tables)
        list_read_records(tables, reading.origins)
        # From here on the build depends on the files of the last one.
        stack.enter_context(writing_alone(graph))
        decided = _follow_decisions(graph, candidates, request.no_decisions, tables)
        linking = Linking(tables, run, base, request.link == "all", decided, reading.warn)
        results.link(linking, max(reading.origins) + 1, reading.mentions)
        list_labels(
            tables, [LabelledPart(each.part, each.source) for each in reading.credits if each.source in settings.labels]
        )
        report.works = results.count_publications(tables)
        report.unidentified_references = results.count_unidentified_references(tables)
        if not report.works:
            raise InputError("the input holds no works. Other entities only add to the works that mention them.")
        progress("Linking", 1, 1)

        write_outputs(graph, request.paths, reading, linking, candidates, settings, cache, report, progress)
    if _may_have_withdrawn_something(report.changes):
        remove_stores(graph)
    return report


def _may_have_withdrawn_something(changes: Totals | None) -> bool:
    """A store that is updated keeps what the graph has lost, which must not be a work or a value that was taken out.

    A merge takes nothing out, though it may change the work that stays.
    """
    return changes is None or changes.changed is None or changes.removed > 0 or changes.changed > changes.merged


def _follow_decisions(graph: Path, candidates: Candidates, no_decisions: bool, tables: Tables) -> Corrections:
    earlier_files = sorted(earlier_graph_files(graph))
    history = load_earlier_identities(tables, beside(graph, IDENTITIES), beside(graph, EVIDENCE), earlier_files)
    follow_records(tables)
    corrections = corrections_for(candidates.decisions, tables, history)
    if no_decisions:
        keep_earlier_pins(tables)
    remember_omitted(tables, corrections.omitted)
    return corrections


def _why_nothing_was_read(report: Report) -> str:
    causes = [
        f"{problem.file}:{problem.line}: {problem.message}"
        for problem in report.problems
        if problem.severity == "error"
    ]
    if report.skipped_files:
        causes.append(f"{len(report.skipped_files)} files in no known format were skipped")
    return "\n  ".join(["no record could be read" + ":" * bool(causes), *causes[:10]])
