"""A build from end to end: read, link, write."""

import errno
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Literal

from kg.errors import InputError, KgError
from kg.link import linked
from kg.link.context import Linking
from kg.link.iris import DEFAULT_BASE
from kg.link.review import read_decisions
from kg.pipeline.evidence import close_calls, saving_evidence
from kg.pipeline.executor import executor, usable_cores
from kg.pipeline.reading import read_all
from kg.pipeline.report import Report
from kg.pipeline.settings import Progress, Settings
from kg.pipeline.writing import write_graph
from kg.problems import Problem
from kg.read import files
from kg.spill.tables import Tables
from kg.write.files import Syntax, append_file, beside, replacing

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
    link: Literal["all", "ids"] = "all",
    decisions: PathName | None = None,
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
    if link not in ("all", "ids"):
        raise InputError(f"link must be 'all' or 'ids', not {link!r}")
    verdicts = read_decisions(Path(decisions)) if decisions else []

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
        linking = Linking(tables, run, base, link == "all", verdicts)
        linked.link(linking, len(reading.origins))
        report.problems += [reading.locate(finding) for finding in linking.findings]
        report.problems += [
            Problem(str(decisions), decision.line, "warning", "unused-decision", reason)
            for decision, reason in linking.unused
        ]
        report.problems.sort()
        report.works = linked.count_publications(tables)
        progress("Linking", 1, 1)

        # Nothing is renamed until everything is written.
        report_file, candidates_file, evidence_file, graph_file = (
            stack.enter_context(replacing(path))
            for path in (
                *(beside(graph, ending) for ending in ("report.json", "candidates.csv", "evidence.parquet")),
                graph,
            )
        )
        with saving_evidence(tables, reading.origins, evidence := Path(settings.folder, "evidence")):
            write_graph(graph_file, tables, reading.rors, settings, run, report, progress)
        with evidence.open("rb") as saved:
            append_file(evidence_file, saved)
        candidates_file.write(close_calls(tables, verdicts, beside(graph, "candidates.csv")))
        report_file.write(report.to_json())
        for file in report_file, candidates_file:
            file.flush()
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
