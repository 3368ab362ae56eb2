"""kg push"""

import shlex
from typing import Any

import click

from kg.cli.options import graph_option, say
from kg.cli.progress import progress_bars
from kg.query.display import printable
from kg.services.remote.redaction import shown_address
from kg.services.stores.pushing import DEFAULT_TIMEOUT, push


@click.command("push")
@click.argument("url")
@graph_option
@click.option("--graph", metavar="IRI", help="The named graph to fill.  [default: the dataset's IRI]")
@click.option("--add", is_flag=True, help="Add to the triples that the named graph holds.")
@click.option("--replace", is_flag=True, help="Replace them, once the new ones have all arrived.")
@click.option("--endpoint", metavar="URL", help="The store's query endpoint.  [default: derived from URL]")
@click.option("--update-endpoint", metavar="URL", help="Its update endpoint.  [default: derived from URL]")
@click.option(
    "--timeout",
    default=DEFAULT_TIMEOUT,
    show_default=True,
    type=click.IntRange(1, 86400),
    help="Seconds for an answer.",
)
def command(url: str, path: str | None, **options: Any) -> None:
    """Load a graph and its Wikidata links into a triple store.

    URL is the store's Graph Store Protocol address, such as http://localhost:7878/store. Credentials come from
    KG_STORE_USER and KG_STORE_PASSWORD, or from KG_STORE_TOKEN.
    """
    with progress_bars() as progress:
        report = push(url, path, progress=progress, notify=say, **options)
    click.echo(printable(f"<{report.graph}>: sent {report.sent:,} triples, and the store counts {report.found:,}"))
    if not report.is_complete:
        say("The counts do not agree. See the store's log, and check that the query endpoint is this store's.")
        raise SystemExit(1)
    endpoint = shown_address(report.endpoint)
    say("Try: " + shlex.join(["kg", "query", "summary", "--endpoint", endpoint, "--graph", report.graph]))
