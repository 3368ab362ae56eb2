"""Export files. The suffix picks the format."""

from collections.abc import Iterable
from itertools import count
from operator import itemgetter
from pathlib import Path

from kg.errors import InputError
from kg.export.formats import gexf, graphml, vosviewer, vosviewer_notes
from kg.export.networks import Network
from kg.export.rdf import RDF_FORMATS
from kg.export.works import TEXT_FORMATS
from kg.model.checksum import checksum_of_export, with_checksum
from kg.query.links import side_files
from kg.write.files import real_path, replacing
from kg.write.inputs import refuse_input
from kg.write.side_files import OWN_FOLDER, short_name

NETWORK_FORMATS = {".graphml": graphml, ".gexf": gexf, ".json": vosviewer}
GRAPH_FORMATS = [*RDF_FORMATS, ".zip"]
WORK_FORMATS = [*(f".{name}" for name in TEXT_FORMATS), ".xlsx"]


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
    if path.suffix.lower() in (*WORK_FORMATS, ".zip"):
        refuse_input(path, graph)


def refuse_own_file(path: Path, graph: Path) -> None:
    """Not even `--force` lets an export take the place of what it is made from."""
    own_folder = real_path(short_name(graph, OWN_FOLDER))
    if real_path(path) in map(real_path, (graph, *side_files(graph))) or real_path(path).parent == own_folder:
        raise InputError(f"{path} is a part of the graph itself. Name another output.")


def write_network(network: Network, path: Path) -> int:
    """Returns the number of links. What the format's readers would object to is added to the network's notes."""
    writer = NETWORK_FORMATS[check_suffix(path, NETWORK_FORMATS)]
    if writer is vosviewer:
        network.notes += vosviewer_notes(network)
    counter = count()
    links = map(itemgetter(0), zip(network.links(), counter, strict=False))
    with replacing(path) as file:
        file.writelines(map(str.encode, with_checksum(writer(network, links))))
    return next(counter)
