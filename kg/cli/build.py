"""kg build"""

import signal
from pathlib import Path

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
def command(inputs: tuple[str, ...], output: Path, jobs: int | None, base: str) -> None:
    """Build one linked graph from files, folders or - (standard input)."""
    # Being told to stop then cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with progress_bars() as progress:
        report = build(inputs, output, jobs=jobs, base=base, progress=progress)
    _summarize(report, output)
    if report.has_errors:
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
    if report.problems or report.skipped_files:
        click.echo(f"Details are in {beside(output, 'report.json')}", err=True)
    records = report.records
    click.echo(
        f"{output}: {report.works:,} publications and {report.triples:,} triples"
        f" from {records.read:,} records ({records.rejected:,} rejected)"
    )
