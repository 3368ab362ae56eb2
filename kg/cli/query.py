"""`kg query`: run a saved query or the user's own."""

import sys
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from kg.cli.options import graph_option, open_with_notice, say
from kg.cli.printing import ROW_FORMATS, print_result
from kg.errors import InputError, QueryError
from kg.query.display import printable
from kg.query.saved import Query

if TYPE_CHECKING:
    from kg.services.stores.remote_graph import RemoteGraph

_FORMATS = [*ROW_FORMATS, "turtle", "ntriples"]


@click.command("query")
@click.argument("source", metavar="NAME|FILE|TEXT|-")
@click.argument("settings", metavar="[PARAM=VALUE]...", nargs=-1)
@graph_option
@click.option(
    "-f",
    "--format",
    type=click.Choice(_FORMATS),
    help="[default: a table on a terminal, csv in a pipe, turtle for CONSTRUCT and DESCRIBE]",
)
@click.option("--allow-service", is_flag=True, help="Let SERVICE clauses contact the servers that they name.")
@click.option("--endpoint", metavar="URL", help="Ask this SPARQL endpoint in place of a file.")
@click.option(
    "--graph", "graph_name", metavar="IRI", help="The named graph there.  [default: the store's default graph]"
)
@click.option("--timeout", type=click.IntRange(1, 86400), help="Seconds to wait for the endpoint.  [default: 65]")
def command(
    source: str,
    settings: tuple[str, ...],
    path: str | None,
    format: str | None,
    allow_service: bool,
    endpoint: str | None,
    graph_name: str | None,
    timeout: int | None,
) -> None:
    """Run a saved query, or your own SPARQL.

    \b
    kg query top-authors limit=5
    kg query author-works author="Torsten Hoefler"
    kg query 'SELECT ?title { ?work dcterms:title ?title } LIMIT 3'

    `kg queries` lists the saved queries.
    """
    if endpoint is None and (graph_name is not None or timeout):
        raise InputError("--graph and --timeout go with --endpoint. To name a file, use -g.")
    graph = (
        # The answer's own notes say which engine gave it.
        open_with_notice(path, allow_service=allow_service, notify=lambda note: None)
        if endpoint is None
        else _connect(endpoint, graph_name, timeout, allow_service)
    )
    result = graph.query(_read_standard_input() if source == "-" else source, **parameters_of(settings))
    print_result(result, format)


def _connect(endpoint: str, graph: str | None, timeout: int | None, allow_service: bool) -> "RemoteGraph":
    # Imported here, so that a local query does not wait for the HTTP libraries.
    from kg.services.remote.sparql import DEFAULT_TIMEOUT
    from kg.services.stores.remote_graph import RemoteGraph

    if click.get_current_context().get_parameter_source("path") is not ParameterSource.DEFAULT:
        raise InputError("Give either -g or --endpoint, not both. --graph names a graph in the store.")
    return RemoteGraph(
        endpoint,
        graph,
        allow_service=allow_service,
        timeout=timeout or DEFAULT_TIMEOUT,
        notify=say,
    )


def parameters_of(settings: tuple[str, ...]) -> dict[str, str]:
    parameters: dict[str, str] = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise QueryError(f"'{printable(setting)}' is not name=value. Put quotes around anything with spaces.")
        if name in parameters:
            raise QueryError(f"The parameter '{printable(name)}' is given twice.")
        parameters[name] = value
    return parameters


def _read_standard_input() -> Query:
    try:
        return Query(sys.stdin.buffer.read().decode("utf-8-sig"))
    except UnicodeError as error:
        raise InputError("Standard input is not UTF-8 text.") from error
