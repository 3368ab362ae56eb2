"""kg diff"""

import click

from kg.cli.printing import print_result, rows_format_option
from kg.pipeline.diff import diff


@click.command("diff", short_help="List what has changed between two graphs.")
@click.argument("old")
@click.argument("new", required=False)
@rows_format_option
def command(old: str, new: str | None, format: str | None) -> None:
    """List the works that were added, removed, merged or changed between two graphs.

    NEW is by default the graph that the other commands use.

    \b
    cp output/graph.ttl before.ttl
    kg build
    kg diff before.ttl
    """
    print_result(diff(old, new), format)
