"""A graph's file as a stream of statements."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

from pyoxigraph import Quad, RdfFormat, parse

from kg.errors import InputError


def parse_file(path: Path) -> Iterator[Quad]:
    """N-Triples is Turtle too."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            yield from parse(cast(IO[bytes], stream), RdfFormat.TURTLE, base_iri=path.absolute().as_uri())
    except SyntaxError as error:
        raise InputError(f"{path} is not valid Turtle. {error.msg}") from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path} is not a whole gzip file: {error}") from error
