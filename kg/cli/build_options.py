"""The arguments that `kg build` takes, and that `kg init` keeps in a project file."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from kg.model.iris import DEFAULT_BASE
from kg.model.problems import quoted
from kg.project.keys import DEFAULT_GRAPH


def _values_by_name(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for each in given:
        name, equals, value = each.partition("=")
        if not equals:
            raise click.BadParameter(f"{quoted(each)} is not {option.metavar}.")
        values.setdefault(name, []).append(value)
    return values


_PARAMETERS = [
    click.argument("inputs", nargs=-1),
    click.option(
        "-o",
        "--output",
        default=DEFAULT_GRAPH,
        show_default=True,
        type=click.Path(dir_okay=False, path_type=Path),
        help="The graph: .ttl or .nt, plain or .gz.",
    ),
    click.option(
        "--label",
        "labels",
        multiple=True,
        metavar="NAME=PATH",
        callback=_values_by_name,
        help="An input, with a name for `kg sources`, `source=` and exports. Several may share a name.",
    ),
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="FIELD=HEADING",
        callback=_values_by_name,
        help="The column of a table that holds a field, such as title, authors, year, journal or doi.",
    ),
    click.option(
        "-j", "--jobs", type=click.IntRange(1), help="Processes to use.  [default: all cores that --memory allows]"
    ),
    click.option("--base", default=DEFAULT_BASE, show_default=True, metavar="IRI", help="The start of minted IRIs."),
    click.option("--title", help="The dataset's title."),
    click.option("--license", metavar="NAME|URL", help="Its licence: CC0, a name such as CC-BY-4.0, or a web address."),
    click.option("--publisher", metavar="NAME|URL", help="Who publishes it."),
    click.option("--full/--no-full", help="Also keep scores, yearly counts, related works, locations and charges."),
    click.option("--abstracts/--no-abstracts", default=True, help="Keep abstracts, or leave them out."),
    click.option(
        "--link", type=click.Choice(["all", "ids"]), default="all", help="Link by all evidence, or by identifiers only."
    ),
    click.option("--corrections", metavar="FILE", help="Your file of corrections, which outrank every source."),
    click.option("--thesaurus", metavar="FILE", help="A VOSviewer thesaurus, whose labels are replaced as it says."),
    click.option("--decisions", metavar="FILE", help="A further file of verdicts, such as `kg merges` writes."),
    click.option(
        "--memory",
        default="2GB",
        show_default=True,
        metavar="SIZE",
        help="The memory that all processes together may use.",
    ),
    click.option("--temp-dir", type=click.Path(exists=True, file_okay=False), help="The folder for temporary files."),
    click.option(
        "--work-dir", type=click.Path(file_okay=False), help="The folder for the build's temporary files and its cache."
    ),
    click.option("--cache/--no-cache", default=True, help="Reuse what earlier builds read, or read all anew."),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, over shared storage."),
    click.option("--parts", type=click.IntRange(1), help="Write the graph as this many files, for a bulk loader."),
    click.option("--strict/--no-strict", help="Exit with 1 on any warning."),
]


def build_options(command: Callable[..., None]) -> Callable[..., None]:
    for parameter in reversed(_PARAMETERS):
        command = parameter(command)
    return command


def given_options(options: dict[str, Any]) -> dict[str, Any]:
    """Those that stand on the command line, since a default must not outrank the project file."""
    source_of = click.get_current_context().get_parameter_source
    return {name: value for name, value in options.items() if source_of(name) is not ParameterSource.DEFAULT}
