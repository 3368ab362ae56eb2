"""kg export site"""

from pathlib import Path
from typing import Any

import click

from kg.cli.options import graph_option, load_store, open_with_notice, say
from kg.cli.progress import progress_bars
from kg.wording import counted, listed

_IRREGULAR_PLURALS = {"person": "people"}


@click.command("site")
@click.option(
    "-o", "--output", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to write."
)
@graph_option
@click.option("--url", metavar="URL", help="Where the folder will be on the web.  [default: the graph's base]")
@click.option(
    "--all-abstracts", is_flag=True, help="Also publish the abstracts of works with no Creative Commons licence."
)
@click.option("-j", "--jobs", type=click.IntRange(1), help="Processes to use.  [default: the cores, up to 2]")
@click.option("--force", is_flag=True, help="Replace files that bibkg did not write, where the site needs their names.")
def command(output: Path, path: str | None, **options: Any) -> None:
    """Write static pages for every work, person, organisation and venue, for any web host.

    \b
    kg export site -o public --url https://example.org/publications/
    """
    graph = open_with_notice(path)
    load_store(graph)
    with progress_bars() as progress:
        site = graph.export_site(output, progress=progress, **options)
    for note in site.notes:
        say(note)
    counts = [counted(count, kind, _IRREGULAR_PLURALS.get(kind, "")) for kind, count in site.pages.items()]
    moved = f", and {counted(site.redirects, 'redirect')}" if site.redirects else ""
    click.echo(f"{output}: pages for {listed(counts)}{moved}")
