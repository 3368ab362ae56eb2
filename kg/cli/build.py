"""kg build"""

import gc
from pathlib import Path
from typing import Any

import click

from kg.cli.progress import progress_bars
from kg.model.iris import DEFAULT_BASE
from kg.model.problems import Problem, quoted
from kg.pipeline.build import build
from kg.pipeline.memory import divide
from kg.pipeline.outputs import graph_paths
from kg.pipeline.report import Report
from kg.write.side_files import REDIRECTS, REPORT, beside

_TABLES_SHOWN = 5


def _values_by_name(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for each in given:
        name, equals, value = each.partition("=")
        if not equals:
            raise click.BadParameter(f"{quoted(each)} is not {option.metavar}.")
        values.setdefault(name, []).append(value)
    return values


@click.command("build")
@click.argument("inputs", nargs=-1)
@click.option(
    "-o",
    "--output",
    default="output/graph.ttl",
    show_default=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The graph: .ttl or .nt, plain or .gz.",
)
@click.option(
    "--label",
    "labels",
    multiple=True,
    metavar="NAME=PATH",
    callback=_values_by_name,
    help="An input, with its name in `kg sources`. Several may share a name.",
)
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="FIELD=HEADING",
    callback=_values_by_name,
    help="The column of a table that holds a field, such as title, authors, year, journal or doi.",
)
@click.option(
    "-j", "--jobs", type=click.IntRange(1), help="Processes to use.  [default: all cores that --memory allows]"
)
@click.option("--base", default=DEFAULT_BASE, show_default=True, metavar="IRI", help="The start of minted IRIs.")
@click.option("--title", help="The dataset's title.")
@click.option("--license", metavar="NAME|URL", help="Its licence: CC0, a name such as CC-BY-4.0, or a web address.")
@click.option("--publisher", metavar="NAME|URL", help="Who publishes it.")
@click.option("--full", is_flag=True, help="Also keep scores, yearly counts, related works, locations and charges.")
@click.option("--abstracts/--no-abstracts", default=True, help="Keep abstracts, or leave them out.")
@click.option(
    "--link", type=click.Choice(["all", "ids"]), default="all", help="Link by all evidence, or by identifiers only."
)
@click.option("--decisions", metavar="FILE", help="A file of verdicts, besides those in the candidates file.")
@click.option("--no-decisions", is_flag=True, help="Apply none of the verdicts in the candidates file.")
@click.option("--memory", default="2GB", show_default=True, metavar="SIZE", help="What all processes together may use.")
@click.option("--temp-dir", type=click.Path(exists=True, file_okay=False), help="Where the rest spills.")
@click.option("--work-dir", type=click.Path(file_okay=False), help="Keeps what was read, for the next build.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, over shared storage.")
@click.option("--parts", type=click.IntRange(1), help="Write the graph as this many files, for a bulk loader.")
@click.option("--force", is_flag=True, help="Replace an input or a file that bibkg did not write, or leave a --base.")
@click.option("--strict", is_flag=True, help="Exit with 1 on any warning.")
def command(inputs: tuple[str, ...], output: Path, strict: bool, **options: Any) -> None:
    """Build one linked graph from files, folders or - (standard input)."""
    if not inputs and not options["labels"]:
        raise click.UsageError("Missing argument 'INPUTS...'.")
    if (jobs := options["jobs"]) and (allowed := divide(options["memory"], jobs).jobs) < jobs:
        click.echo(f"Using {allowed} processes, not {jobs}: more would need a larger --memory.", err=True)
    with progress_bars() as progress:
        report = build(inputs, output, progress=progress, **options)
    gc.freeze()  # the process is about to end, and a last collection would only delay that
    _summarize(report, output, options["parts"])
    if report.has_errors or (strict and report.problems):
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
    if report.works_gone:
        click.echo(f"Works of the earlier graph that are no longer there: {report.works_gone:,}", err=True)
    if report.problems or report.withdrawn_redirects:
        click.echo(f"Details are in {beside(output, REPORT)}", err=True)
    records = report.records
    first, *later = graph_paths(output, parts)
    click.echo(
        f"{first}{' and the other parts' * bool(later)}: {report.works:,} publications and {report.triples:,} triples"
        f" from {records.read:,} records ({records.rejected:,} rejected)"
    )
