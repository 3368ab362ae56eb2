"""kg link"""

from pathlib import Path
from typing import Any

import click

from kg.cli.options import force_option, graph_option, say
from kg.cli.progress import progress_bars
from kg.project.finding import graph_path
from kg.query.display import shorten
from kg.query.links import links_file
from kg.services.remote.sparql import DEFAULT_TIMEOUT
from kg.services.wikidata.linking import LinkReport, link_wikidata, report_file

_AMBIGUITIES_SHOWN = 5


@click.command("link")
@graph_option
@click.option("--endpoint", default="", metavar="URL", help="Wikidata's main graph.  [default: Wikidata's own]")
@click.option("--scholarly-endpoint", default="", metavar="URL", help="Its graph of articles.")
@click.option(
    "--contact",
    default="",
    envvar="KG_CONTACT",
    show_envvar=True,
    help="Your e-mail or web address, for the User-Agent.",
)
@click.option(
    "--timeout", default=DEFAULT_TIMEOUT, show_default=True, type=click.IntRange(1, 3600), help="Seconds for an answer."
)
@click.option("--refresh", is_flag=True, help="Drop the cached answers and ask again.")
@force_option
def command(path: str | None, **options: Any) -> None:
    """Link a built graph to Wikidata.

    The links go to graph.wikidata.ttl beside the graph, which `kg query` then sees too.
    """
    if not options["contact"]:
        say("Wikimedia may block a client that gives no contact. Use --contact or KG_CONTACT.")
    with progress_bars() as progress:
        report = link_wikidata(path, progress=progress, notify=say, **options)
    _summarize(report, graph_path(path))
    if report.unanswered:
        raise SystemExit(1)


def _summarize(report: LinkReport, graph: Path) -> None:
    for each in report.ambiguous[:_AMBIGUITIES_SHOWN]:
        items = ", ".join(map(shorten, each.items[:3])) + ", ..." * (len(each.items) > 3)
        say(f"Not linked: {shorten(each.thing)} matches {len(each.items)} items ({items})")
    if report.unanswered:
        say(f"The server failed on {len(report.unanswered):,}, such as {report.unanswered[0]}. Run again to retry.")
    if report.ambiguous or report.unanswered:
        say(f"{len(report.ambiguous):,} ambiguous. Details are in {report_file(graph)}")
    counts = [f"{report.linked[kind]:,} of {asked:,} {kind}" for kind, asked in report.asked.items() if asked]
    click.echo(f"{links_file(graph)}: {'linked ' + ', '.join(counts) if counts else 'nothing has an identifier'}")
