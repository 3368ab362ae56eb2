"""kg report"""

from dataclasses import asdict
from pathlib import Path

import click

from kg.cli.filters import filter_options
from kg.cli.options import force_option, graph_option, load_store, open_with_notice, say
from kg.cli.progress import progress_bars
from kg.graph import REPORT_TOP
from kg.query.filters import Filters
from kg.wording import counted


@click.command("report")
@click.option(
    "-o",
    "--output",
    default="report.html",
    show_default=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="A page (.html), or the tables alone (.xlsx).",
)
@graph_option
@click.option("--figures", type=click.Path(file_okay=False, path_type=Path), help="Also save each figure here as SVG.")
@click.option(
    "--top", type=click.IntRange(1), default=REPORT_TOP, show_default=True, help="How many rows each ranking has."
)
@filter_options
@force_option
def command(output: Path, path: str | None, figures: Path | None, top: int, filters: Filters, force: bool) -> None:
    """Write the tables and figures of a bibliometric paper.

    \b
    kg report -o report.html --figures figures
    kg report -o tables.xlsx --min-year 2015 --top 50
    """
    graph = open_with_notice(path)
    load_store(graph)
    with progress_bars() as progress:
        done = graph.report(output, figures=figures, top=top, force=force, progress=progress, **asdict(filters))
    for note in done.notes:
        say(note)
    contents = f"{counted(done.tables, 'table')} and {counted(done.figures, 'figure')}"
    click.echo(f"{output}: {contents} on {counted(done.works, 'work')}")
