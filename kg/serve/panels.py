"""The rows behind one part of a page, and the addresses that show its query and download them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from itertools import islice
from urllib.parse import urlencode

from pyoxigraph import NamedNode

from kg import resources
from kg.query.display import shorten
from kg.query.filling import FilledQuery
from kg.query.results import Engine, Result
from kg.query.saved import Query, saved_query
from kg.query.terms import Value, sparql_string, value_of
from kg.serve.limits import LimitedGraph

# One answer of this many rows serves a list's first pages, and a shorter list needs no second query to count it.
# Naming this many rows costs less than counting again: it saves a third of the overview's time at 50,000 works.
_FIRST_ROWS = 5000


class Iri(str):
    """Tells a template that this value is a node, and not text that looks like one."""


def rows_of(result: Result, start: int = 0, stop: int | None = None) -> Iterator[dict[str, Value]]:
    columns = result.columns
    for row in islice(result.terms(), start, stop):
        values = (Iri(term.value) if isinstance(term, NamedNode) else value_of(term) for term in row)
        yield dict(zip(columns, values, strict=True))


def facts_by_property(rows: Iterable[dict[str, Value]]) -> dict[str, list[dict[str, Value]]]:
    """The rows of `pages/facts`, under the short name of their property."""
    facts: dict[Value, list[dict[str, Value]]] = {}
    for row in rows:
        facts.setdefault(row["property"], []).append(row)
    return {shorten(str(property)): own for property, own in facts.items()}


class Listing:
    """One of a page's queries, which runs when its rows are first wanted. Its total and its address ignore `limit`."""

    def __init__(self, graph: LimitedGraph, name: str, run: Engine | None = None, /, **parameters: str | int) -> None:
        """`run` answers in the graph's place, except for the later pages of a long list."""
        self._graph, self._run, self._parameters = graph, run or graph.run, parameters
        self._filled = _with_known_terms(named_query(name), parameters)
        self.row_limit = graph.rows

    def sparql(self) -> str:
        return self._filled.sparql

    @cached_property
    def result(self) -> Result:
        return self._run(self.sparql())

    @cached_property
    def rows(self) -> list[dict[str, Value]]:
        return list(self.each_row())

    def each_row(self) -> Iterator[dict[str, Value]]:
        return rows_of(self.result)

    @cached_property
    def total(self) -> int:
        return len(self._start) if self._is_whole else self._filled.total(self._run)

    def between(self, start: int, stop: int) -> list[dict[str, Value]]:
        is_at_hand = self._is_whole or stop <= _FIRST_ROWS
        result = self._start if is_at_hand else self._graph.run(self._filled.with_limit(stop).sparql)
        return list(rows_of(result, start, stop))

    @property
    def address(self) -> str:
        settings = {name: value for name, value in self._parameters.items() if name != "limit"}
        return query_address(self._filled.query.name, **settings)

    @cached_property
    def _start(self) -> Result:
        return self.result if self._filled.limit is None else self._run(self._filled.with_limit(_FIRST_ROWS).sparql)

    @property
    def _is_whole(self) -> bool:
        return self._filled.limit is None or len(self._start) < _FIRST_ROWS


def _with_known_terms(query: Query, given: Mapping[str, str | int]) -> FilledQuery:
    """A page knows its nodes' IRIs, so it skips the look-ups that `kg query` makes for names."""
    terms = {}
    for name, parameter in query.parameters.items():
        if (value := given.get(name, parameter.default)) is not None:
            text = str(value)
            terms[name] = {"iri": f"<{text}>", "literal": sparql_string(text)}.get(parameter.type, text)
    return FilledQuery(query, terms)


def query_address(name: str, /, **parameters: str | int) -> str:
    return query_page_address({"saved": name} | parameters)


def query_page_address(fields: Mapping[str, str | int]) -> str:
    return "/query?" + urlencode(fields, safe=":/")


@cache
def named_query(name: str) -> Query:
    """A saved query, or with `pages/` in front one that only the explorer uses."""
    for path in (resources.folder("queries") / "pages").glob("*.rq"):
        if name == f"pages/{path.stem}":
            return Query(path.read_text(encoding="utf-8"), name)
    return saved_query(name)
