"""Turns what Lark parsed into our syntax tree. Each method bears the name of its rule in grammar.lark."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from kg.model.namespaces import PREFIXES
from kg.query.sparql import tree
from kg.query.sparql.building_expressions import ExpressionBuilder, MistakeError, Parts
from kg.query.sparql.scope import pattern_of, visible
from kg.query.sparql.tree import Node

_RDF = PREFIXES["rdf"]
_MOST_ROWS = 2**63 - 1  # An engine holds no larger LIMIT.


class _Nested(NamedTuple):
    """A blank node in square brackets, or a list: the node itself, and what is said of it."""

    node: Node
    triples: list[tree.Triple]


class Builder(ExpressionBuilder):
    def __init__(self, variables: set[str]) -> None:
        super().__init__()
        self._names = tree.Names(variables)
        self._labels: dict[str, tree.Variable] = {}

    # Queries

    def start(self, parts: Parts) -> tree.Query:
        query: tree.Query = parts[-1]
        return query.but(base=self._base)

    def base(self, parts: Parts) -> None:
        self._base = self.iri(parts).value

    def prefix(self, parts: Parts) -> None:
        if not parts[0].endswith(":"):
            raise MistakeError(parts[0], "a prefix ends with its colon")
        self._prefixes[parts[0][:-1]] = self.iri(parts[1:]).value

    def select_query(self, parts: Parts) -> tree.Query:
        selection, datasets, *body = parts
        return self.subquery([selection, *body]).but(datasets=datasets)

    def subquery(self, parts: Parts) -> tree.Query:
        (duplicates, *columns), where, modifiers = parts
        return _spelt_out(tree.Query("SELECT", tuple(columns), where, (duplicates or "").upper(), **modifiers))

    def construct_query(self, parts: Parts) -> tree.Query:
        triples, datasets, where, modifiers = parts

        def blank(node: Node) -> Node | None:
            return tree.Blank(node.name) if isinstance(node, tree.Variable) and node.is_hidden else None

        head = tuple(tree.substituted(triple, blank) for triple in triples)
        return tree.Query("CONSTRUCT", head, where, datasets=datasets, **modifiers)

    def construct_where(self, parts: Parts) -> tree.Query:
        datasets, triples, modifiers = parts
        return self.construct_query([triples, datasets, tree.Group(triples), modifiers])

    def describe_query(self, parts: Parts) -> tree.Query:
        things, datasets, where, modifiers = parts
        return _spelt_out(tree.Query("DESCRIBE", things, where or tree.Group(()), datasets=datasets, **modifiers))

    def ask_query(self, parts: Parts) -> tree.Query:
        datasets, where, modifiers = parts
        return tree.Query("ASK", (), where, datasets=datasets, **modifiers)

    def selection(self, parts: Parts) -> tuple[Any, ...]:
        return tuple(parts)

    described = group_by = having = order_by = header = selection

    def datasets(self, parts: Parts) -> str:
        return " ".join(parts)

    def dataset(self, parts: Parts) -> str:
        return f"FROM {'NAMED ' * bool(parts[0])}<{parts[1].value}>"

    def modifiers(self, parts: Parts) -> dict[str, Any]:
        keys, having, order, page, values = parts
        return {"keys": keys or (), "having": having or (), "order": order or (), "values": values, **page}

    def order(self, parts: Parts) -> tree.Order:
        return tree.Order(parts[-1], is_descending=len(parts) > 1)

    def slice(self, parts: Parts) -> dict[str, int]:
        pairs = zip(parts[::2], parts[1::2], strict=True)
        return {word.lower(): min(int(digits.lstrip("0")[:20] or 0), _MOST_ROWS) for word, digits in pairs}

    def alias(self, parts: Parts) -> tree.Alias:
        return tree.Alias(*parts)

    # Patterns

    def template(self, parts: Parts) -> tuple[Node, ...]:
        return tuple(each for part in parts for each in (part if isinstance(part, list) else [part]))

    def group(self, parts: Parts) -> tree.Group:
        return tree.Group(self.template(parts))

    def union(self, parts: Parts) -> Node:
        return tree.Union(tuple(parts)) if parts[1:] else parts[0]

    def optional(self, parts: Parts) -> Node:
        return tree.Optional(*parts)

    def minus(self, parts: Parts) -> Node:
        return tree.Minus(*parts)

    def graph(self, parts: Parts) -> Node:
        return tree.Graph(*parts)

    def service(self, parts: Parts) -> Node:
        return tree.Service(parts[1], parts[2], is_silent=bool(parts[0]))

    def filter(self, parts: Parts) -> Node:
        return tree.Filter(*parts)

    def bind(self, parts: Parts) -> Any:
        return parts[0]

    def one_column(self, parts: Parts) -> Node:
        return tree.Values((parts[1],), tuple(tree.Row((term,)) for term in parts[2:]))

    def values(self, parts: Parts) -> Node:
        keyword, variables, *rows = parts
        if any(len(row.terms) != len(variables) for row in rows):
            raise MistakeError(keyword, "each row needs one value, or UNDEF, for each variable")
        return tree.Values(variables, tuple(rows))

    def row(self, parts: Parts) -> Node:
        return tree.Row(tuple(parts))

    def undefined(self, _: Parts) -> Node:
        return tree.Undefined()

    def triples(self, parts: Parts) -> list[tree.Triple]:
        subject, triples = _unnested(parts[0])
        return [*triples, *_said_of(subject, parts[1] if parts[1:] else ())]

    def properties(self, parts: Parts) -> list[tuple[Node, Any]]:
        return [(predicate, value) for predicate, *values in parts for value in values]

    property = selection

    def described_blank(self, parts: Parts) -> _Nested:
        node = self._names.fresh()
        return _Nested(node, _said_of(node, parts[0]))

    def collection(self, parts: Parts) -> _Nested:
        rest = _Nested(self.nil([]), [])
        for member in reversed(parts):
            rest = self.described_blank([[(tree.Iri(f"{_RDF}first"), member), (tree.Iri(f"{_RDF}rest"), rest)]])
        return rest

    def blank(self, parts: Parts) -> Node:
        fresh = self._names.fresh()
        return self._labels.setdefault(parts[0], fresh) if parts else fresh

    def nil(self, _: Parts) -> Node:
        return tree.Iri(f"{_RDF}nil")

    def alternatives(self, parts: Parts) -> Node:
        return tree.Path("|", tuple(parts)) if parts[1:] else parts[0]

    def sequence(self, parts: Parts) -> Node:
        return tree.Path("/", tuple(parts)) if parts[1:] else parts[0]

    def inverse(self, parts: Parts) -> Node:
        return tree.Path("^", tuple(parts))

    def repeated(self, parts: Parts) -> Node:
        return tree.Path(str(parts[1]), (parts[0],))

    def negated(self, parts: Parts) -> Node:
        return tree.Path("!", tuple(parts))

    def type(self, _: Parts) -> Node:
        return tree.Iri(f"{_RDF}type")


def _spelt_out(query: tree.Query) -> tree.Query:
    """With a list in place of `*`, the variables that a repair adds stay out of the answer."""
    return query if query.head else query.but(head=visible(*pattern_of(query)))


def _unnested(value: Node | _Nested) -> _Nested:
    return value if isinstance(value, _Nested) else _Nested(value, [])


def _said_of(subject: Node, properties: Iterable[tuple[Node, Node | _Nested]]) -> list[tree.Triple]:
    triples = []
    for predicate, value in properties:
        node, more = _unnested(value)
        triples += [tree.Triple(subject, predicate, node), *more]
    return triples
