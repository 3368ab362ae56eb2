"""kg validate"""

import click

from kg.cli.options import open_with_notice
from kg.cli.progress import progress_bars


@click.command("validate")
@click.argument("path", metavar="[GRAPH]", required=False)
@click.option("--report", is_flag=True, help="Print SHACL's validation report as Turtle, in place of the summary.")
def command(path: str | None, report: bool) -> None:
    """Check a graph against the model's SHACL shapes."""
    with progress_bars() as progress:
        validation = open_with_notice(path).validate(progress)
    click.echo(validation.to_turtle() if report else validation.summary())
    if not validation.conforms:
        raise SystemExit(1)
