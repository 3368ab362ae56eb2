"""`kg queries`: list the saved queries, or print one."""

import shutil

import click

from kg.query.display import table
from kg.query.filter_pattern import FILTER_TYPES
from kg.query.saved import saved_names, saved_query


@click.command("queries")
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """List the saved queries, or print one with its parameters."""
    if name:
        query = saved_query(name)
        # As a comment, so that the output is a query file to start from.
        click.echo(" ".join([f"# kg query {name}", *(each.usage for each in query.parameters.values())]))
        click.echo(query.text, nl=False)
    else:
        rows = [(query.name, query.header("summary"), query.usage) for query in map(saved_query, saved_names())]
        width = shutil.get_terminal_size((200, 0)).columns
        click.echo("\n".join(table(("name", "summary", "parameters"), rows, width)))
        click.echo(f"FILTERS are {', '.join(FILTER_TYPES)}.", err=True)
