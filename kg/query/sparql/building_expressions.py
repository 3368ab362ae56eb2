"""Builds the expressions and terms of a syntax tree. Each method bears the name of its rule in grammar.lark."""

import re
from functools import reduce
from typing import Any

from lark import Token
from lark.visitors import Transformer_NonRecursive

from kg.model.namespaces import PREFIXES, QUERY_PREFIXES
from kg.query.display import printable
from kg.query.sparql import tree
from kg.query.sparql.functions import AGGREGATES, FUNCTIONS
from kg.query.sparql.tree import Node
from kg.query.terms import is_iri

Parts = list[Any]

_RDF, _XSD = PREFIXES["rdf"], PREFIXES["xsd"]
_ESCAPE = re.compile(r"\\(u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|.)")
_ESCAPED = {"t": "\t", "b": "\b", "n": "\n", "r": "\r", "f": "\f", '"': '"', "'": "'", "\\": "\\"}


class MistakeError(Exception):
    """Text that fits the grammar and still is no SPARQL."""

    def __init__(self, token: Token, explanation: str) -> None:
        self.token, self.explanation = token, explanation


class ExpressionBuilder(Transformer_NonRecursive[Token, tree.Query]):
    def __init__(self) -> None:
        super().__init__(visit_tokens=False)
        self._prefixes, self._base = dict(QUERY_PREFIXES), ""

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


def _negated(negation: Token | None, expression: Node) -> Node:
    return tree.Prefixed("!", expression) if negation else expression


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
