"""How long a query may be, and how deeply nested."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from kg.errors import QueryError

if TYPE_CHECKING:
    from lark import Token

# The engines go one level deeper for each bracket and for each link of a chain, and their stacks have an end.
MAX_DEPTH = 100
MAX_TOKENS = 4000
TOO_DEEP = f"The query is nested too deeply: the limit is {MAX_DEPTH} levels."


def within_limits(stream: Iterator["Token"]) -> Iterator["Token"]:
    depth = count = negations = 0
    is_in_values = False
    for token in stream:
        depth += (token.value in ("(", "[", "{")) - (token.value in (")", "]", "}"))
        negations = negations + 1 if token.value == "!" else 0
        # The rows of VALUES are a flat list to an engine, however many there are.
        count += not is_in_values
        is_in_values = token.type == "VALUES" or (is_in_values and token.value != "}")
        if depth + negations > MAX_DEPTH:
            raise QueryError(TOO_DEEP)
        if count > MAX_TOKENS:
            raise QueryError(
                f"The query is too long: the limit is {MAX_TOKENS:,} terms, keywords and signs. "
                "Put long lists in VALUES, which has no limit."
            )
        yield token


@contextmanager
def refusing_depth() -> Iterator[None]:
    """A long chain of arithmetic is as deep a tree as many brackets are."""
    try:
        yield
    except RecursionError:
        raise QueryError(TOO_DEEP) from None
