"""kg correct"""

import click

from kg.cli.options import graph_option, open_with_notice, say
from kg.project.finding import project_of
from kg.query.display import printable


@click.command("correct", short_help="Add a correction to your file of corrections.")
@click.argument("verdict")
@click.argument("words", nargs=-1, metavar="THING...")
@click.option(
    "--corrections", metavar="FILE", help="The file to add to.  [default: as kg.toml says, or corrections.csv]"
)
@graph_option
def command(verdict: str, words: tuple[str, ...], corrections: str | None, path: str | None) -> None:
    """Check a correction against the graph, and add it to your file of corrections.

    \b
    kg correct same THING THING
    kg correct different THING THING
    kg correct set THING FIELD VALUE      ("" removes the field)
    kg correct not WORK CONCEPT           (or `all` for every work)
    kg correct not WORK AUTHOR            (that author is somebody else)
    kg correct omit RECORD

    A THING is named as for `kg explain`.
    """
    graph = open_with_notice(path)
    done = graph.correct(verdict, *words, file=corrections)
    click.echo(printable(f"{done.file}:{done.line}: {done.note}"))
    project = project_of(graph.path)
    is_known = project and project.corrections.resolve() == done.file.resolve()
    say("Run `kg build` to apply it." if is_known else f"Build again with --corrections {done.file} to apply it.")
