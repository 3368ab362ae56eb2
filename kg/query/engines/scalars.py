"""Has an engine work out an expression that needs no graph. So Oxigraph can borrow sparq's functions."""

import re
from collections.abc import Callable, Mapping
from decimal import Context, Decimal
from functools import cache, lru_cache, partial
from typing import Any

import sparq
from pyoxigraph import BlankNode, Literal, NamedNode, QueryResultsFormat, Store, parse_query_results

from kg.model.namespaces import PREFIXES

NO_VALUE = "urn:bibkg:no-value"
"""Stands for an unbound value, which Oxigraph does not pass to an aggregate."""

_BLANK = "urn:bibkg:blank:"  # A blank node cannot stand in VALUES.
_DECIMAL = NamedNode(f"{PREFIXES['xsd']}decimal")
_SMALLEST = Decimal("1e-18")  # that Oxigraph's decimals can hold


def value_by_oxigraph(expression: str) -> Any:
    try:
        answer: Any = Store().query(f"SELECT ({expression} AS ?result) {{}}")
    except (SyntaxError, RuntimeError):
        return None
    return next(answer)[0]


def value_by_sparq(expression: str, pattern: str = "") -> Any:
    answer = _empty_graph().query_json(f"SELECT ({expression} AS ?result) {{ {pattern} }}")
    solutions: Any = parse_query_results(answer, QueryResultsFormat.JSON)
    return next(solutions)[0]


def borrowed(expressions: Mapping[str, str]) -> dict[str, Any]:
    """The arguments of `Store.query` that give each IRI its expression.

    A function's has %0, %1 and so on for its arguments, and an aggregate's has ?value.
    """
    functions: dict[NamedNode, Callable[..., object]] = {}
    aggregates: dict[NamedNode, Callable[..., object]] = {}
    for iri, expression in expressions.items():
        if "?value" in expression:
            aggregates[NamedNode(iri)] = partial(_Gatherer, expression)
        else:
            functions[NamedNode(iri)] = partial(_call, expression)
    return {"custom_functions": functions, "custom_aggregate_functions": aggregates}


class _Gatherer:
    def __init__(self, expression: str) -> None:
        self._expression, self._values = expression, list[str]()

    def accumulate(self, term: NamedNode | BlankNode | Literal) -> None:
        if not (isinstance(term, NamedNode) and term.value == NO_VALUE):
            self._values.append(_written(term))

    def finish(self) -> object:
        return _result(self._expression, f"VALUES ?value {{ {' '.join(self._values)} }}")


def _call(expression: str, *arguments: NamedNode | BlankNode | Literal) -> object:
    return _result(re.sub(r"%(\d)", lambda hole: _written(arguments[int(hole[1])]), expression), "")


def _written(term: NamedNode | BlankNode | Literal) -> str:
    return f"<{_BLANK}{term.value}>" if isinstance(term, BlankNode) else str(term)


@lru_cache(maxsize=10_000)
def _result(expression: str, pattern: str) -> object:
    term = value_by_sparq(expression, pattern)
    if isinstance(term, NamedNode) and term.value.startswith(_BLANK):
        return BlankNode(term.value.removeprefix(_BLANK))
    if isinstance(term, Literal) and term.datatype == _DECIMAL:
        return Literal(f"{Decimal(term.value).quantize(_SMALLEST, context=Context(prec=80)):f}", datatype=_DECIMAL)
    return term


@cache
def _empty_graph() -> sparq.Graph:
    return sparq.Graph.load("")
