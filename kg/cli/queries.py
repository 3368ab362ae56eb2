"""`kg queries`: list the saved queries, or print one."""

import shutil

import click

from kg.query.display import table
from kg.query.saved import Query, saved_names, saved_query


@click.command("queries")
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """List the saved queries, or print one with its parameters."""
    if name:
        query = saved_query(name)
        # As a comment, so that the output is a query file to start from.
        click.echo(f"# kg query {name} {_usage(query)}".rstrip())
        click.echo(query.text, nl=False)
    else:
        rows = [(query.name, query.header("summary"), _usage(query)) for query in map(saved_query, saved_names())]
        width = shutil.get_terminal_size((200, 0)).columns
        click.echo("\n".join(table(("name", "summary", "parameters"), rows, width)))


def _usage(query: Query) -> str:
    return " ".join(parameter.usage for parameter in query.parameters.values())
