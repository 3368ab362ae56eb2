"""sparq: many times as fast as Oxigraph, but it holds in memory the graph that it loads and the rows that it joins.

These functions run in its process. Every query waits for this module's imports, so loading has a module of its own.
"""

from typing import TYPE_CHECKING, Any

import sparq
from pyoxigraph import BlankNode, Literal, NamedNode, QueryResultsFormat, parse_query_results

from kg.query.engines.sparq_log import opened_with_log

if TYPE_CHECKING:
    from pathlib import Path

    from pyoxigraph import Quad

NAME, VERSION = "sparq", sparq.__version__
UPDATES_STORES = True


def open_store(folder: str) -> sparq.Graph:
    return opened_with_log(folder)


def load(graph: "Path", folder: "Path | None") -> sparq.Graph | None:
    """Into the folder, from which the store is then opened, or else into memory."""
    from kg.query.engines.sparq_loading import loaded
    from kg.query.engines.sparq_saving import save_store

    if not folder:
        return loaded(graph, None)
    save_store(graph, folder)
    return None


def answer(store: sparq.Graph, sparql: str, form: str, *_: object) -> bytes | bool | list[bytes]:
    """The TSV of a SELECT, the truth of an ASK, or triples with tabs between their terms."""
    if form == "ASK":
        return bool(store.ask(sparql))
    if form == "SELECT":
        solutions: Any = parse_query_results(store.query_json(sparql), QueryResultsFormat.JSON)
        return bytes(solutions.serialize(format=QueryResultsFormat.TSV))
    triples = (store.construct if form == "CONSTRUCT" else store.describe)(sparql)
    return ["\t".join(str(term_of(each)) for each in triple).encode() for triple in triples]


def links(store: sparq.Graph, graph: "Path") -> "list[Quad]":
    from kg.query.engines.sparq_loading import statements
    from kg.query.links import side_statements

    return list(side_statements(graph, statements(store)))


def term_of(term: sparq.Term) -> NamedNode | BlankNode | Literal:
    if term.kind != "literal":
        return NamedNode(term.value) if term.kind == "uri" else BlankNode(term.value)
    if term.language:
        return Literal(term.value, language=term.language)
    return Literal(term.value, datatype=NamedNode(term.datatype))
