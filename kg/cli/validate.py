"""kg validate"""

import click

from kg.cli.options import graph_option, open_with_notice
from kg.cli.progress import progress_bars
from kg.errors import InputError


@click.command("validate")
@click.argument("named", metavar="[GRAPH]", required=False)
@graph_option
@click.option("--report", is_flag=True, help="Print SHACL's validation report as Turtle, in place of the summary.")
def command(named: str | None, path: str | None, report: bool) -> None:
    """Check a graph against the model's SHACL shapes."""
    if named and path:
        raise InputError("Name the graph once, with -g or without it.")
    with progress_bars() as progress:
        validation = open_with_notice(named or path).validate(progress)
    click.echo(validation.to_turtle() if report else validation.summary())
    if not validation.conforms:
        raise SystemExit(1)
