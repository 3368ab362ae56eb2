"""kg merges"""

import click

from kg.cli.options import graph_option, open_with_notice, say
from kg.cli.printing import print_result, rows_format_option
from kg.errors import InputError


@click.command("merges")
@click.option("-o", "--output", metavar="FILE.csv", help="Write a sheet for your verdicts. Those in it already stay.")
@graph_option
@rows_format_option
def command(output: str | None, path: str, format: str | None) -> None:
    """List the works that were merged by likeness, least certain first.

    Write `different` beside a wrong merge in the sheet, and give it to `kg build --decisions`.
    """
    if output is not None and format:
        raise InputError("Give either -o or -f, not both. The sheet is always CSV.")
    result = open_with_notice(path).merges(output)
    if output is None:
        print_result(result, format)
        return
    for note in result.notes:
        say(note)
    click.echo(f"{output}: {len(result):,} merges by likeness")
