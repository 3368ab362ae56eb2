"""What the commands that read a graph or write a file have in common."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from kg.graph import Graph
from kg.paths import PathName
from kg.project.finding import graph_path
from kg.project.keys import DEFAULT_GRAPH
from kg.query.display import printable

graph_option = click.option(
    "-g",
    "--graph-file",
    "path",
    metavar="GRAPH",
    help=f"A .ttl or .nt file, or .gz.  [default: as kg.toml says, or {DEFAULT_GRAPH}]",
)
force_option = click.option("--force", is_flag=True, help="Replace an input, or a file that bibkg did not write.")


def say(message: str) -> None:
    click.echo(printable(message), err=True)


def open_with_notice(
    path: PathName | None, *, allow_service: bool = False, notify: Callable[[str], None] = say
) -> Graph:
    path = graph_path(path)

    @contextmanager
    def loading() -> Iterator[None]:
        if not sys.stderr.isatty():
            yield
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TimeElapsedColumn

        say(f"Indexing {path}. Later queries reuse the index.")
        # Neither engine tells how far it has come, so the bar only moves and counts the seconds.
        with Progress(BarColumn(), TimeElapsedColumn(), console=Console(stderr=True), transient=True) as progress:
            progress.add_task("", total=None)
            yield

    return Graph(path, loading, allow_service, notify)


def load_store(graph: Graph) -> None:
    """Loads it now and not at the first query. Loading shows a progress bar, and a terminal has room for only one."""
    graph.run("ASK {}")
