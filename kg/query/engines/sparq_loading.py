"""Loads a graph into sparq, with the statements that lie beside it."""

import shutil
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path

from pyoxigraph import NamedNode, Quad, RdfFormat, serialize
from sparq import Graph

from kg.query.engines.sparq_engine import term_of
from kg.query.links import Statements, links_file, side_statements
from kg.query.terms import Term
from kg.write.parsing import format_of, naming_faults, parse_file, unpacked


def loaded(graph: Path, scratch: Path | None, set_aside: Callable[[list[Quad]], bool] = lambda beside: False) -> Graph:
    """`scratch` is the folder for temporary files. `set_aside` may take the statements beside the graph instead."""
    # Only the Wikidata links are checked against the graph's own statements.
    alone = _load_with(graph, (), scratch) if links_file(graph).is_file() else Graph.load("")
    beside = list(side_statements(graph, statements(alone)))
    if not beside or set_aside(beside):
        return alone if len(alone) else _load_with(graph, (), scratch)
    del alone
    # Adding statements to a loaded graph takes twice as long as loading it again with them.
    return _load_with(graph, beside, scratch)


def statements(store: Graph) -> Statements:
    def matching(subject: NamedNode | None, predicate: NamedNode, value: Term | None) -> list[Term]:
        if value is not None:
            return [value] * store.ask(f"ASK {{ {subject or '[]'} {predicate} {value} }}")
        rows = store.query(f"SELECT * {{ {subject or '[]'} {predicate} ?value }}").rows
        return [term_of(row["value"]) for row in rows]

    return matching


def _load_with(graph: Path, more: Iterable[Quad], scratch: Path | None) -> Graph:
    with suppress(ValueError):
        return _load_text(graph, more, scratch)
    # sparq resolves no relative IRI. Oxigraph's parser does, and it names the line of a real mistake.
    with _scratch_folder(scratch) as folder:
        serialize(chain(parse_file(graph), more), Path(folder, "all"), RdfFormat.N_TRIPLES)
        return Graph.load(Path(folder, "all"), "ntriples")


def _load_text(graph: Path, more: Iterable[Quad], scratch: Path | None) -> Graph:
    format = "ntriples" if format_of(graph) == RdfFormat.N_TRIPLES else "turtle"
    if not more and graph.suffix.lower() != ".gz":
        return Graph.load(graph, format)
    with _scratch_folder(scratch) as folder:
        with naming_faults(graph, format_of(graph)), unpacked(graph) as text, Path(folder, "all").open("wb") as joined:
            shutil.copyfileobj(text, joined, 1 << 20)
            joined.write(b"\n" + (serialize(more, format=RdfFormat.N_TRIPLES) or b""))
        return Graph.load(Path(folder, "all"), format)


def _scratch_folder(parent: Path | None) -> "tempfile.TemporaryDirectory[str]":
    # The folder's name marks it as part of the cache, so the next load removes it if this one is killed.
    return tempfile.TemporaryDirectory(prefix="store-text-", dir=parent)
