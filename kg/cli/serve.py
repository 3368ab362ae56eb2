"""`kg serve`: a SPARQL endpoint and an explorer."""

import ipaddress
from functools import partial

import click

from kg.cli.options import graph_option, load_store, open_with_notice
from kg.project.finding import graph_path
from kg.serve.listening import listen, require_packages, serve_until_interrupted


@click.command("serve")
@graph_option
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
@click.option("--host", metavar="ADDRESS", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--time-limit", type=click.IntRange(1, 86400), default=30, show_default=True, help="Seconds for one request."
)
@click.option("--row-limit", type=click.IntRange(min=1), default=100_000, show_default=True, help="Rows in an answer.")
@click.option("--url", metavar="URL", help="Its public address behind a proxy, such as https://example.org/id/.")
def command(path: str | None, port: int, host: str, url: str | None, time_limit: int, row_limit: int) -> None:
    """Explore the graph in a browser, and answer SPARQL at /sparql."""
    require_packages("kg serve")
    from kg.serve.app import application
    from kg.serve.limits import Limits
    from kg.serve.site.proxy import behind_proxy
    from kg.serve.site.public_url import checked_url

    public_url = url and checked_url(url)
    graph = open_with_notice(file := graph_path(path))
    with listen(host, port) as listener:
        load_store(graph)
        # The application opens the graph for itself, so this one need not keep its engine's process alive.
        del graph
        address, port = listener.getsockname()[:2]
        if public_url or not ipaddress.ip_address(address).is_loopback:
            click.echo("There is no password: anyone who can reach this address can read the graph.", err=True)
        local_url = f"http://{f'[{host}]' if ':' in host else host}:{port}"
        announce = partial(click.echo, f"Explorer: {local_url}/\nSPARQL:   {local_url}/sparql")
        app = application(str(file), Limits(time_limit, row_limit), host, when_ready=announce)
        serve_until_interrupted(behind_proxy(app, public_url) if public_url else app, listener)
