"""A build from end to end: read, link, write."""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import gettempdir
from typing import Literal

from kg.errors import InputError, KgError
from kg.model.corrections import Corrections
from kg.model.description import checked_description
from kg.model.iris import DEFAULT_BASE
from kg.paths import PathName, user_path
from kg.pipeline.arguments import taking_the_project
from kg.pipeline.columns import NamedColumns, checked_columns
from kg.pipeline.executor import executor, usable_cores
from kg.pipeline.labels import Labels, SourceNames, input_files, input_names, labels_by_input, published_labels
from kg.pipeline.memory import divide
from kg.pipeline.outputs import earlier_graph_files, graph_paths, refuse_to_destroy, refuse_to_leave_base, write_outputs
from kg.pipeline.reading import read_all
from kg.pipeline.report import Report
from kg.pipeline.settings import Settings
from kg.pipeline.workdir import code_stamp, working_folder
from kg.progress import Progress, no_progress
from kg.project.keys import DEFAULT_GRAPH
from kg.resolve import results
from kg.resolve.context import Linking
from kg.resolve.labels import list_labels
from kg.resolve.schema import LabelledPart
from kg.resolve.spill.tables import Tables
from kg.resolve.summaries import load_summaries
from kg.review.decisions.translating import corrections_for
from kg.review.history.finding import follow_records
from kg.review.history.identities import keep_earlier_pins, list_read_records, load_earlier_identities, remember_omitted
from kg.review.naming import name_records
from kg.review.sheets.candidates import Candidates
from kg.write.file_set import recover, writing_alone
from kg.write.files import Syntax
from kg.write.side_files import CANDIDATES, EVIDENCE, IDENTITIES, beside

_SMALL_INPUT_BYTES = 2 << 20  # below this, starting processes costs more than it saves


@taking_the_project
def build(
    inputs: PathName | Iterable[PathName] = (),
    output: PathName = DEFAULT_GRAPH,
    *,
    project: PathName | bool = True,
    labels: Labels | None = None,
    columns: NamedColumns | None = None,
    jobs: int | None = None,
    base: str = DEFAULT_BASE,
    title: str | None = None,
    license: str | None = None,
    publisher: str | None = None,
    full: bool = False,
    abstracts: bool = True,
    link: Literal["all", "ids"] = "all",
    corrections: PathName | None = None,
    thesaurus: PathName | None = None,
    decisions: PathName | None = None,
    no_decisions: bool = False,
    memory: str = "2GB",
    temp_dir: PathName | None = None,
    work_dir: PathName | None = None,
    scheduler: str | None = None,
    parts: int | None = None,
    force: bool = False,
    progress: Progress = no_progress,
) -> Report:
    """Builds one graph from files, folders and URLs ("-" is standard input), and writes its report beside it.

    What is not given comes from the `project` file: the one named, or none for False, or else the present folder's
    kg.toml. Without inputs, that may also lie in a folder further up.
    `labels` gives a name to a path, or to several, by which to count and choose their works. They are inputs too.
    `columns` gives the heading of a field in a table that is no database's: {"title": "Name of the study"}.
    Raises a KgError, and leaves earlier output as it was, when no graph can be made.
    """
    names, labelled = input_names(inputs), labels_by_input(labels or {})
    names += [name for name in labelled if name not in names]
    graph = user_path(output)
    syntax, paths = Syntax.of(graph), graph_paths(graph, parts)
    # The corrections come last, so that they outrank the other two.
    own_files = [user_path(each) for each in (thesaurus, decisions, corrections) if each]
    if own_files and no_decisions:
        raise InputError("give either --decisions, --corrections and --thesaurus, or --no-decisions, not both")
    description, named_columns = checked_description(title, license, publisher), checked_columns(columns)
    recover(graph)
    if not force:
        refuse_to_destroy(graph, paths, names)
        refuse_to_leave_base(graph, base)
    candidates = Candidates(beside(graph, CANDIDATES), own_files, not no_decisions)

    report = Report()
    with ExitStack() as stack:
        stack.enter_context(_naming_file_errors(graph, work_dir or temp_dir or gettempdir()))
        folder = stack.enter_context(
            working_folder(*(user_path(each) if each else None for each in (work_dir, temp_dir)))
        )
        settings = Settings(
            folder,
            base,
            syntax,
            full,
            abstracts,
            code_stamp() if work_dir else "",
            os.urandom(8).hex(),
            description,
            named_columns,
            published_labels(labelled),
        )
        home = None if isinstance(project, bool) else user_path(project).parent
        files = input_files(names, folder, home, own_files)
        is_small = sum(file.size for file in files) < _SMALL_INPUT_BYTES
        budget = divide(memory, jobs or (1 if is_small else usable_cores()))
        run = stack.enter_context(executor(budget.jobs, scheduler, folder))

        reading = read_all(files, SourceNames(files, labelled, folder, home), settings, run, report, progress)
        if not report.records.converted:
            report.list_problems(reading.log)
            raise InputError(_why_nothing_was_read(report))

        progress("Linking", 0, 1)
        tables = stack.enter_context(Tables(folder, budget.jobs, budget.duckdb_mb))
        load_summaries(tables, base)
        name_records(tables)
        list_read_records(tables, reading.origins)
        # From here on the build depends on the files of the last one.
        stack.enter_context(writing_alone(graph))
        decided = _follow_decisions(graph, candidates, no_decisions, tables)
        linking = Linking(tables, run, base, link == "all", decided, reading.warn)
        results.link(linking, max(reading.origins) + 1, reading.mentions)
        list_labels(
            tables, [LabelledPart(each.part, each.source) for each in reading.credits if each.source in settings.labels]
        )
        report.works = results.count_publications(tables)
        report.unidentified_references = results.count_unidentified_references(tables)
        if not report.works:
            raise InputError("the input holds no works. Other entities only add to the works that mention them.")
        progress("Linking", 1, 1)

        write_outputs(graph, paths, reading, linking, candidates, settings, report, progress)
    return report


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


@contextmanager
def _naming_file_errors(graph: Path, spill: PathName) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            advice = f"a build needs room in {graph.parent} and in {spill} (see --temp-dir)"
            raise KgError(f"{error.strerror}: {advice}; earlier output is untouched") from error
        raise KgError(f"{error.filename or graph}: {error.strerror or error}") from error
