"""Export files. The suffix picks the format."""

import re
from collections.abc import Iterable
from itertools import count, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from pyoxigraph import Quad, RdfFormat, Triple, serialize

from kg.errors import InputError
from kg.export.formats import gexf, graphml, vosviewer
from kg.export.networks import Network
from kg.model.namespaces import PREFIXES
from kg.write.files import replacing
from kg.write.ownership import refuse_foreign

NETWORK_FORMATS = {".graphml": graphml, ".gexf": gexf, ".json": vosviewer}
RDF_FORMATS = {".jsonld": RdfFormat.JSON_LD, ".rdf": RdfFormat.RDF_XML}
_PIECES_A_WRITE = 10_000


def check_suffix(path: Path, allowed: Iterable[str]) -> str:
    if path.suffix.lower() not in allowed:
        raise InputError(f"{path}: the name must end in {' or '.join(allowed)}")
    return path.suffix.lower()


def refuse_to_destroy(path: Path) -> None:
    """Bibliographies have these suffixes too, so such a file is replaced only if it is an earlier export."""
    if path.suffix.lower() == ".json":
        refuse_foreign(path, rb'^{\s*"network"')
    elif path.suffix.lower() in RDF_FORMATS:
        refuse_foreign(path, re.escape(PREFIXES["kg"].removesuffix("#").encode()))


def write_rdf(triples: Iterable[Triple | Quad], path: Path) -> None:
    syntax = RDF_FORMATS[check_suffix(path, RDF_FORMATS)]
    source: Any = triples
    with replacing(path) as file:
        serialize(source, file, syntax, prefixes=PREFIXES)


def write_network(network: Network, path: Path) -> int:
    """Returns the number of links."""
    counter = count()
    links = map(itemgetter(0), zip(network.links(), counter, strict=False))
    pieces = NETWORK_FORMATS[check_suffix(path, NETWORK_FORMATS)](network, links)
    with replacing(path) as file:
        while text := "".join(islice(pieces, _PIECES_A_WRITE)):
            file.write(text.encode())
    return next(counter)
