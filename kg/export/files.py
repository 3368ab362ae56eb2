"""Export files. The suffix picks the format."""

import html
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import orjson
from pyoxigraph import Quad, RdfFormat, Triple, serialize

from kg.errors import InputError
from kg.namespaces import PREFIXES
from kg.write.files import replacing

if TYPE_CHECKING:
    import networkx

NETWORK_SUFFIXES = (".graphml", ".gexf", ".json")
RDF_FORMATS = {".jsonld": RdfFormat.JSON_LD, ".rdf": RdfFormat.RDF_XML}


def check_suffix(path: Path, allowed: Iterable[str]) -> str:
    if path.suffix.lower() not in allowed:
        raise InputError(f"{path}: the name must end in {' or '.join(allowed)}")
    return path.suffix.lower()


def write_rdf(triples: Iterable[Triple | Quad], path: Path) -> None:
    syntax = RDF_FORMATS[check_suffix(path, RDF_FORMATS)]
    source: Any = triples
    with replacing(path) as file:
        serialize(source, file, syntax, prefixes=PREFIXES)


def write_network(network: "networkx.Graph[str]", path: Path) -> None:
    import networkx

    suffix = check_suffix(path, NETWORK_SUFFIXES)
    network = network.copy()
    network.graph.clear()
    with replacing(path) as file:
        if suffix == ".graphml":
            networkx.write_graphml(network, file)
        elif suffix == ".gexf":
            networkx.write_gexf(network, file)
        else:
            _write_vosviewer(network, file)


def _write_vosviewer(network: "networkx.Graph[str]", file: BinaryIO) -> None:
    numbers = {node: number for number, node in enumerate(network, 1)}
    items = []
    for node, facts in network.nodes(data=True):
        weights = {name.title(): facts[name] for name in ("works", "citations") if name in facts}
        # VOSviewer shows a description as HTML.
        item = {"id": numbers[node], "label": facts["label"], "description": html.escape(node), "weights": weights}
        items.append(item | ({"url": node} if re.match("https?://", node) else {}))
    # Its links have no direction, so two works that cite each other are one link.
    strengths: dict[tuple[int, ...], int] = {}
    for one, other, facts in network.edges(data=True):
        ends = tuple(sorted((numbers[one], numbers[other])))
        strengths[ends] = strengths.get(ends, 0) + facts["weight"]
    links = [{"source_id": one, "target_id": other, "strength": weight} for (one, other), weight in strengths.items()]
    file.write(orjson.dumps({"network": {"items": items, "links": links}}))
