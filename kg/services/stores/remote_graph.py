"""A graph in a remote store, which answers the same queries as a local one."""

from kg.errors import ServiceError
from kg.paths import PathName
from kg.query.answer import answer
from kg.query.display import printable
from kg.query.results import Result, Triples
from kg.query.saved import Query, find_query
from kg.query.sparql.parsing import check
from kg.services.remote.credentials import Credentials
from kg.services.remote.http import checked_graph
from kg.services.remote.retry import Notify, Overloaded, Policy
from kg.services.remote.sparql import DEFAULT_TIMEOUT, Endpoint, split_prologue

_LOWEST_LIMIT = 100
_OUR_GRAPHS = "SELECT DISTINCT ?graph { GRAPH ?graph { ?dataset a void:Dataset } } ORDER BY ?graph LIMIT 5"
_COPIES = "SELECT (COUNT(*) AS ?copies) { ?dataset a void:Dataset } GROUP BY ?dataset HAVING (COUNT(*) > 1)"


class RemoteGraph:
    """The named `graph` behind a SPARQL endpoint, or else the store's default graph."""

    def __init__(
        self,
        endpoint: str,
        graph: str | None = None,
        *,
        allow_service: bool = False,
        timeout: float = DEFAULT_TIMEOUT,
        notify: Notify = lambda message: None,
    ) -> None:
        self._graph = None if graph is None else checked_graph(graph)
        self._allow_service = allow_service
        self._timeout = timeout
        self._endpoint = Endpoint(
            endpoint, timeout=timeout, default_graph=graph, policy=Policy(notify=notify), credentials=Credentials()
        )

    def query(self, query: PathName | Query, /, **parameters: object) -> Result:
        """Run a saved query by its name, a query file, or SPARQL text."""
        query = query if isinstance(query, Query) else find_query(query)
        check(query.text, allow_service=self._allow_service)
        if not self._graph:
            self._check_no_copies()
        result = answer(query, parameters, self._run)
        # A saved query may count zeros, and so have rows even where there is nothing.
        if (query.name or not len(result)) and not self._run("ASK { ?s ?p ?o }"):
            result.notes = [self._emptiness()]
        return result

    def _run(self, sparql: str) -> Result:
        try:
            result = self._endpoint.query(sparql, can_shrink=True)
        except Overloaded as error:
            # Stores answer 500 to a query that they cannot compile or finish, and would do so again.
            raise ServiceError(str(error)) from error
        if isinstance(result, Triples):
            self._check_triples(len(result))
        elif _is_round(len(result)):
            self._check_rows(sparql, len(result))
        return result

    def _check_no_copies(self) -> None:
        """Virtuoso's default graph repeats a triple for each named graph that holds it, which inflates every count."""
        if any("copies" in row for row in self._run(_COPIES)):
            raise ServiceError(
                f"The store's default graph holds several copies of a dataset, which inflates counts.{self._advice()}"
            )

    def _check_triples(self, triples: int) -> None:
        """No count says how many triples are due. But a server that cuts them off would also cut off as many rows."""
        if triples >= _LOWEST_LIMIT:
            try:
                self._run(f"SELECT ?p {{ ?s ?p ?o }} LIMIT {triples + 1}")
            except ServiceError as error:
                raise ServiceError(
                    f"The {triples:,} triples may not be all. Asked for as many rows, {error}"
                ) from error

    def _check_rows(self, sparql: str, rows: int) -> None:
        prologue, select = split_prologue(sparql)
        try:
            total = self._endpoint.count(f"{{ {select}\n}}", prologue, can_shrink=True)
        except ServiceError as error:
            raise ServiceError(
                f"The answer has exactly {rows:,} rows, so it may be cut short, and counting them failed: {error}"
            ) from error
        if total > rows:
            raise ServiceError(f"{self._endpoint.shown} cut the answer short, at {rows:,} of {total:,} rows.")

    def _emptiness(self) -> str:
        name = f"<{self._graph}>" if self._graph else "The store's default graph"
        return printable(f"{name} is empty.{self._advice()}")

    def _advice(self) -> str:
        elsewhere = Endpoint(self._endpoint.url, credentials=Credentials(), timeout=self._timeout).query(_OUR_GRAPHS)
        advice = " or ".join(f"--graph {row['graph']}" for row in elsewhere)
        return printable(advice and f" Try {advice}")


def _is_round(rows: int) -> bool:
    """Whether someone might have chosen this number as a server's limit."""
    return rows >= _LOWEST_LIMIT and (rows % 100 == 0 or rows.bit_count() == 1)
