"""Where a build's cache lies, who may read it, and when it is removed.

It holds the user's records as they were read, with those that a correction omits. So it never lies beside the graph,
whose folder may be published. It also holds pickles, so only a folder that nobody else can enter is used.
"""

import os
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from kg.paths import user_cache
from kg.pipeline.cache.versions import key_of, known_state
from kg.pipeline.workdir import kept_folder

MOST_BYTES = 5 << 30  # of all graphs' caches together
_MOST_GRAPHS = 32
_MOST_IDLE_SECONDS = 30 * 24 * 3600

_TAG = "CACHEDIR.TAG"  # Backup programs leave out a folder that has this file.
_TAG_TEXT = "Signature: 8a477f597d28d172789f06886806bc55\n# bibkg's cache of a build. It may be deleted at any time.\n"
_USAGE = "usage"


class _Usage(msgspec.Struct):
    """What a cache notes for other builds, which decide whether it stays."""

    size: int
    graph: bytes = b""  # its path, once it has been built


class CacheFolder:
    def __init__(self, path: Path, is_limited: bool) -> None:
        """Raises OSError if the folder cannot be made, or is not the user's alone."""
        self.path, self.entries, self.is_limited = path, path / "entries", is_limited
        path.mkdir(0o700, parents=True, exist_ok=True)
        state = path.lstat()
        if sys.platform != "win32" and (state.st_uid != os.geteuid() or stat.S_IMODE(state.st_mode) & 0o077):
            raise PermissionError(f"others may have written to {path}")
        self.entries.mkdir(exist_ok=True)
        if not (path / _TAG).exists():
            (path / ".gitignore").write_text("*\n")
            (path / _TAG).write_text(_TAG_TEXT)
        # No archive can bring this state along, so nothing is found in a cache that came from somebody else.
        self.identity = known_state(path / _TAG)


@contextmanager
def cache_folder(graph: Path, work_dir: Path | None) -> Iterator[CacheFolder | None]:
    """The one in `work_dir`, or else this graph's in the user's cache. None if neither can be used."""
    if work_dir and (folder := _usable(kept_folder(work_dir), is_limited=False)):
        yield folder
        return
    path = _in_user_cache(graph := graph.absolute())
    if _has_lost_its_graph(_usage(path)):
        shutil.rmtree(path, ignore_errors=True)
    folder = _usable(path, is_limited=True)
    try:
        yield folder
    finally:
        if folder:
            with suppress(OSError):
                _note_usage(folder, graph)
                _evict(path.parent)


def remove_cache(graph: Path) -> None:
    """For a build without a cache. Its user may never run one with a cache again, so the limits are applied too."""
    shutil.rmtree(path := _in_user_cache(graph), ignore_errors=True)
    with suppress(OSError):
        _evict(path.parent)


def _in_user_cache(graph: Path) -> Path:
    return user_cache() / "builds" / key_of(ascii(os.path.abspath(graph)))


def _usable(path: Path, is_limited: bool) -> CacheFolder | None:
    with suppress(OSError):
        # For a user without a home, the path still begins with "~".
        return CacheFolder(path, is_limited) if path.is_absolute() else None
    return None


def _note_usage(folder: CacheFolder, graph: Path) -> None:
    if (size := _size(folder.path)) > MOST_BYTES:
        shutil.rmtree(folder.entries)
        size = _size(folder.path)
    usage = _Usage(size, os.fsencode(graph) if graph.exists() else b"")
    (folder.path / _USAGE).write_bytes(msgspec.msgpack.encode(usage))
    os.utime(folder.path)


def _evict(parent: Path) -> None:
    """The caches that were used last stay, as far as the limits allow."""
    last_used = {path: path.stat().st_mtime for path in parent.iterdir()}
    count = size = 0
    for path in sorted(last_used, key=last_used.__getitem__, reverse=True):
        usage = _usage(path)
        is_wanted = time.time() - last_used[path] < _MOST_IDLE_SECONDS and not _has_lost_its_graph(usage)
        if is_wanted and count < _MOST_GRAPHS and size + usage.size <= MOST_BYTES:
            count, size = count + 1, size + usage.size
        else:
            shutil.rmtree(path, ignore_errors=True)


def _has_lost_its_graph(usage: _Usage) -> bool:
    return bool(usage.graph) and not os.path.exists(usage.graph)


def _usage(path: Path) -> _Usage:
    try:
        return msgspec.msgpack.decode((path / _USAGE).read_bytes(), type=_Usage)
    except (OSError, ValueError, msgspec.DecodeError):
        return _Usage(_size(path))  # Its first build is running, or was killed.


def _size(path: Path) -> int:
    size = 0
    for folder, _, names in os.walk(path):
        with suppress(OSError):
            size += sum(os.path.getsize(os.path.join(folder, name)) for name in names)
    return size
