"""The file that leads the IRIs of earlier builds to today's."""

from collections.abc import Iterator
from pathlib import Path

from pyoxigraph import Quad

from kg.write.parsing import parse_file
from kg.write.side_files import REDIRECTS, beside


def redirects_file(graph: Path) -> Path:
    return beside(graph, REDIRECTS)


def read_redirects(path: Path) -> Iterator[Quad]:
    """Each is `old owl:sameAs new`."""
    return parse_file(path) if path.is_file() else iter(())
