"""kg review"""

import click

from kg.cli.options import graph_option, open_with_notice


@click.command("review")
@graph_option
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
def command(path: str | None, port: int) -> None:
    """Check merges and correct the graph in a browser. Each decision becomes a row of your corrections."""
    open_with_notice(path).review(port, click.echo)
