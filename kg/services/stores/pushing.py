"""Puts a graph and its Wikidata links into a store's named graph, and counts what arrived."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from uuid import uuid4

from pyoxigraph import Store

from kg.errors import InputError, ServiceError
from kg.model.namespaces import PREFIXES
from kg.paths import PathName
from kg.progress import Progress, no_progress
from kg.project.finding import graph_path
from kg.query.engines import oxigraph_engine
from kg.query.graph import LocalGraph
from kg.query.links import side_statements
from kg.query.results import collect
from kg.services.remote.http import checked_graph
from kg.services.remote.retry import Notify, Transient
from kg.services.stores.parts import parts
from kg.services.stores.protocol import GraphStore

DEFAULT_TIMEOUT = 600


@dataclass(frozen=True)
class PushReport:
    graph: str
    endpoint: str
    """Where the graph can be queried."""
    sent: int
    """The distinct triples of the file and its links."""
    kept: int
    """The triples that were there before and were added to."""
    found: int
    """The triples that the store counts afterwards."""

    @property
    def is_complete(self) -> bool:
        return max(self.sent, self.kept) <= self.found <= self.sent + self.kept


def push(
    url: str,
    path: PathName | None = None,
    *,
    graph: str | None = None,
    add: bool = False,
    replace: bool = False,
    endpoint: str | None = None,
    update_endpoint: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    progress: Progress = no_progress,
    notify: Notify = lambda message: None,
) -> PushReport:
    """Send the graph at `path` to the Graph Store Protocol address `url`."""
    if add and replace:
        raise InputError("Give either --add or --replace, not both.")
    source = LocalGraph(path := graph_path(path))
    store = GraphStore(url, endpoint, update_endpoint, timeout, notify)
    with store.client:
        # Indexing finds a syntax error before anything is sent, and counts a repeated triple once, as stores do.
        progress("Indexing", 0, 1)
        index = oxigraph_engine.frugal_store(source.path)
        progress("Indexing", 1, 1)
        if not (total := len(index)):
            raise InputError(f"{path} holds no triples.")
        graph = _dataset_iri(index) if graph is None else checked_graph(graph)

        def send(target: str) -> None:
            done = 0
            for part in parts(chain(source.triples(), side_statements(source.path, oxigraph_engine.statements(index)))):
                store.add(target, part.lines, can_split=not part.has_blank_nodes)
                done += len(part.lines)
                progress("Sending", min(done, total), total)

        held = store.count(graph)
        if not held:
            with _dropped_on_failure(store, graph, notify):
                send(graph)
        elif replace:
            _replace(store, graph, send, total, notify)
        elif add:
            send(graph)
        else:
            raise InputError(f"<{graph}> already holds {held:,} triples. Give --add, --replace or another --graph.")
        return PushReport(graph, store.endpoint.url, total, held if add else 0, store.count(graph))


def _dataset_iri(index: Store) -> str:
    query = "SELECT ?dataset { ?dataset a void:Dataset FILTER isIRI(?dataset) } LIMIT 2"
    rows = list(collect(index.query(query, prefixes=PREFIXES)))
    if len(rows) != 1:
        raise InputError("The file does not describe one void:Dataset, so name the graph with --graph.")
    return str(rows[0]["dataset"])


def _replace(store: GraphStore, graph: str, send: Callable[[str], None], total: int, notify: Notify) -> None:
    staging = f"urn:bibkg:staging:{uuid4()}"
    # A store that takes no updates says so now, and not after the upload.
    store.drop(staging)
    with _dropped_on_failure(store, staging, notify):
        send(staging)
        if (found := store.count(staging)) != total:
            raise ServiceError(f"The store kept {found:,} of {total:,} triples, so <{graph}> was not replaced.")
    try:
        store.move(staging, graph)
    except ServiceError as error:
        if isinstance(error, Transient) and not store.count(staging) and store.count(graph) == total:
            return
        # The store may still be moving it, so the staging graph has to stay.
        advice = " Raise TransactionAfterImageLimit in virtuoso.ini." if "SR325" in str(error) else ""
        raise ServiceError(
            f"{error} The new triples are in <{staging}>, not yet moved to <{graph}>.{advice}"
        ) from error


@contextmanager
def _dropped_on_failure(store: GraphStore, graph: str, notify: Notify) -> Iterator[None]:
    try:
        yield
    except BaseException:
        try:
            store.drop(graph, retry=False)
        except ServiceError:
            notify(f"Could not remove <{graph}>, which may hold a part of the upload.")
        raise
