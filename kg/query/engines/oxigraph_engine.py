"""Oxigraph: it loads a graph of any size, streams its rows, and can ask other servers.

For queries, these functions run in its process.
"""

from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path

import pyoxigraph
from pyoxigraph import NamedNode, Quad, QueryBoolean, QueryResultsFormat, QuerySolutions, RdfFormat, Store

from kg.query.cache import Cache, fingerprint
from kg.query.engines.scalars import borrowed
from kg.query.links import Statements, side_files, side_statements
from kg.query.terms import Term
from kg.write.parsing import format_of, naming_faults, parse_file, unpacked

NAME, VERSION = "oxigraph", pyoxigraph.__version__
UPDATES_STORES = False

_BATCH = 100_000
_BULK_LOAD_MEMORY = 2500 << 20  # what it needs to load quickly


def open_store(folder: str | Path) -> Store:
    return Store.read_only(str(folder))


def load(graph: Path, folder: Path | None) -> Store | None:
    from kg.query.engines.memory import free_memory

    store = (_load if free_memory() > _BULK_LOAD_MEMORY else _load_in_batches)(Store(folder), graph)
    # Nothing may keep a writable store, so that it is closed before its folder is listed.
    return None if folder else store


def frugal_store(graph: Path) -> Store:
    """The graph's store, in this process. A load takes several times as long as the usual one, in about 100 MB."""
    cache = Cache(
        graph,
        fingerprint(graph),
        f"{NAME}-{VERSION}",
        open=open_store,
        save=lambda folder: _load_in_batches(Store(folder), graph),
        in_memory=lambda: _load(Store(), graph),
    )
    return cache.loaded(nullcontext)


def answer(
    store: Store, sparql: str, form: str, delegated: dict[str, str], most_triples: int | None
) -> bytes | bool | list[bytes]:
    """The TSV of a SELECT, the truth of an ASK, or triples with tabs between their terms."""
    found = store.query(sparql, **borrowed(delegated))
    if isinstance(found, QuerySolutions):
        return found.serialize(format=QueryResultsFormat.TSV) or b""
    if isinstance(found, QueryBoolean):
        return bool(found)
    triples: set[bytes] = set()
    for triple in found:
        triples.add("\t".join(map(str, triple)).encode())
        if len(triples) == most_triples:
            break
    return list(triples)


def links(store: Store, graph: Path) -> list[Quad]:
    return list(side_statements(graph, statements(store)))


def statements(store: Store) -> Statements:
    def matching(subject: NamedNode | None, predicate: NamedNode, value: Term | None) -> list[Term]:
        found = store.quads_for_pattern(subject, predicate, value)
        return [quad.object for quad in islice(found, 1 if value is not None else None)]

    return matching


def _load(store: Store, graph: Path) -> Store:
    format: RdfFormat = format_of(graph)
    with naming_faults(graph, format):
        if graph.suffix.lower() == ".gz":
            with unpacked(graph) as stream:
                store.bulk_load(stream, format, base_iri=graph.as_uri())
        else:
            store.bulk_load(path=graph, format=format, base_iri=graph.as_uri())
    if side_files(graph):
        store.bulk_extend(side_statements(graph, statements(store)))
    return store


def _load_in_batches(store: Store, graph: Path) -> Store:
    # The links are checked against the graph's statements, so they must not share a batch with them.
    for quads in parse_file(graph), side_statements(graph, statements(store)):
        for first in quads:
            store.bulk_extend(chain([first], islice(quads, _BATCH)))
    store.optimize()
    return store
