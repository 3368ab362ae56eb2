"""Workbooks (.xls, .xlsx and .ods) as CSV, so that they are read like any other table.

calamine sets memory aside for every cell up to a sheet's farthest one, and ends the process if it cannot. A file of a
few kilobytes can ask for gigabytes in that way. So it runs in a process of its own, whose memory is watched.
"""

import pickle
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import psutil

from kg.read.files.archives import Stream
from kg.read.files.other_files import UnknownFormat

TOO_LARGE = (
    "this takes far more memory than a workbook of its size should; delete any stray cell far from the table"
    " (Ctrl+End goes to it), or save the table as CSV"
)
_NO_WORKBOOK = "this is an office file, but no workbook or a damaged one"

# The memory that reading may take is this base and a multiple of the size. Real exports take ten times their size.
_BASE_BYTES, _TIMES_ITS_SIZE = 256 << 20, 50
_MAX_TOO_LARGE = 3  # sheets, after which the whole workbook is refused
_SECONDS_BETWEEN_LOOKS = 0.01
_PROGRAM = Path(__file__).with_name("workbook_process.py")


def sheets(file: Stream) -> tuple[dict[str, bytes], list[str]]:
    """The sheets that hold anything, by name, and the names of those that are too large to be read."""
    tables: dict[str, bytes] = {}
    too_large: list[str] = []
    with TemporaryFile() as workbook:
        shutil.copyfileobj(file, workbook)
        memory_limit = _BASE_BYTES + _TIMES_ITS_SIZE * workbook.tell()
        # A sheet that ends the process costs no other, because a new process goes on after it.
        while True:
            begun = None
            for event, value in _events(workbook, len(tables) + len(too_large), memory_limit):
                match event:
                    case "sheet":
                        begun = value.decode()
                    case "table":
                        tables[begun or ""], begun = value, None
                    case "end":
                        return {name: table for name, table in tables.items() if table}, too_large
                    case "password":
                        raise UnknownFormat("unreadable", "the workbook needs a password; save it without one")
                    case _:
                        raise UnknownFormat("unknown-format", _NO_WORKBOOK)
            if begun is None or len(too_large) == _MAX_TOO_LARGE:
                raise UnknownFormat("too-large", TOO_LARGE)
            too_large.append(begun)


def _events(workbook: IO[bytes], first_sheet: int, memory_limit: int) -> Iterator[tuple[str, bytes]]:
    """What the process reported before it ended, or was ended."""
    workbook.seek(0)
    with TemporaryFile() as output:
        command = [sys.executable, "-P", str(_PROGRAM), str(first_sheet)]
        with subprocess.Popen(command, stdin=workbook, stdout=output, stderr=subprocess.DEVNULL) as process:
            try:
                _wait_within(process, memory_limit)
            finally:
                process.kill()
        output.seek(0)
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                yield pickle.load(output)


def _wait_within(process: "subprocess.Popen[bytes]", memory_limit: int) -> None:
    with suppress(psutil.NoSuchProcess):
        watched = psutil.Process(process.pid)
        while process.poll() is None and watched.memory_info().rss <= memory_limit:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_BETWEEN_LOOKS)
