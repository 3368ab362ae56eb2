"""One engine with one version of a graph: it loads or opens its store, repairs a query, and has its process answer."""

import json
import os
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from pyoxigraph import Quad

from kg.query.cache import NOTES, Cache, Loading
from kg.query.engines.process import EngineProcess
from kg.query.results import Result, result_of
from kg.query.sparql.datatypes import Datatypes, Kinds, kind_of
from kg.query.sparql.tree import Query
from kg.query.terms import text_of

_PACKING = 8  # how much smaller gzip makes a graph
_MEMORY_PER_BYTE = 4.5  # of Turtle, while sparq loads it
_QUERY_MEMORY = 2 << 30
_LEAST_MEMORY = 500 << 20  # An engine may always try this much, which a system can usually free or swap.


class LoadedEngine:
    """An engine with its graph. Each method may raise ExhaustedError, and the next call then starts a new process."""

    def __init__(self, module: ModuleType, graph: Path, fingerprint: str, loading: Loading) -> None:
        self._module, self._graph, self._fingerprint, self._loading = module, graph, fingerprint, loading
        self._process: EngineProcess | None = None
        self._is_open = False
        self._folder: Path | None = None
        self._kinds: dict[str, list[str]] = {}
        self._lock = threading.RLock()

    def open_existing(self) -> bool:
        """Whether the engine is ready without a load."""
        with self._lock:
            return self._is_ready() or self._cache().existing() is not None

    def open(self, *, damaged: bool = False) -> None:
        with self._lock:
            if damaged or not self._is_ready():
                self._cache().loaded(self._loading, damaged=damaged)

    def graph_fits_in_memory(self) -> bool:
        return self._size_in_memory() < _free_memory()

    def answer(self, query: Query, most_triples: int | None = None) -> Result:
        from kg.query.repairs.context import Context
        from kg.query.repairs.table import repaired
        from kg.query.sparql.printing import query_text

        # Recursive repairs leave cycles behind, which must not keep this engine and its process alive.
        engine = weakref.proxy(self)
        context = Context(query, Datatypes(query, lambda property: engine.kinds_of(property)))
        sparql = query_text(repaired(query, self._module.NAME, context))
        result = result_of(self._ask(self._module.answer, sparql, query.form, context.delegated, most_triples))
        return Result(b"\n" * (len(result) + 1)) if query.form == "SELECT" and not query.head else result

    def links(self) -> list[Quad]:
        return list(self._ask(self._module.links, self._graph))

    def kinds_of(self, property: str) -> Kinds:
        """The kinds of value that a property has in this graph. Finding them out takes a scan, so they are noted."""
        with self._lock:
            self.open()
            if property not in self._kinds:
                sparql = f"SELECT DISTINCT (DATATYPE(?value) AS ?datatype) {{ ?thing <{property}> ?value }}"
                rows = result_of(self._ask(self._module.answer, sparql, "SELECT", {}, None))
                self._kinds[property] = [kind_of(text_of(datatype)) for (datatype,) in rows.terms()]
                self._save_kinds()
            return frozenset(self._kinds[property])

    def _cache(self) -> "Cache[LoadedEngine]":
        """Kept here it would make a cycle, and the process would outlive the graph until Python collects that."""
        name = f"{self._module.NAME}-{self._module.VERSION}"
        updates = self._module.UPDATES_STORES
        return Cache(self._graph, self._fingerprint, name, self._open, self._load, self._load, updates)

    def _ask(self, function: Callable[..., Any], *arguments: object) -> Any:
        with self._lock:
            self.open()
            assert self._process
            return self._process.call(function, *arguments, opens=False, allowance=self._memory_for_a_query)

    def _memory_for_a_query(self) -> int:
        """Half of what is free stays with the caller. Past the other bound, a query is more likely a mistake."""
        return min(max(_free_memory() // 2, _LEAST_MEMORY), max(_QUERY_MEMORY, self._size_in_memory()))

    def _size_in_memory(self) -> int:
        size = os.path.getsize(self._graph) if os.path.exists(self._graph) else 0
        return int(size * _MEMORY_PER_BYTE * (_PACKING if self._graph.suffix.lower() == ".gz" else 1))

    def _is_ready(self) -> bool:
        return self._is_open and self._process is not None and self._process.is_usable

    def _open(self, folder: Path) -> "LoadedEngine":
        self._hold(self._module.open_store, str(folder))
        self._is_open, self._folder = True, folder
        with suppress(OSError, ValueError):
            self._kinds |= json.loads((folder / f"{NOTES}.json").read_bytes())
        return self

    def _load(self, folder: Path | None = None) -> "LoadedEngine":
        self._hold(self._module.load, self._graph, folder)
        if folder and self._process:
            # The store is opened anew once its folder is in place. Until then it must be closed, and its memory free.
            self._process.close()
        self._is_open, self._folder = not folder, None
        return self

    def _hold(self, opener: Callable[..., Any], *arguments: object) -> None:
        self._is_open = False
        if not (self._process and self._process.is_usable):
            self._process = EngineProcess()
        self._process.call(opener, *arguments, opens=True, allowance=lambda: max(_free_memory(), _LEAST_MEMORY))

    def _save_kinds(self) -> None:
        if self._folder:
            with suppress(OSError):
                (draft := self._folder / f"{NOTES}-{os.getpid()}").write_text(json.dumps(self._kinds))
                draft.replace(self._folder / f"{NOTES}.json")


def _free_memory() -> int:
    # Only a load or a slow query needs to know, and psutil is slow to import.
    from kg.query.engines.memory import free_memory

    return free_memory()
