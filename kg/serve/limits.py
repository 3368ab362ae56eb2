"""A graph whose answers stop at a number of rows."""

from contextlib import nullcontext
from dataclasses import dataclass

from kg.errors import QueryError
from kg.query.cache import Loading
from kg.query.graph import LocalGraph
from kg.query.results import Result
from kg.query.sparql.parsing import check


@dataclass(frozen=True)
class Limits:
    seconds: float
    rows: int
    may_write: bool = False  # Only `kg review` may.


class LimitedGraph(LocalGraph):
    """`limited` stops soon after the limit, so that `cut` can tell whether any rows were left out."""

    def __init__(self, path: str, rows: int, loading: Loading = nullcontext) -> None:
        super().__init__(path, loading)
        self.rows = rows

    def limited(self, sparql: str) -> Result:
        if check(sparql, allow_service=True):
            raise QueryError("SERVICE is not allowed here, because it uses the network.")
        return self.run(sparql, self.rows + 1)

    def cut(self, result: Result) -> bool:
        """Drop the rows beyond the limit, and say whether there were any."""
        if too_long := len(result) > self.rows:
            result.tsv = b"\n".join([*result.tsv.split(b"\n")[: self.rows + 1], b""])
        return too_long
