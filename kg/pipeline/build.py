"""A build from end to end: read, link, write."""

import errno
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from kg.errors import InputError, KgError
from kg.link.iris import DEFAULT_BASE
from kg.link.linked import count_publications, link
from kg.pipeline.executor import executor, usable_cores
from kg.pipeline.reading import read_all
from kg.pipeline.report import Report
from kg.pipeline.settings import Progress, Settings
from kg.pipeline.writing import write_graph
from kg.problems import Problem
from kg.read import files
from kg.spill.records import part_of
from kg.spill.tables import Tables
from kg.write.files import Syntax, beside, replacing

PathName = str | os.PathLike[str]

_SMALL_INPUT_BYTES = 2 << 20  # below this, starting processes costs more than it saves
_DUCKDB_MEMORY_MB = 600
_BASE = re.compile(
    r"[a-z][a-z\d+.-]*:(?://[\w.-]+(?::\d+)?(?=[/#])|(?!//))(?:[\w./:@~+=&,;!-]|%[\da-f]{2})*(?:#[\w./:-]*)?(?<=[/:#])",
    re.I | re.A,
)


def build(
    inputs: PathName | Iterable[PathName],
    output: PathName = "output/graph.ttl",
    *,
    jobs: int | None = None,
    base: str = DEFAULT_BASE,
    full: bool = False,
    abstracts: bool = True,
    progress: Progress = lambda stage, done, total: None,
) -> Report:
    """Builds one graph from files and folders ("-" is standard input), and writes its report beside it.

    Raises a KgError, and leaves earlier output as it was, when no graph can be made.
    """
    names = [os.fspath(name) for name in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs)]
    graph = Path(output)
    syntax = Syntax.of(graph)
    if not _BASE.fullmatch(base):
        raise InputError(f"the base {base!r} must be an IRI that ends in /, # or :, such as https://example.org/id/")
    if jobs is not None and jobs < 1:
        raise InputError("the number of jobs must be at least 1")

    report = Report()
    with ExitStack() as stack:
        stack.enter_context(_naming_file_errors(graph))
        settings = Settings(stack.enter_context(TemporaryDirectory(prefix="bibkg-")), base, syntax, full, abstracts)
        sources = files.find(names, Path(settings.folder))
        size = sum(os.path.getsize(source.path) for source in sources if os.path.exists(source.path))
        jobs = jobs or (1 if size < _SMALL_INPUT_BYTES else usable_cores())
        run = stack.enter_context(executor(jobs))

        reading = read_all(sources, settings, run, report, progress)
        if not report.records.converted:
            raise InputError(_why_nothing_was_read(report))

        progress("Linking", 0, 1)
        tables = stack.enter_context(Tables(settings.folder, jobs, _DUCKDB_MEMORY_MB))
        for finding in link(tables, run, base, len(reading.origins)):
            origin = reading.origins[part_of(finding.place)]
            report.problems.append(
                Problem(origin.file, origin.lines_before + finding.line, "warning", finding.code, finding.message)
            )
        report.problems.sort()
        report.works = count_publications(tables)
        progress("Linking", 1, 1)

        with replacing(beside(graph, "report.json")) as report_file, replacing(graph) as graph_file:
            write_graph(graph_file, tables, reading.rors, settings, run, report, progress)
            report_file.write(report.to_json())
            report_file.flush()
    return report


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
def _naming_file_errors(graph: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            advice = f"a build needs room in {graph.parent} and in {gettempdir()} (set TMPDIR to use another folder)"
            raise KgError(f"{error.strerror}: {advice}; earlier output is untouched") from error
        raise KgError(f"{error.filename or graph}: {error.strerror or error}") from error
