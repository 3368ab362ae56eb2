"""What the query page shows of an error."""

from dataclasses import dataclass

from kg.errors import QueryError, QuerySyntaxError
from kg.query.messages import AmbiguousNameError

_CONTEXT = 80  # characters shown on each side of a syntax error


@dataclass(frozen=True)
class Mark:
    """The place of a syntax error, with the text around it on its line."""

    before: str
    word: str
    after: str
    start: int  # in the whole query, counted in UTF-16 units as a browser counts


@dataclass(frozen=True)
class Problem:
    message: str
    mark: Mark | None = None
    ambiguity: AmbiguousNameError | None = None


def problem_of(error: QueryError, sparql: str = "") -> Problem:
    """`sparql` is the user's own text, if a syntax error's place is a place in that text."""
    if isinstance(error, AmbiguousNameError):
        return Problem(error.heading, ambiguity=error)
    if isinstance(error, QuerySyntaxError) and sparql:
        return Problem(error.heading, _mark(sparql, error.start, error.end))
    return Problem(error.args[0])


def _mark(sparql: str, start: int, end: int) -> Mark:
    """A line of carets under the query's line would point at the wrong word once that line wraps."""
    before, after = sparql[:start].rpartition("\n")[2], sparql[end:].partition("\n")[0]
    return Mark(
        "…" * (len(before) > _CONTEXT) + before[-_CONTEXT:],
        sparql[start:end],
        after[:_CONTEXT] + "…" * (len(after) > _CONTEXT),
        len(sparql[:start].encode("utf-16-le")) // 2,
    )
