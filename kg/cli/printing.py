"""Prints a `Result`, for the commands that have the formats of `kg query`."""

import os
import shutil
import sys

import click

from kg.query.display import printable
from kg.query.results import Result, Triples

ROW_FORMATS = ["table", "csv", "tsv", "json", "xml"]

rows_format_option = click.option(
    "-f", "--format", type=click.Choice(ROW_FORMATS), help="[default: a table on a terminal, csv in a pipe]"
)


def print_result(result: Result, format: str | None) -> None:
    """The rows go to standard output, and the notes to standard error."""
    _write(_rendered(result, format))
    for note in result.notes:
        click.echo(note, err=True)


def _rendered(result: Result, format: str | None) -> bytes:
    on_terminal = sys.stdout.isatty()
    if format == "table" or (not format and on_terminal and not isinstance(result, Triples)):
        width = shutil.get_terminal_size((160, 0)).columns
        return result.to_table(width).encode() if len(result) else b""
    written = result.serialize(format)
    return printable(written.decode().replace("\r\n", "\n"), keep="\t\n").encode() if on_terminal else written


def _write(output: bytes) -> None:
    try:
        sys.stdout.buffer.write(output)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        # The reader has all that it wants. Without this, Python's own flush at exit would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
