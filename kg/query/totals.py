"""How many rows a saved query would give without its `limit`."""

from kg.query.results import Engine
from kg.query.sparql.parsing import parse
from kg.query.sparql.printing import text
from kg.query.sparql.tree import Query, find


def rows_without_limit(sparql: str, limit: int, run: Engine) -> int:
    """Counts the rows of each part that has this LIMIT. That is far quicker than ordering and labelling them all."""
    total = 0
    for part in _limited_parts(parse(sparql), limit):
        # A part that holds another such has no more rows than that one.
        if len(_limited_parts(part, limit)) == 1:
            whole = part.but(order=(), limit=None, datasets="")
            (row,) = run(f"SELECT (COUNT(*) AS ?rows) {{ {{ {text(whole)} }} }}")
            total += int(str(row["rows"]))
    return total


def _limited_parts(query: Query, limit: int) -> list[Query]:
    return [part for part in find(query, Query) if part.form == "SELECT" and part.limit == limit]
