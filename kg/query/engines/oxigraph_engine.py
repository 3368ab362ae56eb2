"""Oxigraph: it answers anything, and loads a graph of any size."""

from itertools import chain, islice
from pathlib import Path

import pyoxigraph
from pyoxigraph import NamedNode, RdfFormat, Store

from kg.query.cache import Cache
from kg.query.links import Statements, side_files, side_statements
from kg.query.terms import Term
from kg.write.parsing import format_of, naming_faults, parse_file, unpacked

_BATCH = 100_000


def cache(graph: Path, *, frugal: bool = False) -> Cache[Store]:
    """A `frugal` load takes several times as long, in about 100 MB."""
    load = _load_in_batches if frugal else _load
    return Cache(
        graph,
        f"oxigraph-{pyoxigraph.__version__}",
        open=lambda folder: Store.read_only(str(folder)),
        # Nothing keeps the writable store, so it is closed before the folder is listed.
        save=lambda folder: load(Store(folder), graph),
        in_memory=lambda: _load(Store(), graph),
    )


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
