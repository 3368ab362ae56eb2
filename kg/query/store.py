"""The Oxigraph store that caches a graph's files. The files are the truth: the cache may be deleted at any time."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

import pyoxigraph
from pyoxigraph import RdfFormat, Store

from kg.errors import InputError
from kg.query.links import side_files, side_statements
from kg.write.parsing import naming_faults, parse_file, unpacked

_LOCK = "lock"
_INVENTORY = "inventory"
_BATCH = 100_000
_Load = Callable[[Store, Path], Store]


def fingerprint(graph: Path) -> str:
    """A name that changes whenever the graph or its links do, found without reading them."""
    files = [graph, *side_files(graph)]
    try:
        states = [(s.st_size, s.st_mtime_ns, s.st_ctime_ns, s.st_ino) for s in map(os.stat, files)]
    except OSError as error:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from error
    return _folder_name((pyoxigraph.__version__, states))


def open_store(graph: Path, on_load: Callable[[], None], *, damaged: bool = False, frugal: bool = False) -> Store:
    """A read-only store of the graph and its links, loaded now if no sound one exists.

    A `frugal` load takes several times as long, in about 100 MB.
    """
    for cache in _cache_folders(graph):
        with suppress(OSError):
            return _open_cache(cache, graph, on_load, damaged, _load_in_batches if frugal else _load)
    on_load()
    return _load(Store(), graph)


def _cache_folders(graph: Path) -> Iterator[Path]:
    yield graph.with_name(f"{graph.name}.store")
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))
    yield user_cache / "bibkg" / _folder_name(graph)


def _open_cache(cache: Path, graph: Path, on_load: Callable[[], None], damaged: bool, load: _Load) -> Store:
    if not damaged and (store := _open_if_sound(cache / fingerprint(graph))) is not None:
        return store
    cache.mkdir(parents=True, exist_ok=True)
    from filelock import FileLock

    # One loader at a time. The system frees the lock when its holder dies.
    with FileLock(cache / _LOCK):
        # The process that held the lock may have loaded these same files.
        folder = cache / fingerprint(graph)
        if not damaged and (store := _open_if_sound(folder)) is not None:
            return store
        on_load()
        (cache / ".gitignore").write_text("*\n")
        for outdated in cache.glob("store-*"):
            shutil.rmtree(outdated, ignore_errors=True)
        draft = cache / f"store-draft-{os.getpid()}"
        try:
            # Nothing keeps the writable store, so it is closed before the folder is listed.
            load(Store(draft), graph)
            (draft / _INVENTORY).write_text(_inventory(draft))
            draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        return Store.read_only(str(folder))


def _open_if_sound(folder: Path) -> Store | None:
    # RocksDB opens some damaged folders without complaint, as if they held fewer triples.
    with suppress(OSError, RuntimeError, UnicodeError):
        if (folder / _INVENTORY).read_text() == _inventory(folder):
            return Store.read_only(str(folder))
    return None


def _inventory(folder: Path) -> str:
    states = {path.name: path.stat() for path in sorted(folder.iterdir()) if path.name != _INVENTORY}
    return "".join(f"{name} {state.st_size} {state.st_mtime_ns}\n" for name, state in states.items())


def _load(store: Store, graph: Path) -> Store:
    name = graph.name.lower()
    format = RdfFormat.N_TRIPLES if name.endswith((".nt", ".nt.gz")) else RdfFormat.TURTLE
    with naming_faults(graph, format):
        if name.endswith(".gz"):
            with unpacked(graph) as stream:
                store.bulk_load(stream, format, base_iri=graph.as_uri())
        else:
            store.bulk_load(path=graph, format=format, base_iri=graph.as_uri())
    if side_files(graph):
        store.bulk_extend(side_statements(graph, store))
    return store


def _load_in_batches(store: Store, graph: Path) -> Store:
    # The links are checked against the graph's statements, so they must not share a batch with them.
    for quads in parse_file(graph), side_statements(graph, store):
        for first in quads:
            store.bulk_extend(chain([first], islice(quads, _BATCH)))
    store.optimize()
    return store


def _folder_name(value: object) -> str:
    return "store-" + hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
