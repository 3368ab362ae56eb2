"""Turns what Lark parsed into our syntax tree. Each method bears the name of its rule in grammar.lark."""

import re
from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple

from lark import Token
from lark.visitors import Transformer_NonRecursive

from kg.model.namespaces import PREFIXES, QUERY_PREFIXES
from kg.query.display import printable
from kg.query.sparql import tree
from kg.query.sparql.functions import AGGREGATES, FUNCTIONS
from kg.query.sparql.scope import pattern_of, visible
from kg.query.sparql.tree import Node
from kg.query.terms import is_iri

Parts = list[Any]

_RDF, _XSD = PREFIXES["rdf"], PREFIXES["xsd"]
_ESCAPE = re.compile(r"\\(u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|.)")
_ESCAPED = {"t": "\t", "b": "\b", "n": "\n", "r": "\r", "f": "\f", '"': '"', "'": "'", "\\": "\\"}
_MOST_ROWS = 2**63 - 1  # An engine holds no larger LIMIT.


class MistakeError(Exception):
    """Text that fits the grammar and still is no SPARQL."""

    def __init__(self, token: Token, explanation: str) -> None:
        self.token, self.explanation = token, explanation


class _Nested(NamedTuple):
    """A blank node in square brackets, or a list: the node itself, and what is said of it."""

    node: Node
    triples: list[tree.Triple]


class Builder(Transformer_NonRecursive[Token, tree.Query]):
    def __init__(self, variables: set[str]) -> None:
        super().__init__(visit_tokens=False)
        self._prefixes, self._base = dict(QUERY_PREFIXES), ""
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

    # Expressions

    def either(self, parts: Parts) -> Node:
        return tree.Operation("||", tuple(parts))

    def both(self, parts: Parts) -> Node:
        return tree.Operation("&&", tuple(parts))

    def arithmetic(self, parts: Parts) -> Node:
        left, operator, right = parts
        return tree.Operation(str(operator), (left, right))

    comparison = arithmetic

    def signed_arithmetic(self, parts: Parts) -> Node:
        """In `?a -1 * 2`, the sign of the number is the operator."""
        left, signed, *factors = parts
        steps = zip(factors[::2], factors[1::2], strict=True)
        right = reduce(lambda product, step: self.arithmetic([product, *step]), steps, self.number([signed[1:]]))
        return self.arithmetic([left, signed[0], right])

    def prefixed(self, parts: Parts) -> Node:
        return tree.Prefixed(str(parts[0]), parts[1])

    def membership(self, parts: Parts) -> Node:
        value, negation, *members = parts
        return _negated(negation, tree.Membership(value, tuple(members)))

    def exists(self, parts: Parts) -> Node:
        return _negated(parts[0], tree.Exists(parts[1]))

    def separator(self, parts: Parts) -> str:
        return _string(parts[0])

    def call(self, parts: Parts) -> Node:
        word, distinct, *arguments = parts
        name = word.upper()
        if not (signature := FUNCTIONS.get(name) or AGGREGATES.get(name)):
            raise MistakeError(word, f"SPARQL has no function {word}")
        separator = arguments.pop() if name == "GROUP_CONCAT" and arguments and type(arguments[-1]) is str else None
        if name == "COUNT" and arguments == ["*"]:
            return tree.Aggregate(name, None, bool(distinct))
        fits = signature.fewest <= len(arguments) <= signature.most and (name in AGGREGATES or not distinct)
        if not (fits and all(isinstance(each, tree.Variable if name == "BOUND" else Node) for each in arguments)):
            raise MistakeError(word, f"{word} cannot take these arguments")
        if name in AGGREGATES:
            return tree.Aggregate(name, arguments[0], bool(distinct), separator)
        return tree.Call(name, tuple(arguments))

    def function(self, parts: Parts) -> Node:
        return tree.Function(parts[0].value, tuple(parts[1:]))

    # Terms

    def variable(self, parts: Parts) -> Node:
        return tree.Variable(parts[0][1:])

    def iri(self, parts: Parts) -> tree.Iri:
        (token,) = parts
        prefix, _, local = token.partition(":")
        if token.type == "IRI":
            value = _unescaped(token, token[1:-1])
        elif prefix in self._prefixes:
            value = self._prefixes[prefix] + local.replace("\\", "")
        else:
            raise MistakeError(token, "Prefix not found")
        if not (is_iri(value) or (self._base and is_iri(f"http://base/{value}"))):
            raise MistakeError(token, "this is no IRI, or it is a relative one and the query has no BASE")
        return tree.Iri(value)

    def text(self, parts: Parts) -> Node:
        value, marking = _string(parts[0]), parts[-1]
        if isinstance(marking, tree.Iri):
            return tree.Literal(value, marking.value)
        return (
            tree.Literal(value, f"{_RDF}langString", marking[1:]) if parts[1:] else tree.Literal(value, f"{_XSD}string")
        )

    def number(self, parts: Parts) -> Node:
        digits = str(parts[0])
        kind = "double" if "e" in digits.lower() else "decimal" if "." in digits else "integer"
        return tree.Literal(digits, _XSD + kind, is_bare=True)

    def truth(self, parts: Parts) -> Node:
        return tree.Literal(parts[0].lower(), f"{_XSD}boolean", is_bare=True)


def _spelt_out(query: tree.Query) -> tree.Query:
    """With a list in place of `*`, the variables that a repair adds stay out of the answer."""
    return query if query.head else query.but(head=visible(*pattern_of(query)))


def _negated(negation: Token | None, expression: Node) -> Node:
    return tree.Prefixed("!", expression) if negation else expression


def _unnested(value: Node | _Nested) -> _Nested:
    return value if isinstance(value, _Nested) else _Nested(value, [])


def _said_of(subject: Node, properties: Iterable[tuple[Node, Node | _Nested]]) -> list[tree.Triple]:
    triples = []
    for predicate, value in properties:
        node, more = _unnested(value)
        triples += [tree.Triple(subject, predicate, node), *more]
    return triples


def _string(token: Token) -> str:
    quotes = 3 if token[:3] in ('"""', "'''") else 1
    return _unescaped(token, token[quotes:-quotes])


def _unescaped(token: Token, text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if escape[1] in _ESCAPED:
            return _ESCAPED[escape[1]]
        if len(escape[1]) > 1 and (code := int(escape[1][1:], 16)) <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF:
            return chr(code)
        written = printable(escape[0])
        raise MistakeError(token, f"{written} is no escape in SPARQL. In a regular expression, write \\{written}")

    return _ESCAPE.sub(character, text)
