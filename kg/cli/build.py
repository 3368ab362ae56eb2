"""kg build"""

from pathlib import Path
from typing import Any

import click

from kg.cli.build_options import build_options, given_options
from kg.cli.progress import progress_bars
from kg.model.problems import Problem, quoted
from kg.pipeline.arguments import with_project_file
from kg.pipeline.build import build
from kg.pipeline.memory import divide
from kg.pipeline.output_paths import graph_paths
from kg.pipeline.report import Report
from kg.project.finding import is_project_file
from kg.wording import counted
from kg.write.side_files import REDIRECTS, REPORT, beside

_TABLES_SHOWN = 5


@click.command("build", short_help="Build one linked graph from bibliographic exports.")
@build_options
@click.option("--no-decisions", is_flag=True, help="Apply none of the verdicts in the candidates file.")
@click.option(
    "--force", is_flag=True, help="Replace an input or a file that bibkg did not write, or let the graph's base change."
)
@click.option("--no-project", is_flag=True, help="Take nothing from a kg.toml.")
def command(no_project: bool, **options: Any) -> None:
    """Build one linked graph from files, folders or - (standard input), or as kg.toml says."""
    arguments = with_project_file(given_options(options) | {"project": not no_project})
    if not arguments["inputs"] and not arguments.get("labels"):
        raise click.UsageError("Missing argument 'INPUTS...'. `kg init` keeps a build's arguments for later ones.")
    if arguments["project"] and (options["labels"] or not all(map(is_project_file, options["inputs"]))):
        click.echo(f"Using the settings of {arguments['project']}, with these inputs in place of its own.", err=True)
    options |= arguments
    if (jobs := options["jobs"]) and (allowed := divide(options["memory"], jobs).jobs) < jobs:
        processes = counted(allowed, "process", "processes")
        click.echo(f"Using {processes}, not {jobs}: more would need a larger --memory.", err=True)
    arguments.pop("strict", None)
    with progress_bars() as progress:
        report = build(progress=progress, **arguments)
    _summarize(report, options["output"], options["parts"])
    if report.has_errors or (options["strict"] and report.problems):
        raise SystemExit(1)


def _summarize(report: Report, output: Path, parts: int | None) -> None:
    unlisted = dict(report.unlisted_problems)
    by_code: dict[tuple[str, str], list[Problem]] = {}
    for problem in report.problems:
        by_code.setdefault((problem.severity, problem.code), []).append(problem)
    for (severity, code), (problem, *rest) in sorted(by_code.items()):
        others = len(rest) + unlisted.pop(code, 0)
        more = f" (and {others:,} more)" if others else ""
        click.echo(f"{severity} [{code}] {problem.file}:{problem.line}: {problem.message}{more}", err=True)
    for file, columns in list(report.table_columns.items())[:_TABLES_SHOWN]:
        used = ", ".join(f"{field}={quoted(heading)}" for heading, field in columns.used.items())
        unused = ", ".join(map(quoted, columns.unused)) or "none"
        click.echo(f"Columns used in {file}: {used}. Not used: {unused}", err=True)
    if len(report.table_columns) > _TABLES_SHOWN:
        click.echo(f"The columns of the other tables are listed in {beside(output, REPORT)}", err=True)
    if report.skipped_files:
        click.echo(f"Files skipped, as bibkg's own or without records: {len(report.skipped_files):,}", err=True)
    if report.removed_as_private:
        counts = ", ".join(f"{kind} {count:,}" for kind, count in report.removed_as_private.items())
        click.echo(f"Removed as private: {counts}", err=True)
    if report.wrong_senses:
        click.echo(f"Concepts left out as the wrong sense of a word: {sum(report.wrong_senses.values()):,}", err=True)
    if report.decisions.applied or report.decisions.unused:
        total = report.decisions.applied + report.decisions.unused
        click.echo(f"Verdicts applied: {report.decisions.applied:,} of {total:,}", err=True)
    if report.redirects:
        click.echo(f"IRIs of earlier builds redirected in {beside(output, REDIRECTS)}: {report.redirects:,}", err=True)
    if report.withdrawn_redirects:
        count = len(report.withdrawn_redirects)
        click.echo(f"Redirects of an earlier version dropped, as they may join two things: {count:,}", err=True)
    if report.unidentified_references:
        click.echo(f"References that say too little to identify a work: {report.unidentified_references:,}", err=True)
    if report.was_up_to_date:
        click.echo("Nothing has changed since the last build, so the graph is kept.", err=True)
    elif report.changes:
        click.echo(f"Works since the last build: {report.changes}", err=True)
    if report.problems or report.withdrawn_redirects:
        click.echo(f"Details are in {beside(output, REPORT)}", err=True)
    records = report.records
    first, *later = graph_paths(output, parts)
    files = f"{first} and the other parts" if later else first
    contents = f"{counted(report.works, 'publication')} and {counted(report.triples, 'triple')}"
    click.echo(f"{files}: {contents} from {counted(records.read, 'record')} ({records.rejected:,} rejected)")
