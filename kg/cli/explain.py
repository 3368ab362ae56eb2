"""kg explain"""

import click

from kg.cli.options import graph_option, open_with_notice


@click.command("explain", short_help="Show the records and evidence behind a thing.")
@click.argument("name", metavar="ID")
@graph_option
def command(name: str, path: str) -> None:
    """Show which records and which evidence made a work, person, organisation, venue or cited work.

    ID is an IRI, an identifier such as a DOI, ORCID, ROR id or ISSN, a citation key, a title or a name. Give a
    keyword as keyword:TEXT.
    """
    click.echo(open_with_notice(path).explain(name))
