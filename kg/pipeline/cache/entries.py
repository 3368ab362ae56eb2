"""One task's result in the cache, with whatever files the task wrote.

An entry is a folder. Its files are hard links to those of the build where the disk allows, so that keeping them costs
next to nothing, and so that deleting the cache takes nothing from a build that is running.
"""

import os
import pickle
import shutil
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from isal.isal_zlib import crc32

from kg.write.crc import crc_of

Kept = TypeVar("Kept")

_MARK = ".mark"  # holds the result, and vouches for the files
_CHECKSUM_BYTES = 4
_LEAST_FREE_BYTES = 1 << 30  # A cache must not take the last of a disk.


class _Mark(msgspec.Struct):
    pickled: bytes
    checksums: dict[str, int]  # by the name of each file


def recall(
    entries: str, name: str, folder: Path, make: Callable[[], Kept], is_lasting: Callable[[Kept], bool] = lambda _: True
) -> Kept:
    """What `make` returns, with the files that it writes into the new `folder`. It runs only if no sound entry exists.

    `entries` is the cache's folder for them, or empty for a build without a cache.
    """
    if entries:
        with suppress(OSError, ValueError, msgspec.DecodeError):
            restored: Kept = pickle.loads(_restore(Path(entries, name), _emptied(folder)))
            return restored
    _emptied(folder)
    made = make()
    if entries and is_lasting(made):
        with suppress(OSError):
            _keep(Path(entries, name), folder, pickle.dumps(made))
    return made


def entry_names(entries: str) -> list[str]:
    with suppress(OSError):
        return os.listdir(entries) if entries else []
    return []


def keep_only(entries: str, wanted: Collection[str]) -> None:
    """An entry is wanted by its whole name, or by the part of it before the first dot."""
    for name in entry_names(entries):
        if name not in wanted and name.partition(".")[0] not in wanted:
            shutil.rmtree(Path(entries, name), ignore_errors=True)


def _restore(entry: Path, folder: Path) -> bytes:
    """The files are checked after they were fetched, so another build may replace the entry at any moment."""
    saved = (entry / _MARK).read_bytes()
    if saved != _sealed(entry, saved[_CHECKSUM_BYTES:]):
        raise ValueError("the mark is damaged")
    mark = msgspec.msgpack.decode(saved[_CHECKSUM_BYTES:], type=_Mark)
    for name, checksum in mark.checksums.items():
        _link_or_copy(entry / name, folder / name)
        if crc_of(folder / name) != checksum:
            raise ValueError("a file is damaged")
    return mark.pickled


def _keep(entry: Path, folder: Path, pickled: bytes) -> None:
    if shutil.disk_usage(entry.parent).free < _LEAST_FREE_BYTES:
        return
    _emptied(entry)
    checksums = {path.name: crc_of(path) for path in folder.iterdir()}
    for name in checksums:
        _link_or_copy(folder / name, entry / name)
    (entry / _MARK).write_bytes(_sealed(entry, msgspec.msgpack.encode(_Mark(pickled, checksums))))


def _sealed(entry: Path, mark: bytes) -> bytes:
    """The checksum covers the entry's name too, so that one entry cannot pass for another."""
    return crc32(mark, crc32(entry.name.encode())).to_bytes(_CHECKSUM_BYTES) + mark


def _emptied(folder: Path) -> Path:
    """A folder that is empty already is left alone, since removing one may wait for the disk."""
    if folder.is_symlink() or not folder.is_dir() or any(folder.iterdir()):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()  # It fails for whatever could not be removed, so nothing is written through a link.
    return folder


def _link_or_copy(source: Path, target: Path) -> None:
    try:
        os.link(source, target)
    except OSError:
        # A target that exists already may be another build's file, which must not be written to.
        target.touch(exist_ok=False)
        shutil.copyfile(source, target)
