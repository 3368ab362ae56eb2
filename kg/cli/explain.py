"""kg explain"""

import click

from kg.cli.options import graph_option, open_with_notice


@click.command("explain")
@click.argument("name", metavar="ID")
@graph_option
def command(name: str, path: str) -> None:
    """Show which records and which evidence made a work or person.

    ID is a DOI, an ORCID, an OpenAlex id, an IRI, a citation key, a title or a name.
    """
    click.echo(open_with_notice(path).explain(name))
