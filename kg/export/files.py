"""Export files. The suffix picks the format."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from operator import itemgetter
from pathlib import Path
from typing import Any

from pyoxigraph import Quad, RdfFormat, Triple, serialize

from kg.errors import InputError
from kg.export.formats import gexf, graphml, vosviewer, vosviewer_notes
from kg.export.networks import Network
from kg.export.works import TEXT_FORMATS, tables, works_text
from kg.export.works.loading import load_works
from kg.model.checksum import append_checksum, checksum_of_export, with_checksum
from kg.model.namespaces import PREFIXES
from kg.query.results import Engine
from kg.write.files import drafting, replacing
from kg.write.inputs import refuse_input

NETWORK_FORMATS = {".graphml": graphml, ".gexf": gexf, ".json": vosviewer}
RDF_FORMATS = {".jsonld": RdfFormat.JSON_LD, ".rdf": RdfFormat.RDF_XML}
WORK_FORMATS = [*(f".{name}" for name in TEXT_FORMATS), ".xlsx"]
_JSON_LD_END = "}]"


@dataclass(frozen=True)
class Exported:
    works: int
    notes: list[str]
    """What a reader should know: how the query was understood, and what was cut."""


def check_suffix(path: Path, allowed: Iterable[str]) -> str:
    if path.suffix.lower() not in allowed:
        raise InputError(f"{path}: the name must end in {' or '.join(allowed)}")
    return path.suffix.lower()


def refuse_to_destroy(path: Path, graph: Path) -> None:
    """A file is replaced only if it is an earlier export as it was written, and no graph was built from it."""
    if path.is_file() and path.stat().st_size and not checksum_of_export(path):
        raise InputError(
            f"{path} was not written by bibkg, or has been changed since."
            " Name another output, or replace it with --force."
        )
    if path.suffix.lower() in WORK_FORMATS:
        refuse_input(path, graph)


def write_rdf(triples: Iterable[Triple | Quad], path: Path) -> None:
    syntax = RDF_FORMATS[check_suffix(path, RDF_FORMATS)]
    source: Any = triples
    with drafting(path) as draft, draft.open("w+b") as file:
        serialize(source, file, syntax, prefixes=PREFIXES)
        if syntax == RdfFormat.JSON_LD:
            # JSON has no comments. The last node gets an index, which JSON-LD makes no statement of.
            file.seek(-len(_JSON_LD_END), os.SEEK_END)
            append_checksum(file, ',"@index":"', f'"{_JSON_LD_END}')
        else:
            append_checksum(file, "\n<!-- ", " -->\n")


def write_network(network: Network, path: Path) -> int:
    """Returns the number of links. What the format's readers would object to is added to the network's notes."""
    writer = NETWORK_FORMATS[check_suffix(path, NETWORK_FORMATS)]
    if writer is vosviewer:
        network.notes += vosviewer_notes(network)
    counter = count()
    links = map(itemgetter(0), zip(network.links(), counter, strict=False))
    _write_text(with_checksum(writer(network, links)), path)
    return next(counter)


def write_works(
    run: Engine, iris: list[str], path: Path, source: str | None, lasting_ids: Mapping[str, str]
) -> list[str]:
    """Returns notes on what did not fit."""
    if (suffix := check_suffix(path, WORK_FORMATS)) == ".xlsx":
        with drafting(path) as draft:
            return tables.write_workbook(load_works(run, iris, source, lasting_ids), draft)
    _write_text(works_text(run, iris, suffix.removeprefix("."), source, lasting_ids), path)
    return []


def _write_text(pieces: Iterator[str], path: Path) -> None:
    with replacing(path) as file:
        file.writelines(map(str.encode, pieces))
