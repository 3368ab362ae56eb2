"""What the commands that read a graph have in common."""

import sys

import click

from kg.graph import Graph, open_graph
from kg.query.display import printable
from kg.query.graph import DEFAULT_PATH

graph_option = click.option(
    "-g", "--graph-file", "path", default=DEFAULT_PATH, show_default=True, help="A .ttl or .nt file, or .gz."
)


def say(message: str) -> None:
    click.echo(printable(message), err=True)


def open_with_notice(path: str, *, allow_service: bool = False) -> Graph:
    def announce_load() -> None:
        if sys.stderr.isatty():
            click.echo(f"Indexing {path}. Later queries reuse the index.", err=True)

    return open_graph(path, allow_service=allow_service, on_load=announce_load)
