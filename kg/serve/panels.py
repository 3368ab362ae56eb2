"""The rows behind one part of a page, and the addresses that show its query and download them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from urllib.parse import urlencode

from pyoxigraph import NamedNode

from kg import resources
from kg.query.results import Result
from kg.query.saved import Parameter, Query, saved_query
from kg.query.terms import Value, quoted, value_of
from kg.serve.limits import LimitedGraph


class Iri(str):
    """Tells a template that this value is a node, and not text that looks like one."""


@dataclass
class Panel:
    result: Result
    cut: bool
    address: str

    @cached_property
    def rows(self) -> list[dict[str, Value]]:
        return list(self.each_row())

    def each_row(self) -> Iterator[dict[str, Value]]:
        columns = self.result.columns
        for row in self.result.terms():
            values = (Iri(term.value) if isinstance(term, NamedNode) else value_of(term) for term in row)
            yield dict(zip(columns, values, strict=True))


def ask(graph: LimitedGraph, name: str, /, **parameters: str | int) -> Panel:
    """A page knows its nodes' IRIs, so it skips the look-ups that `kg query` makes for names."""
    query = named_query(name)
    terms = {}
    for parameter in query.parameters.values():
        if (value := parameters.get(parameter.name, parameter.default)) is not None:
            text = str(value)
            terms[parameter.name] = {"iri": f"<{text}>", "literal": quoted(text)}.get(parameter.type, text)
    result = graph.limited(query.filled(terms))
    return Panel(result, graph.cut(result), query_address(name, **parameters))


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
