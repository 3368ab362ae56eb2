"""A graph on disk, ready for queries."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pyoxigraph import Quad, RdfFormat, Store, serialize

from kg.errors import InputError, QueryError, ServiceError
from kg.model.namespaces import PREFIXES
from kg.paths import PathName, user_path
from kg.query import syntax
from kg.query.answer import answer
from kg.query.display import printable
from kg.query.links import side_files, side_statements
from kg.query.results import Result, collect
from kg.query.saved import Query, find_query
from kg.query.store import fingerprint, open_store
from kg.values.secrets import masked
from kg.write.parsing import parse_file, unpacked

if TYPE_CHECKING:
    import rdflib

DEFAULT_PATH = "output/graph.ttl"


class LocalGraph:
    """A Turtle or N-Triples file, read with its Wikidata links and redirects. It follows them as they change."""

    def __init__(self, path: PathName, on_load: Callable[[], None] = lambda: None, allow_service: bool = False) -> None:
        self.path = _readable(user_path(path))
        self._on_load = on_load
        self._allow_service = allow_service
        self._opened: tuple[str, Store] | None = None

    def query(self, query: str | os.PathLike[str] | Query, /, **parameters: object) -> Result:
        """Run a saved query by its name, a query file, or SPARQL text."""
        query = query if isinstance(query, Query) else find_query(query)
        # Before parameters are filled in, an error's place is its place in the user's own text.
        syntax.check(query.text, allow_service=self._allow_service)
        return answer(query, parameters, self.run)

    def triples(self) -> Iterator[Quad]:
        """Every statement, straight from the file."""
        return parse_file(self.path)

    def links(self) -> list[Quad]:
        """The redirects from earlier IRIs, and what `kg link` added to the things that the graph still holds."""
        return list(side_statements(self.path, self.store())) if side_files(self.path) else []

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
        try:
            return gather(self.store().query(sparql, prefixes=PREFIXES))
        except (OSError, RuntimeError) as error:
            if not isinstance(error, OSError) and "corrupt" not in str(error).lower():
                raise QueryError(printable(str(error))) from error
        # Damage inside a file shows only when a query reads that part of it.
        try:
            return gather(self.store(damaged=True).query(sparql, prefixes=PREFIXES))
        except (OSError, RuntimeError) as error:
            raise InputError(f"Cannot query {self.path}: {error}") from error

    def _run_federated(self, sparql: str) -> Result:
        """Here an OSError means a failed server, and not a damaged store."""
        store = self.store()
        try:
            return collect(store.query(sparql, prefixes=PREFIXES))
        except (OSError, RuntimeError, SyntaxError) as error:
            if str(error).startswith("error at "):
                raise QueryError(f"Syntax {printable(str(error).partition(': ')[0])}.") from error
            raise ServiceError(f"A SERVICE clause failed: {printable(masked(str(error))[:300])}") from error

    def store(self, *, damaged: bool = False) -> Store:
        current = fingerprint(self.path)
        if not self._opened or self._opened[0] != current:
            self._opened = current, open_store(self.path, self._on_load)
        elif damaged:
            self._opened = current, open_store(self.path, self._on_load, damaged=True)
        return self._opened[1]


def _readable(path: Path) -> Path:
    if os.path.isdir(path):
        raise InputError(f"{path} is a folder. Name the graph's file, such as {Path(path, 'graph.ttl')}.")
    if not os.path.isfile(path):
        raise InputError(f"There is no graph at {path}. `kg build` makes one.")
    if not os.access(path, os.R_OK):
        raise InputError(f"Cannot read {path}: Permission denied.")
    return path.absolute()
