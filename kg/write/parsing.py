"""A graph's file as a stream of statements."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from pyoxigraph import Quad, RdfFormat, parse

from kg.errors import InputError


def parse_file(path: Path, *, rename_blank_nodes: bool = False) -> Iterator[Quad]:
    """Any graph file is parsed as Turtle, since N-Triples is a subset of that."""
    with naming_faults(path, RdfFormat.TURTLE), unpacked(path) as stream:
        yield from parse(
            stream, RdfFormat.TURTLE, base_iri=path.absolute().as_uri(), rename_blank_nodes=rename_blank_nodes
        )


def format_of(path: Path) -> RdfFormat:
    return RdfFormat.N_TRIPLES if path.name.lower().endswith((".nt", ".nt.gz")) else RdfFormat.TURTLE


def unpacked(path: Path) -> IO[bytes]:
    return cast(IO[bytes], gzip.open(path)) if path.suffix.lower() == ".gz" else path.open("rb")


@contextmanager
def naming_faults(path: Path, format: RdfFormat) -> Iterator[None]:
    try:
        yield
    except SyntaxError as error:
        raise InputError(f"{path} is not valid {format.name}. {error.msg}") from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path} is not a whole gzip file: {error}") from error
