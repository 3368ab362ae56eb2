"""kg export"""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from kg.cli.filters import filter_options
from kg.cli.options import force_option, graph_option, open_with_notice, say
from kg.cli.query import parameters_of
from kg.errors import InputError
from kg.export.files import NETWORK_FORMATS, check_suffix, refuse_to_destroy, write_network
from kg.export.network_kinds import KEYWORDS, NETWORKS
from kg.export.networks import COUNTINGS, MAX_AUTHORS, MAX_NODES, network
from kg.query.filters import Filters
from kg.wording import counted, listed

_AT_LEAST_ONE = click.IntRange(1)


@click.command("export", epilog=f"The networks are {listed(list(NETWORKS))}.")
@click.argument("what", type=click.Choice(["works", *NETWORKS, "graph", "site"]), metavar="WHAT")
@click.argument("settings", metavar="[PARAM=VALUE]...", nargs=-1)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The suffix picks the format.",
)
@graph_option
@click.option("--query", metavar="NAME|FILE|TEXT", help="Only the works in this query's answer.")
@click.option("--not-in", multiple=True, metavar="LABEL", help="Only the works that this label lacks. May be repeated.")
@filter_options
@click.option(
    "--max-nodes",
    type=_AT_LEAST_ONE,
    default=MAX_NODES,
    show_default=True,
    help="Keep this many nodes of a network: those with the most works or citations.",
)
@click.option(
    "--max-authors",
    type=_AT_LEAST_ONE,
    default=MAX_AUTHORS,
    show_default=True,
    help="A work with more authors makes no links.",
)
@click.option("--min-weight", type=click.FloatRange(0), default=0, help="Leave out the links that weigh less.")
@click.option("--min-occurrences", type=click.IntRange(0), default=0, help="Leave out nodes with fewer works.")
@click.option(
    "--counting",
    type=click.Choice(COUNTINGS),
    default="full",
    show_default=True,
    help="How the weight of a link is counted.",
)
@click.option(
    "--keywords", type=click.Choice(list(KEYWORDS)), help="Whose keywords the network has.  [default: authors]"
)
@force_option
def command(
    what: str,
    settings: tuple[str, ...],
    output: Path,
    path: str | None,
    query: str | None,
    not_in: tuple[str, ...],
    filters: Filters,
    force: bool,
    **limits: Any,
) -> None:
    """Export the works, a network, the whole graph or a site.

    WHAT is works, graph, site, or one of the networks that are listed below.

    Works go to .ris, .bib, .json (CSL-JSON), .jsonl, .csv, .xlsx or .txt (Web of Science's plain text); a network to
    .graphml or .gexf (Gephi) or .json (VOSviewer); the graph to .ttl, .nt, .jsonld, .rdf (RDF/XML) or .zip (tables of
    nodes and edges).

    \b
    kg export works -o works.ris --min-year 2020
    kg export works -o new.ris --not-in "Search of 2024"
    kg export works -o top.bib --query most-cited limit=50
    kg export site -o public    # static pages; see `kg export site --help`
    """
    if what == "site":
        raise InputError("The options of a site go after its name, as in `kg export site -o public`.")
    if what != "works" and (query is not None or settings):
        raise InputError("--query and its parameters go with `kg export works`.")
    if what != "works" and not_in:
        raise InputError("--not-in goes with `kg export works`.")
    if what == "graph" and filters:
        raise InputError("`kg export graph` writes the whole graph. Filters go with the works or a network.")
    if what not in NETWORKS:
        _refuse_limits(limits, what)
    graph = open_with_notice(path)
    if what == "works":
        exported = graph.export_works(
            output, query, parameters_of(settings), not_in=not_in, force=force, **asdict(filters)
        )
        for note in exported.notes:
            say(note)
        click.echo(f"{output}: {counted(exported.works, 'work')}")
        return
    if what == "graph":
        graph.export_graph(output, force=force)
        click.echo(f"{output}: written")
        return
    check_suffix(output, NETWORK_FORMATS)
    if not force:
        refuse_to_destroy(output, graph.path)
    drawn = network(graph, what, filters=filters, **limits)
    links = write_network(drawn, output)
    for note in drawn.notes:
        say(note)
    click.echo(f"{output}: {counted(len(drawn.nodes), 'node')} and {counted(links, 'link')}")


def _refuse_limits(limits: dict[str, Any], what: str) -> None:
    for name in limits:
        if click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise InputError(f"--{name.replace('_', '-')} goes with a network, not with `kg export {what}`.")
