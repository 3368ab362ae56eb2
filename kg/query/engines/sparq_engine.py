"""sparq: it loads and answers many times as fast as Oxigraph, but needs the graph in memory to load it."""

import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

import sparq
from pyoxigraph import (
    BlankNode,
    Literal,
    NamedNode,
    Quad,
    QueryResultsFormat,
    RdfFormat,
    parse_query_results,
    serialize,
)

from kg.model.namespaces import QUERY_PREFIXES
from kg.query.cache import Cache
from kg.query.links import Statements, links_file, side_files, side_statements
from kg.query.results import Result, collect, triples_of
from kg.query.terms import Term
from kg.write.parsing import format_of, naming_faults, unpacked

Graph: TypeAlias = sparq.Graph

_PROLOGUE = "".join(f"PREFIX {prefix}: <{namespace}>\n" for prefix, namespace in QUERY_PREFIXES.items())


def cache(graph: Path) -> Cache[Graph]:
    """Loading raises ValueError for a file that sparq cannot read."""
    return Cache(
        graph,
        f"sparq-{sparq.__version__}",
        open=lambda folder: Graph.open(str(folder)),
        save=lambda folder: _load(graph, folder.parent).save(str(folder)),
        in_memory=lambda: _load(graph, None),
    )


def run(store: Graph, sparql: str, form: str) -> Result:
    """`form` is SELECT, ASK, CONSTRUCT or DESCRIBE. Raises ValueError for what sparq does not support."""
    if form in ("SELECT", "ASK"):
        return collect(parse_query_results(store.query_json(_PROLOGUE + sparql), QueryResultsFormat.JSON))
    triples = (store.construct if form == "CONSTRUCT" else store.describe)(_PROLOGUE + sparql)
    return triples_of("\t".join(str(_term(each)) for each in triple).encode() for triple in triples)


def statements(store: Graph) -> Statements:
    def matching(subject: NamedNode | None, predicate: NamedNode, value: Term | None) -> list[Term]:
        if value is not None:
            return [value] * store.ask(f"ASK {{ {subject or '[]'} {predicate} {value} }}")
        return [_term(row["value"]) for row in store.query(f"SELECT * {{ {subject or '[]'} {predicate} ?value }}").rows]

    return matching


def _load(graph: Path, scratch: Path | None) -> Graph:
    if not side_files(graph):
        return _load_with(graph, (), scratch)
    # Only the Wikidata links are checked against the graph's own statements.
    alone = _load_with(graph, (), scratch) if links_file(graph).is_file() else Graph.load("")
    beside = list(side_statements(graph, statements(alone)))
    del alone
    # Adding statements to a loaded graph takes twice as long as loading it again with them.
    return _load_with(graph, beside, scratch)


def _load_with(graph: Path, more: Iterable[Quad], scratch: Path | None) -> Graph:
    format = "ntriples" if format_of(graph) == RdfFormat.N_TRIPLES else "turtle"
    if not more and graph.suffix.lower() != ".gz":
        return Graph.load(graph, format)
    # The folder's name marks it as part of the cache, so the next load removes it if this one is killed.
    with tempfile.TemporaryDirectory(prefix="store-text-", dir=scratch) as folder:
        with naming_faults(graph, format_of(graph)), unpacked(graph) as text, Path(folder, "all").open("wb") as joined:
            shutil.copyfileobj(text, joined, 1 << 20)
            joined.write(b"\n" + (serialize(more, format=RdfFormat.N_TRIPLES) or b""))
        return Graph.load(Path(folder, "all"), format)


def _term(term: sparq.Term) -> Term:
    if term.kind != "literal":
        return NamedNode(term.value) if term.kind == "uri" else BlankNode(term.value)
    if term.language:
        return Literal(term.value, language=term.language)
    return Literal(term.value, datatype=NamedNode(term.datatype))
