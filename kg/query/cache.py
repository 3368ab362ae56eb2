"""The folders in which engines keep a graph. The files are the truth: a cache may be deleted at any time."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from kg.errors import InputError
from kg.paths import state_of, user_cache
from kg.query.links import side_files
from kg.write.file_set import recover

Store = TypeVar("Store")
Loading = Callable[[], AbstractContextManager[object]]
"""Entered for as long as a load takes."""

NOTES = "notes"
"""Files whose names begin so may be added to a store's folder."""

_LOCK = "lock"
_INVENTORY = "inventory"


def fingerprint(graph: Path) -> str:
    """A name that changes whenever the graph or its links do, found without reading them."""
    recover(graph)  # A build may have been killed since the graph was opened.
    files = [graph, *side_files(graph)]
    try:
        return _digest(list(map(state_of, files)))
    except OSError as error:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from error


def remove_stores(graph: Path) -> None:
    """Leaves nothing of the graph's earlier versions in any cache. It waits for a load that is running."""
    from filelock import FileLock

    for parent in filter(os.path.isdir, _parents(graph.absolute())):
        with suppress(OSError), FileLock(parent / _LOCK):
            for folder in list(parent.glob("store-*")):
                _remove(folder)


@dataclass(frozen=True)
class Cache(Generic[Store]):
    """One engine's copy of a graph."""

    graph: Path
    fingerprint: str  # of the files, taken before anything was read from them
    engine: str  # with its version
    open: Callable[[Path], Store]
    save: Callable[[Path], object]  # loads the graph into this new folder
    in_memory: Callable[[], Store]  # for when no folder can be written
    updates: bool = False  # whether `save` may be given the store of an earlier version of the graph instead

    def existing(self) -> Store | None:
        found = (self._open_if_sound(self._folder_in(parent)) for parent in _parents(self.graph))
        return next((store for store in found if store is not None), None)

    def loaded(self, loading: Loading, *, damaged: bool = False) -> Store:
        """The store, loaded now if no sound one exists."""
        if not damaged and (store := self.existing()) is not None:
            return store
        for parent in _parents(self.graph):
            with suppress(OSError):
                return self._load_into(parent, loading, damaged)
        with loading():
            return self.in_memory()

    def _folder_in(self, parent: Path) -> Path:
        return parent / f"store-{self.engine}-{self.fingerprint}"

    def _load_into(self, parent: Path, loading: Loading, damaged: bool) -> Store:
        parent.mkdir(parents=True, exist_ok=True)
        from filelock import FileLock

        # One loader at a time. The system frees the lock when its holder dies.
        with FileLock(parent / _LOCK):
            # The process that held the lock may have loaded these same files.
            folder = self._folder_in(parent)
            if not damaged and (store := self._open_if_sound(folder)) is not None:
                return store
            (parent / ".gitignore").write_text("*\n")
            draft = parent / f"store-draft-{os.urandom(4).hex()}"
            if self.updates and not damaged:
                self._take_earlier_store(parent, draft)
            for each in set(parent.glob("store-*")) - {draft}:
                # Only the other engine's copy of these same files stays.
                is_own = each.name.startswith(f"store-{self.engine.partition('-')[0]}-")
                if is_own or not each.name.endswith(self.fingerprint):
                    _remove(each)
            try:
                with loading():
                    self.save(draft)
                (draft / _INVENTORY).write_text(_inventory(draft))
                draft.rename(folder)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
            return self.open(folder)

    def _take_earlier_store(self, parent: Path, draft: Path) -> None:
        with suppress(OSError):
            if earlier := next(filter(_is_sound, parent.glob(f"store-{self.engine}-*")), None):
                earlier.rename(draft)

    def _open_if_sound(self, folder: Path) -> Store | None:
        with suppress(OSError, RuntimeError, ValueError):
            if _is_sound(folder):
                return self.open(folder)
        return None


def _parents(graph: Path) -> Iterator[Path]:
    yield graph.with_name(f"{graph.name}.store")
    yield user_cache() / f"store-{_digest(graph)}"


def _remove(folder: Path) -> None:
    """It is renamed first, so that no process opens it with some of its files gone."""
    with suppress(OSError):
        folder = folder.rename(folder.with_name(f"store-gone-{os.urandom(4).hex()}"))
    shutil.rmtree(folder, ignore_errors=True)


def _is_sound(folder: Path) -> bool:
    # Both engines open some damaged folders without complaint, as if they held other triples.
    with suppress(OSError, ValueError):
        return (folder / _INVENTORY).read_text() == _inventory(folder)
    return False


def _inventory(folder: Path) -> str:
    # sparq makes this log when it opens a folder.
    own = _INVENTORY, NOTES, "txn.log"
    states = {path.name: path.stat() for path in sorted(folder.iterdir()) if not path.name.startswith(own)}
    return "".join(f"{name} {state.st_size} {state.st_ctime_ns}\n" for name, state in states.items())


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
