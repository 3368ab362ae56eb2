"""Graph files. They are made of pieces that can simply follow each other, compressed or not."""

import glob
import gzip
import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from kg.errors import InputError
from kg.write.turtle import HEADER

_ABANDONED_AFTER_SECONDS = 24 * 3600


class Syntax(NamedTuple):
    is_turtle: bool
    is_compressed: bool

    @classmethod
    def of(cls, path: Path) -> "Syntax":
        name = path.name.lower()
        if not name.removesuffix(".gz").endswith((".ttl", ".nt")):
            raise InputError(f"{path}: the output's name must end in .ttl or .nt, or in either with .gz")
        return cls(name.removesuffix(".gz").endswith(".ttl"), name.endswith(".gz"))

    def header(self) -> Iterable[bytes]:
        return self.piece([HEADER.encode()]) if self.is_turtle else []

    def piece(self, blocks: Iterable[bytes]) -> Iterable[bytes]:
        """Blocks of Turtle in this syntax."""
        if not self.is_turtle:
            import pyoxigraph as ox

            triples = ox.parse(b"".join([HEADER.encode(), *blocks]), ox.RdfFormat.TURTLE, lenient=True)
            blocks = [ox.serialize(triples, format=ox.RdfFormat.N_TRIPLES) or b""]
        return [gzip.compress(b"".join(blocks), 3, mtime=0)] if self.is_compressed else blocks


def beside(graph: Path, ending: str) -> Path:
    """`graph.report.json` for `graph.ttl.gz` and "report.json"."""
    stem = Path(graph.stem if graph.suffix.lower() == ".gz" else graph.name).stem
    return graph.with_name(f"{stem}.{ending}")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Written beside the target and renamed, so that a failed or killed run leaves the old file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned_drafts(path)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def append_file(target: BinaryIO, source: BinaryIO) -> None:
    if sys.platform != "linux":
        return shutil.copyfileobj(source, target)
    target.flush()
    while os.sendfile(target.fileno(), source.fileno(), None, 1 << 30):
        pass


def _remove_abandoned_drafts(path: Path) -> None:
    """A killed run cannot tidy up after itself."""
    for draft in path.parent.glob(f".{glob.escape(path.name)}.*.part"):
        if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
            draft.unlink(missing_ok=True)
