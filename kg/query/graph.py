"""A graph on disk, ready for queries."""

import os
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pyoxigraph import Quad, RdfFormat, Store, serialize

from kg.errors import InputError, QueryError, ServiceError
from kg.model.namespaces import PREFIXES, QUERY_PREFIXES
from kg.paths import PathName, user_path
from kg.query import syntax
from kg.query.answer import answer
from kg.query.cache import Loading, fingerprint
from kg.query.display import printable
from kg.query.engines import oxigraph_engine, routing, sparq_engine
from kg.query.links import side_files, side_statements
from kg.query.results import Result, collect
from kg.query.saved import Query, find_query
from kg.query.search import entries
from kg.query.search.index import Index
from kg.values.secrets import masked
from kg.write.file_set import recover
from kg.write.parsing import parse_file, unpacked

if TYPE_CHECKING:
    import rdflib

DEFAULT_PATH = "output/graph.ttl"


class LocalGraph:
    """A Turtle or N-Triples file, read with its Wikidata links and redirects. It follows them as they change."""

    def __init__(self, path: PathName, loading: Loading = nullcontext, allow_service: bool = False) -> None:
        self.path = _readable(user_path(path))
        self._loading = loading
        self._allow_service = allow_service
        # Each engine's store and the text index, with the fingerprint of the files that they hold
        self._oxigraph: tuple[str, Store] | None = None
        self._index: tuple[str, Index] | None = None
        self._sparq: tuple[str, sparq_engine.Graph | None] | None = None

    def query(self, query: str | os.PathLike[str] | Query, /, **parameters: object) -> Result:
        """Run a saved query by its name, a query file, or SPARQL text."""
        query = query if isinstance(query, Query) else find_query(query)
        # Before parameters are filled in, an error's place is its place in the user's own text.
        syntax.check(query.text, allow_service=self._allow_service)
        return answer(query, parameters, self.run, lambda _: self.index())

    def triples(self) -> Iterator[Quad]:
        """Every statement, straight from the file."""
        return parse_file(self.path)

    def links(self) -> list[Quad]:
        """The redirects from earlier IRIs, the user's own statements, and the Wikidata links that still hold."""
        if not side_files(self.path):
            return []
        fast = self._sparq_store()
        built = oxigraph_engine.statements(self.store()) if fast is None else sparq_engine.statements(fast)
        return list(side_statements(self.path, built))

    def to_rdflib(self) -> "rdflib.Graph":
        """The whole graph in memory, parsed by rdflib."""
        import rdflib

        graph = rdflib.Graph(bind_namespaces="none")
        for prefix, namespace in PREFIXES.items():
            graph.bind(prefix, namespace)
        with unpacked(self.path) as stream:
            graph.parse(data=stream.read(), format="turtle", publicID=self.path.as_uri())
        return graph.parse(data=serialize(self.links(), format=RdfFormat.N_TRIPLES) or b"", format="nt")

    def run(self, sparql: str) -> Result:
        """Answer SPARQL as it stands: no parameters, and no notes."""
        if syntax.check(sparql, allow_service=self._allow_service):
            return self._run_federated(sparql)
        return self._run_locally(sparql, collect)

    def _run_locally(self, sparql: str, gather: Callable[[Any], Result]) -> Result:
        """`gather` runs Oxigraph's lazy answer."""
        if (form := routing.form_for_sparq(sparql)) and (fast := self._sparq_store()) is not None:
            # What sparq does not support, Oxigraph answers or refuses in its own words.
            with suppress(ValueError):
                return sparq_engine.run(fast, sparql, form)
        try:
            return gather(self.store().query(sparql, prefixes=QUERY_PREFIXES))
        except (OSError, RuntimeError) as error:
            if not isinstance(error, OSError) and "corrupt" not in str(error).lower():
                raise QueryError(printable(str(error))) from error
        # Damage inside a file shows only when a query reads that part of it.
        try:
            return gather(self.store(damaged=True).query(sparql, prefixes=QUERY_PREFIXES))
        except (OSError, RuntimeError) as error:
            raise InputError(f"Cannot query {self.path}: {error}") from error

    def _run_federated(self, sparql: str) -> Result:
        """Here an OSError means a failed server, and not a damaged store."""
        store = self.store()
        try:
            return collect(store.query(sparql, prefixes=QUERY_PREFIXES))
        except (OSError, RuntimeError, SyntaxError) as error:
            if str(error).startswith("error at "):
                raise QueryError(f"Syntax {printable(str(error).partition(': ')[0])}.") from error
            raise ServiceError(f"A SERVICE clause failed: {printable(masked(str(error))[:300])}") from error

    def store(self, *, damaged: bool = False) -> Store:
        """Oxigraph's."""
        current = fingerprint(self.path)
        if not self._oxigraph or self._oxigraph[0] != current or damaged:
            store = None if damaged else oxigraph_engine.cache(self.path).existing()
            if store is None:
                cache = oxigraph_engine.cache(self.path, frugal=routing.must_load_frugally())
                store = cache.loaded(self._loading, damaged=damaged)
            self._oxigraph = current, store
        return self._oxigraph[1]

    def index(self) -> Index:
        """The titles and names, for searching."""
        current = fingerprint(self.path)
        if not self._index or self._index[0] != current:
            cache = entries.cache_of(self.path, self.run)
            if (index := cache.existing()) is None:
                # The engine is loaded first, because its load takes the same lock.
                self.run("ASK {}")
                index = cache.loaded(self._loading)
            self._index = current, index
        return self._index[1]

    def _sparq_store(self) -> sparq_engine.Graph | None:
        """Nothing, if the graph is too large for sparq or sparq cannot read it."""
        current = fingerprint(self.path)
        if not self._sparq or self._sparq[0] != current:
            cache = sparq_engine.cache(self.path)
            store = cache.existing()
            if store is None and routing.fits_sparq(self.path):
                with suppress(ValueError):
                    store = cache.loaded(self._loading)
            self._sparq = current, store
        return self._sparq[1]


def _readable(path: Path) -> Path:
    recover(path)
    if os.path.isdir(path):
        raise InputError(f"{path} is a folder. Name the graph's file, such as {Path(path, 'graph.ttl')}.")
    if not os.path.isfile(path):
        raise InputError(f"There is no graph at {path}. `kg build` makes one.")
    if not os.access(path, os.R_OK):
        raise InputError(f"Cannot read {path}: Permission denied.")
    return path.absolute()
