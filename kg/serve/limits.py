"""A graph whose answers stop at a number of rows."""

import io
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from pyoxigraph import QueryResultsFormat, QuerySolutions, QueryTriples

from kg.errors import QueryError
from kg.query import syntax
from kg.query.cache import Loading
from kg.query.engines import routing
from kg.query.graph import LocalGraph
from kg.query.results import Result, collect, triples_of


@dataclass(frozen=True)
class Limits:
    seconds: float
    rows: int


class LimitedGraph(LocalGraph):
    """`limited` stops soon after the limit, so that `cut` can tell whether any rows were left out."""

    def __init__(self, path: str, rows: int, loading: Loading = nullcontext) -> None:
        super().__init__(path, loading)
        self.rows = rows

    def limited(self, sparql: str) -> Result:
        if syntax.check(sparql, allow_service=True):
            raise QueryError("SERVICE is not allowed here, because it uses the network.")
        # sparq computes a whole answer at once, so it must be told where to stop. A query's own LIMIT stays.
        capped = f"{sparql}\nLIMIT {self.rows + 1}"
        can_be_capped = routing.form_for_sparq(sparql) == "SELECT" and syntax.is_well_formed(capped)
        return self._run_locally(capped if can_be_capped else sparql, self._first_rows)

    def cut(self, result: Result) -> bool:
        """Drop the rows beyond the limit, and say whether there were any."""
        if too_long := len(result) > self.rows:
            result.tsv = b"\n".join([*result.tsv.split(b"\n")[: self.rows + 1], b""])
        return too_long

    def _first_rows(self, answer: Any) -> Result:
        if isinstance(answer, QueryTriples):
            lines: set[str] = set()
            unseen = (line for triple in answer if (line := "\t".join(map(str, triple))) not in lines)
            for line in islice(unseen, self.rows + 1):
                lines.add(line)
            return triples_of(map(str.encode, lines))
        if isinstance(answer, QuerySolutions):
            written = _FirstLines(self.rows + 2)
            with suppress(_FullError):
                answer.serialize(written, QueryResultsFormat.TSV)
            return Result(written.getvalue().rpartition(b"\n")[0] + b"\n")
        return collect(answer)


class _FullError(Exception):
    pass


class _FirstLines(io.BytesIO):
    """Oxigraph computes rows as it writes them, so refusing to take more ends the query."""

    def __init__(self, lines: int) -> None:
        super().__init__()
        self._room = lines

    def write(self, data: Any, /) -> int:
        if self._room <= 0:
            raise _FullError
        self._room -= data.count(b"\n")
        return super().write(data)
