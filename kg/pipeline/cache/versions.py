"""Short texts that change whenever a file, or the code, does."""

import hashlib
import os
import stat
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from kg.model.iris import digest
from kg.paths import FileState, PathName, state_of

_MOST_BYTES_HASHED = 32 << 20
_SECOND = 10**9
# Edits within one tick of a disk's clock get the same time. Disks that keep whole seconds may round them to two.
_FINE_TICK, _COARSE_TICK = _SECOND // 50, 2 * _SECOND


def key_of(*facts: object) -> str:
    """A path may hold bytes that are no text, so pass it through `ascii`."""
    return digest(msgspec.msgpack.encode(facts, enc_hook=vars, order="deterministic"))


def versions_of(paths: Sequence[PathName]) -> list[str]:
    """Files are told by their content while that is quick, and else by what the disk notes of each."""
    states = [known_state(path) for path in paths]
    if sum(state.size for state in states if state) <= _MOST_BYTES_HASHED:
        return [content_version(path) for path in paths]
    _wait_for_the_next_tick([state for state in states if state])
    return list(map(str, states))


def content_version(path: PathName) -> str:
    try:
        if not (stat.S_ISREG(mode := os.stat(path).st_mode) or stat.S_ISDIR(mode)):
            return os.urandom(8).hex()  # A pipe can be read only once, so it never counts as unchanged.
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        return type(error).__name__


def known_state(path: PathName) -> FileState | None:
    try:
        return state_of(path)
    except OSError:
        return None


@cache
def code_version() -> str:
    """Of bibkg's code and data, Python, and the installed libraries. A process keeps the code that it has loaded."""
    own = sorted(_files_in(Path(__file__).parents[2]))
    libraries: set[str] = set()
    for folder in sys.path:
        with suppress(OSError):
            libraries.update(name for name in os.listdir(folder) if name.endswith(".dist-info"))
    return key_of(ascii((own, sorted(libraries), sys.version)))


def _files_in(folder: PathName) -> Iterator[tuple[str, int, int]]:
    for entry in os.scandir(folder):
        if entry.is_file():
            yield entry.name, entry.stat().st_size, entry.stat().st_mtime_ns
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _files_in(entry.path)


def _wait_for_the_next_tick(states: list[FileState]) -> None:
    """After this, any edit gives a file another time than it has in these states."""
    now, longest = time.time_ns(), 0
    for moment in (each for state in states for each in (state.modified, state.changed)):
        tick = _FINE_TICK if moment % _SECOND else _COARSE_TICK
        if abs(moment - now) < tick:
            longest = max(longest, moment + tick - now)
    time.sleep(longest / _SECOND)
