"""The rows behind one part of a page, and the addresses that show its query and download them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from itertools import islice
from urllib.parse import urlencode

from pyoxigraph import NamedNode

from kg import resources
from kg.query.display import shorten
from kg.query.results import Result
from kg.query.saved import Parameter, Query, saved_query
from kg.query.terms import Value, quoted, value_of
from kg.query.totals import rows_without_limit
from kg.serve.limits import LimitedGraph

# The parts of a query that are counted are found by their limit, so this is a number that no other part has.
_ANY_LIMIT = 987_654_321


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

    def __init__(self, graph: LimitedGraph, name: str, /, **parameters: str | int) -> None:
        self._graph, self._query, self._parameters = graph, named_query(name), parameters
        self._has_limit = "limit" in self._query.parameters
        self.row_limit = graph.rows

    def sparql(self, **changed: int) -> str:
        """A page knows its nodes' IRIs, so it skips the look-ups that `kg query` makes for names."""
        given, terms = self._parameters | changed, {}
        for parameter in self._query.parameters.values():
            if (value := given.get(parameter.name, parameter.default)) is not None:
                text = str(value)
                terms[parameter.name] = {"iri": f"<{text}>", "literal": quoted(text)}.get(parameter.type, text)
        return self._query.filled(terms)

    @cached_property
    def result(self) -> Result:
        return self._graph.run(self.sparql())

    @cached_property
    def rows(self) -> list[dict[str, Value]]:
        return list(self.each_row())

    def each_row(self) -> Iterator[dict[str, Value]]:
        return rows_of(self.result)

    @cached_property
    def total(self) -> int:
        if not self._has_limit:
            return len(self.result)
        return rows_without_limit(self.sparql(limit=_ANY_LIMIT), _ANY_LIMIT, self._graph.run)

    def between(self, start: int, stop: int) -> list[dict[str, Value]]:
        result = self._graph.run(self.sparql(limit=stop)) if self._has_limit else self.result
        return list(rows_of(result, start, stop))

    @property
    def address(self) -> str:
        whole = {"limit": self.total} if self._has_limit else {}
        return query_address(self._query.name, **self._parameters | whole)


def query_address(name: str, /, **parameters: str | int) -> str:
    return query_page_address({"saved": name} | parameters)


def query_page_address(fields: Mapping[str, str | int]) -> str:
    return "/query?" + urlencode(fields, safe=":/")


@cache
def named_query(name: str) -> Query:
    """A saved query, or with `pages/` in front one that only the explorer uses."""
    for path in (resources.folder("queries") / "pages").glob("*.rq"):
        if name == f"pages/{path.stem}":
            return _Parsed(path.read_text(encoding="utf-8"), name)
    return _Parsed(saved_query(name).text, name)


class _Parsed(Query):
    """Reading the parameters takes longer than most of a page's queries, so it is done once."""

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        return super().parameters
