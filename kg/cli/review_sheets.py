"""What `kg merges` and `kg candidates` have in common."""

from collections.abc import Callable

import click

from kg.cli.options import open_with_notice, say
from kg.cli.printing import print_result
from kg.errors import InputError
from kg.graph import Graph
from kg.query.results import Result
from kg.wording import counted

sheet_option = click.option(
    "-o", "--output", metavar="FILE.csv", help="Write a sheet for your verdicts. Those in it already stay."
)


def print_or_write(
    listing: Callable[[Graph], Result],
    row_names: tuple[str, str],
    path: str | None,
    output: str | None,
    format: str | None,
) -> None:
    """`row_names` says what a row is, in the singular and in the plural."""
    if output is not None and format:
        raise InputError("Give either -o or -f, not both. The sheet is always CSV.")
    result = listing(open_with_notice(path))
    if output is None:
        print_result(result, format)
        return
    for note in result.notes:
        say(note)
    click.echo(f"{output}: {counted(len(result), *row_names)}")
