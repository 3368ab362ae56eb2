"""kg candidates"""

import click

from kg.cli.options import graph_option
from kg.cli.printing import rows_format_option
from kg.cli.review_sheets import print_or_write, sheet_option


@click.command("candidates")
@click.argument("kind", required=False)
@sheet_option
@graph_option
@rows_format_option
def command(kind: str | None, output: str | None, path: str | None, format: str | None) -> None:
    """List the pairs that were nearly joined, likeliest first.

    KIND is work, person, organisation, venue or cited. Write `same` or `different` beside a pair in the sheet, and
    give it to `kg build --decisions`.
    """
    print_or_write(lambda graph: graph.candidates(kind, output), ("close call", "close calls"), path, output, format)
