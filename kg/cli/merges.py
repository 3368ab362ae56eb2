"""kg merges"""

import click

from kg.cli.options import graph_option
from kg.cli.printing import rows_format_option
from kg.cli.review_sheets import print_or_write, sheet_option


@click.command("merges", short_help="List the works that were merged by likeness.")
@sheet_option
@graph_option
@rows_format_option
def command(output: str | None, path: str, format: str | None) -> None:
    """List the works that were merged by likeness, least certain first.

    Write `different` beside a wrong merge in the sheet, and give it to `kg build --decisions`.
    """
    print_or_write(
        lambda graph: graph.merges(output), ("merge by likeness", "merges by likeness"), path, output, format
    )
