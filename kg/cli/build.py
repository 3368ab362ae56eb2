"""kg build"""

import signal
from pathlib import Path
from typing import Any

import click

from kg.cli.progress import progress_bars
from kg.link.iris import DEFAULT_BASE
from kg.pipeline.build import build
from kg.pipeline.report import Report
from kg.problems import Problem
from kg.write.files import beside


@click.command("build")
@click.argument("inputs", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    default="output/graph.ttl",
    show_default=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The graph: .ttl or .nt, plain or .gz.",
)
@click.option("-j", "--jobs", type=click.IntRange(1), help="Processes to use.  [default: all cores]")
@click.option("--base", default=DEFAULT_BASE, show_default=True, metavar="IRI", help="The start of minted IRIs.")
@click.option("--full", is_flag=True, help="Also keep scores, yearly counts, related works, locations and charges.")
@click.option("--abstracts/--no-abstracts", default=True, help="Keep abstracts, or leave them out.")
@click.option(
    "--link", type=click.Choice(["all", "ids"]), default="all", help="Link by all evidence, or by identifiers only."
)
@click.option("--decisions", metavar="FILE", help="A candidates file whose verdicts are filled in.")
@click.option("--strict", is_flag=True, help="Exit with 1 on any warning.")
def command(inputs: tuple[str, ...], output: Path, strict: bool, **options: Any) -> None:
    """Build one linked graph from files, folders or - (standard input)."""
    # Being told to stop then cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with progress_bars() as progress:
        report = build(inputs, output, progress=progress, **options)
    _summarize(report, output)
    if report.has_errors or (strict and report.problems):
        raise SystemExit(1)


def _summarize(report: Report, output: Path) -> None:
    by_code: dict[tuple[str, str], list[Problem]] = {}
    for problem in report.problems:
        by_code.setdefault((problem.severity, problem.code), []).append(problem)
    for (severity, code), (first, *others) in sorted(by_code.items()):
        more = f" (and {len(others):,} more)" if others else ""
        click.echo(f"{severity} [{code}] {first.file}:{first.line}: {first.message}{more}", err=True)
    if report.skipped_files:
        click.echo(f"Files skipped, as they hold no records: {len(report.skipped_files):,}", err=True)
    if not report.works:
        click.echo("The input holds no works. Other entities only add to the works that mention them.", err=True)
    if report.problems:
        click.echo(f"Details are in {beside(output, 'report.json')}", err=True)
    records = report.records
    click.echo(
        f"{output}: {report.works:,} publications and {report.triples:,} triples"
        f" from {records.read:,} records ({records.rejected:,} rejected)"
    )
