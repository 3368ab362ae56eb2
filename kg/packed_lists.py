"""Reads the lists that ship with the package as gzipped text, with tabs between the cells of a line."""

from bisect import bisect_left
from pathlib import Path

from isal import isal_zlib

_GZIP = 31  # This number of window bits tells zlib to expect gzip's header.


def unpacked(path: Path) -> bytes:
    return isal_zlib.decompress(path.read_bytes(), wbits=_GZIP)


def cells_of_line(sorted_lines: list[bytes], key: str) -> list[str]:
    """All cells of the line whose first cell is `key`, or none if there is no such line."""
    start = f"{key}\t".encode()
    line = sorted_lines[min(bisect_left(sorted_lines, start), len(sorted_lines) - 1)]
    return line.decode().split("\t") if line.startswith(start) else []
