"""Turns a message that was written for a terminal into what the query page shows."""

import re
from dataclasses import dataclass

from kg.errors import QueryError, QuerySyntaxError

_CHOICE = re.compile(r"^  (\w+)=(\S+)  (.*)$", re.M)
_MORE_CHOICES = re.compile(r"^  and (\d+) more$", re.M)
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
    choices: tuple[tuple[str, str, str], ...] = ()  # a parameter, an id for it, and a description
    more_choices: int = 0


def problem_in_text(error: QueryError, sparql: str) -> Problem:
    """A line of carets under the query's line would point at the wrong word once that line wraps."""
    if not isinstance(error, QuerySyntaxError):
        return Problem(str(error))
    before, after = sparql[: error.start].rpartition("\n")[2], sparql[error.end :].partition("\n")[0]
    mark = Mark(
        "…" * (len(before) > _CONTEXT) + before[-_CONTEXT:],
        sparql[error.start : error.end],
        after[:_CONTEXT] + "…" * (len(after) > _CONTEXT),
        len(sparql[: error.start].encode("utf-16-le")) // 2,
    )
    return Problem(error.heading, mark)


def problem_in_answer(message: str) -> Problem:
    if not (choices := tuple(_CHOICE.findall(message))):
        return Problem(message)
    more = _MORE_CHOICES.search(message)
    return Problem(message.partition("\n")[0], choices=choices, more_choices=int(more[1]) if more else 0)
