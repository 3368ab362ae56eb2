"""Makes sparq's store of a graph. After a small change to a large graph, it updates the store that is there.

The indexes hold the graph's file as it was last loaded, and a copy of that file lies with them. What has changed since
is in sparq's log, and so are the statements from beside the graph, unless they are too many.
"""

import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from pyoxigraph import Quad

from kg.model.namespaces import PREFIXES
from kg.paths import state_of
from kg.query.cache import NOTES
from kg.query.engines.sparq_loading import loaded, statements
from kg.query.engines.sparq_log import log_changes, opened_with_log, start_log
from kg.query.engines.turtle_changes import changes_between
from kg.query.links import side_statements
from kg.write.ownership import OWN_GRAPH, bears

_LOADED_COPY = "loaded.ttl"
_LEAST_UPDATED_BYTES = 8 << 20  # A smaller graph is loaded in a fifth of a second.
_STORE_BYTES_PER_BYTE = 4  # of Turtle, at most, with the copy
_STATED_SIZE = f"SELECT ?triples {{ ?dataset <{PREFIXES['void']}triples> ?triples }}"


def save_store(graph: Path, folder: Path) -> None:
    """`folder` is new, or else holds the store of an earlier version of the graph."""
    if _update(graph, folder):
        return
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    start_log(folder)
    has_only_the_graph = True

    def set_aside(beside: list[Quad]) -> bool:
        nonlocal has_only_the_graph
        has_only_the_graph = log_changes(folder, (), beside)
        return has_only_the_graph

    with _copying(graph, folder / _LOADED_COPY):
        store = loaded(graph, folder.parent, set_aside)
    if not has_only_the_graph:
        (folder / _LOADED_COPY).unlink(missing_ok=True)
    store.save(str(folder))


def _update(graph: Path, folder: Path) -> bool:
    if not (folder / _LOADED_COPY).exists() or not _can_be_updated(graph):
        return False
    start_log(folder)
    if not (changes := changes_between(folder / _LOADED_COPY, graph)) or not log_changes(folder, *changes):
        return False
    store = opened_with_log(str(folder))
    # The changes can err only by deleting too much, so the right number of triples shows that all are right.
    if [row["triples"].value for row in store.query(_STATED_SIZE).rows] != [str(len(store))]:
        return False
    for notes in folder.glob(f"{NOTES}*"):
        notes.unlink()
    return log_changes(folder, (), side_statements(graph, statements(store)))


def _can_be_updated(graph: Path) -> bool:
    return graph.suffix.lower() == ".ttl" and graph.stat().st_size >= _LEAST_UPDATED_BYTES and bears(graph, OWN_GRAPH)


@contextmanager
def _copying(graph: Path, copy: Path) -> Iterator[None]:
    """Copies the graph while the block loads it. sparq uses only one core at first, so that takes no time."""
    found = state_of(graph)
    if not _can_be_updated(graph) or shutil.disk_usage(copy.parent).free < _STORE_BYTES_PER_BYTE * graph.stat().st_size:
        yield
        return
    with ThreadPoolExecutor(1) as threads:
        copied = threads.submit(shutil.copy, graph, copy)
        yield
    if copied.exception() or state_of(graph) != found:
        copy.unlink(missing_ok=True)
