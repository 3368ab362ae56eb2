"""A graph on disk, ready for queries.

What parses and repairs a query is imported late, while the engine's process starts and opens its store.
"""

import glob
import os
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pyoxigraph import Quad, RdfFormat, serialize

from kg.errors import InputError
from kg.model.namespaces import PREFIXES
from kg.paths import PathName
from kg.project.finding import graph_path
from kg.query.cache import Loading, fingerprint
from kg.query.engines.choice import Engines
from kg.query.links import links_file, side_statements
from kg.query.results import Result
from kg.query.saved import Query, find_query
from kg.write.file_set import recover
from kg.write.parsing import parse_file, unpacked
from kg.write.side_files import stem_of

if TYPE_CHECKING:
    import rdflib

    from kg.query.search.index import Index
    from kg.query.sparql import tree
    from kg.query.sparql.datatypes import Kinds


class LocalGraph:
    """A Turtle or N-Triples file, read with its Wikidata links and redirects. It follows them as they change."""

    def __init__(
        self,
        path: PathName | None,
        loading: Loading = nullcontext,
        allow_service: bool = False,
        notify: Callable[[str], None] = lambda note: None,
    ) -> None:
        """`notify` is told once why Oxigraph answers, if it does. Each result has that among its notes too."""
        self.path = _readable(graph_path(path))
        self._loading, self._allow_service, self._notify = loading, allow_service, cache(notify)
        self._latest: Engines | None = None
        self._index: tuple[str, Index] | None = None  # with the fingerprint of the files that it holds

    def query(self, query: str | os.PathLike[str] | Query, /, **parameters: object) -> Result:
        """Run a saved query by its name, a query file, or SPARQL text."""
        query = query if isinstance(query, Query) else find_query(query)
        self._engines().warm_up()
        from kg.query.answer import answer
        from kg.query.sparql.parsing import check

        # Before parameters are filled in, an error's place is its place in the user's own text.
        check(query.text, allow_service=self._allow_service)
        return answer(query, parameters, self.run, lambda _: self.index(), self.kinds_of)

    def triples(self) -> Iterator[Quad]:
        """Every statement, straight from the file."""
        return parse_file(self.path)

    def links(self) -> list[Quad]:
        """The redirects from earlier IRIs, the user's own statements, and the Wikidata links that still hold."""
        if links_file(self.path).is_file():
            return self._engines().links()
        # Only Wikidata's links are checked against the graph, so the rest need no store.
        return list(side_statements(self.path, lambda *_: []))

    def to_rdflib(self) -> "rdflib.Graph":
        """The whole graph in memory, parsed by rdflib."""
        import rdflib

        graph = rdflib.Graph(bind_namespaces="none")
        for prefix, namespace in PREFIXES.items():
            graph.bind(prefix, namespace)
        with unpacked(self.path) as stream:
            graph.parse(data=stream.read(), format="turtle", publicID=self.path.as_uri())
        return graph.parse(data=serialize(self.links(), format=RdfFormat.N_TRIPLES) or b"", format="nt")

    def run(self, sparql: str, most_rows: int | None = None) -> Result:
        """Answer SPARQL as it stands, with no parameters. The engine may stop once it has `most_rows`."""
        from kg.query.sparql.parsing import check, parse

        check(sparql, allow_service=self._allow_service)
        return self.run_parsed(parse(sparql), most_rows)

    def run_parsed(self, query: "tree.Query", most_rows: int | None = None) -> Result:
        """Answer a query that the caller has parsed, and perhaps rewritten. It is not checked."""
        result = self._engines().answer(query, most_rows)
        for note in result.notes:
            self._notify(note)
        return result

    def kinds_of(self, property: str) -> "Kinds":
        return self._engines().kinds_of(property)

    def index(self) -> "Index":
        """The titles and names, for searching."""
        from kg.query.search import entries

        current = fingerprint(self.path)
        if not self._index or self._index[0] != current:
            self._index = current, entries.index_of(self.path, current, self.run, self._loading)
        return self._index[1]

    def _engines(self) -> Engines:
        current = fingerprint(self.path)
        # After a fork, the engines and their locks still belong to the first process.
        if not self._latest or (self._latest.fingerprint, self._latest.owner) != (current, os.getpid()):
            self._latest = Engines(self.path, current, self._loading)
        return self._latest


def _readable(path: Path) -> Path:
    recover(path)
    if os.path.isdir(path):
        raise InputError(f"{path} is a folder. Name the graph's file, such as {Path(path, 'graph.ttl')}.")
    if not os.path.isfile(path):
        if any(path.parent.glob(f"{glob.escape(stem_of(path))}.part-*-of-*")):
            raise InputError(f"{path} was written in parts, which are for a triple store. Build it without --parts.")
        raise InputError(f"There is no graph at {path}. `kg build` makes one.")
    if not os.access(path, os.R_OK):
        raise InputError(f"Cannot read {path}: Permission denied.")
    return path.absolute()
