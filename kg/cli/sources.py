"""kg sources"""

import click

from kg.cli.options import graph_option, open_with_notice
from kg.cli.printing import print_result, rows_format_option


@click.command("sources")
@click.argument("view", type=click.Choice(["counts", "overlap", "prisma"]), default="counts")
@click.option(
    "--not-in", multiple=True, metavar="LABEL", help="For prisma: a search that was screened before. May be repeated."
)
@graph_option
@rows_format_option
def command(view: str, not_in: tuple[str, ...], path: str | None, format: str | None) -> None:
    """Count what each input gave.

    \b
    counts   Its records, its works, and the works that only it has (the default)
    overlap  The works that each pair shares
    prisma   The numbers for a PRISMA flow diagram

    `kg build --label NAME=PATH` names an input, or makes one source of several files.
    """
    print_result(open_with_notice(path).sources(view, not_in=not_in), format)
