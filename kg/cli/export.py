"""kg export"""

from itertools import chain
from pathlib import Path

import click

from kg.cli.force import force_option
from kg.cli.options import graph_option, open_with_notice
from kg.export.files import NETWORK_FORMATS, check_suffix, refuse_to_destroy, write_network, write_rdf
from kg.export.networks import MAX_AUTHORS, MAX_NODES, NETWORKS, network

_AT_LEAST_ONE = click.IntRange(1)


@click.command("export")
@click.argument("what", type=click.Choice([*NETWORKS, "graph"]))
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The suffix picks the format.",
)
@graph_option
@click.option(
    "--max-nodes",
    type=_AT_LEAST_ONE,
    default=MAX_NODES,
    show_default=True,
    help="Keep those with most works or citations.",
)
@click.option(
    "--max-authors", type=_AT_LEAST_ONE, default=MAX_AUTHORS, show_default=True, help="Larger works make no links."
)
@click.option("--min-weight", type=_AT_LEAST_ONE, default=1, show_default=True, help="Leave out weaker links.")
@force_option
def command(what: str, output: Path, path: str, force: bool, **limits: int) -> None:
    """Export a network, or the whole graph.

    A network goes to .graphml or .gexf (Gephi) or .json (VOSviewer); the graph to .jsonld or .rdf (RDF/XML).
    """
    graph = open_with_notice(path)
    if not force:
        refuse_to_destroy(output)
    if what == "graph":
        write_rdf(chain(graph.triples(), graph.links()), output)
        click.echo(f"{output}: written")
        return
    check_suffix(output, NETWORK_FORMATS)
    drawn = network(graph.run, what, **limits)
    links = write_network(drawn, output)
    for note in drawn.notes:
        click.echo(note, err=True)
    click.echo(f"{output}: {len(drawn.nodes):,} nodes and {links:,} links")
