"""Tells the files that bibkg wrote from those that it must not replace or delete."""

import gzip
import re
import zlib
from pathlib import Path

from kg.errors import InputError
from kg.model.namespaces import PREFIXES

_HEAD_BYTES = 16_384
OWN_GRAPH = rb"conformsTo>? <" + re.escape(PREFIXES["kg"].removesuffix("#").encode()) + rb">"


def head(path: Path) -> bytes:
    """The start of the file, or nothing if it cannot be read."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            return file.read(_HEAD_BYTES)
    except (OSError, EOFError, zlib.error):
        return b""


def bears(path: Path, mark: bytes) -> bool:
    """Whether the start of the file matches this pattern."""
    return bool(re.search(mark, head(path)))


def refuse_foreign(path: Path, mark: bytes, marked: Path | None = None) -> None:
    """Raises if `path` holds something, and the mark is not in it (or in `marked`, which vouches for it)."""
    if path.is_file() and path.stat().st_size and not bears(marked or path, mark):
        raise InputError(f"{path} was not written by bibkg. Name another output, or replace it with --force.")
