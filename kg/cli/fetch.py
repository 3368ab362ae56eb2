"""kg fetch"""

from pathlib import Path
from typing import Any, BinaryIO

import click

from kg.cli.options import force_option, say
from kg.cli.progress import progress_bars
from kg.project.finding import find_project
from kg.services.openalex.api import API_URL
from kg.services.openalex.fetching import DEFAULT_MAX_WORKS, DEFAULT_OUTPUT, FetchReport, download_path, fetch
from kg.wording import counted
from kg.write.files import replacing
from kg.write.ownership import refuse_foreign
from kg.write.side_files import beside

_MISSING = "missing.txt"
_LIST_OF_DOIS = rb"^10\.\S+\n"


@click.command("fetch")
@click.argument("dois", metavar="[DOI]...", nargs=-1)
@click.option("--dois", "doi_file", type=click.File("rb"), help="A file of DOIs, one a line, or - for standard input.")
@click.option("-g", "--graph-file", "graph", metavar="GRAPH", help="Fetch the DOIs of this built graph.")
@click.option("--orcid", "orcids", multiple=True, metavar="ID", help="A person's works. May be repeated.")
@click.option("--ror", "rors", multiple=True, metavar="ID", help="An organisation's works. May be repeated.")
@click.option("--filter", help="An OpenAlex filter, such as publication_year:2024,type:article.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help=f"A .jsonl file.  [default: {DEFAULT_OUTPUT}]")
@click.option(
    "--max-works",
    default=DEFAULT_MAX_WORKS,
    show_default=True,
    type=click.IntRange(0),
    help="Stop before the start if more works match a person, organisation or filter.",
)
@click.option("--api-url", default=API_URL, show_default=True, metavar="URL", help="Another server with the same API.")
@force_option
def command(dois: tuple[str, ...], doi_file: BinaryIO | None, output: Path | None, force: bool, **options: Any) -> None:
    """Download OpenAlex works for `kg build`.

    \b
    kg fetch -g output/graph.ttl
    kg fetch --ror 05a28rw58 --filter publication_year:2024

    The key, if any, comes from OPENALEX_API_KEY. Run the same command again to resume.
    """
    output = download_path(output)
    is_chosen = (
        dois or doi_file or any(options[name] not in (None, ()) for name in ("graph", "orcids", "rors", "filter"))
    )
    if not is_chosen and (project := find_project()):
        options["graph"] = project.output
    if not force:
        refuse_foreign(beside(output, _MISSING), _LIST_OF_DOIS)
    lines = doi_file.read().decode("utf-8-sig", "replace").splitlines() if doi_file else []
    with progress_bars() as progress:
        wanted = [*dois, *filter(str.strip, lines)]
        report = fetch(output, dois=wanted, force=force, progress=progress, notify=say, **options)
    _summarize(report, output)
    if report.works < report.expected:
        raise SystemExit(1)


def _summarize(report: FetchReport, output: Path) -> None:
    missing = beside(output, _MISSING)
    if report.missing:
        with replacing(missing) as file:
            file.write("".join(f"{doi}\n" for doi in report.missing).encode())
        say(f"DOIs that OpenAlex does not know: {len(report.missing):,}. They are listed in {missing}")
    else:
        missing.unlink(missing_ok=True)
    if report.incomplete:
        say(f"Works whose list of authors is still cut: {len(report.incomplete):,}, such as {report.incomplete[0]}")
    if report.works < report.expected:
        expected = counted(report.expected, "work")
        say(f"OpenAlex counted {expected} and sent fewer. Its list may have changed on the way.")
    click.echo(f"{output}: {counted(report.works, 'work')}")
