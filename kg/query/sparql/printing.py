"""A syntax tree as SPARQL text."""

import re
from collections.abc import Iterable

from kg.model.namespaces import PREFIXES
from kg.query.sparql import tree
from kg.query.sparql.tree import Node
from kg.query.terms import sparql_string

COMPARISONS = "=", "!=", "<", "<=", ">", ">="
# How tightly each operator holds its operands
_STRENGTH = {"||": 1, "&&": 2, **dict.fromkeys(COMPARISONS, 3), "+": 4, "-": 4, "*": 5, "/": 5}
_PREFIXED, _WHOLE = 6, 7
# SPARQL has no empty list of columns, and * would show the hidden variables. This one is never bound.
_NO_COLUMN = "?kg0"
_XSD = PREFIXES["xsd"]


def query_text(query: tree.Query) -> str:
    base = f"BASE <{query.base}> " if query.base else ""
    return f"{base}PREFIX xsd: <{_XSD}> {text(query)}"


def text(node: Node) -> str:
    match node:
        case tree.Variable(name):
            return f"?{name}"
        case tree.Iri(value):
            return f"<{value}>"
        case tree.Literal(value, datatype, language, is_bare):
            suffix = f"@{language}" if language else "" if datatype == f"{_XSD}string" else f"^^<{datatype}>"
            return value if is_bare else sparql_string(value) + suffix
        case tree.Blank(label):
            return f"_:{label}"
        case tree.Undefined():
            return "UNDEF"
        case tree.Triple(subject, predicate, value):
            return f"{text(subject)} {text(predicate)} {text(value)} ."
        case tree.Path():
            return _path(node)
        case tree.Query():
            return _query(node)
        case tree.Group(elements):
            return f"{{ {' '.join(map(_element, elements))} }}"
        case tree.Union(branches):
            return _joined(" UNION ", branches)
        case tree.Optional(group):
            return f"OPTIONAL {text(group)}"
        case tree.Minus(group):
            return f"MINUS {text(group)}"
        case tree.Graph(name, group):
            return f"GRAPH {text(name)} {text(group)}"
        case tree.Service(endpoint, group, is_silent):
            return f"SERVICE {'SILENT ' * is_silent}{text(endpoint)} {text(group)}"
        case tree.Filter(condition):
            return f"FILTER ({text(condition)})"
        case tree.Alias(expression, variable):
            return f"({text(expression)} AS {text(variable)})"
        case tree.Values(variables, rows):
            return f"VALUES ({_joined(' ', variables)}) {{ {_joined(' ', rows)} }}"
        case tree.Row(terms):
            return f"({_joined(' ', terms)})"
        case tree.Order(expression, is_descending):
            return f"{'DESC' if is_descending else 'ASC'}({text(expression)})"
    return _expression(node)


def _expression(node: Node) -> str:
    match node:
        case tree.Operation(operator, (first, *rest)):
            strength = _STRENGTH[operator]
            # Operators of one strength group from the left, and comparisons do not group at all.
            left = _operand(first, strength + (operator in COMPARISONS))
            return f" {operator} ".join([left, *(_operand(each, strength + 1) for each in rest)])
        case tree.Prefixed(operator, operand):
            return f"{operator} {_operand(operand, _WHOLE)}"
        case tree.Membership(value, members):
            return f"{_operand(value, _STRENGTH['+'])} IN ({_joined(', ', members)})"
        case tree.Call(name, arguments):
            return f"{name}({_joined(', ', arguments)})"
        case tree.Function(iri, arguments):
            return f"<{iri}>({_joined(', ', arguments)})"
        case tree.Aggregate(name, argument, is_distinct, separator):
            ending = "" if separator is None else f"; SEPARATOR = {sparql_string(separator)}"
            return f"{name}({'DISTINCT ' * is_distinct}{text(argument) if argument else '*'}{ending})"
        case tree.Exists(group):
            return f"EXISTS {text(group)}"
        case tree.Template(pattern, arguments):
            texts = [_operand(argument, _WHOLE) for argument in arguments]
            return re.sub(r"%(\d)", lambda hole: texts[int(hole[1])], pattern)
    raise TypeError(f"{type(node).__name__} is no part of a query.")


def _operand(node: Node, strength: int) -> str:
    """In brackets, unless it holds together at least this tightly. A template is one call, or has its own brackets."""
    match node:
        case tree.Operation(operator):
            own = _STRENGTH[operator]
        case tree.Membership():
            own = _STRENGTH["="]
        case tree.Prefixed():
            own = _PREFIXED
        case _:
            own = _WHOLE
    return text(node) if own >= strength else f"({text(node)})"


def _path(path: tree.Path) -> str:
    if path.operator == "!":
        return f"!({_joined('|', path.steps)})"
    steps = [f"({text(step)})" if isinstance(step, tree.Path) else text(step) for step in path.steps]
    if path.operator in "|/":
        return path.operator.join(steps)
    return f"^{steps[0]}" if path.operator == "^" else f"{steps[0]}{path.operator}"


def _element(element: Node) -> str:
    return f"BIND {text(element)}" if isinstance(element, tree.Alias) else text(element)


def _query(query: tree.Query) -> str:
    head = _joined(" ", query.head)
    keys = (text(key) if isinstance(key, tree.Variable | tree.Alias) else f"({text(key)})" for key in query.keys)
    parts = [
        query.form,
        query.duplicates,
        f"{{ {head} }}" if query.form == "CONSTRUCT" else head or _NO_COLUMN * (query.form != "ASK"),
        query.datasets,
        f"WHERE {text(query.where)}",
        query.keys and f"GROUP BY {' '.join(keys)}",
        query.having and f"HAVING {' '.join(f'({text(condition)})' for condition in query.having)}",
        query.order and f"ORDER BY {_joined(' ', query.order)}",
        query.limit is not None and f"LIMIT {query.limit}",
        query.offset is not None and f"OFFSET {query.offset}",
        query.values and text(query.values),
    ]
    return " ".join(part for part in parts if isinstance(part, str) and part)


def _joined(separator: str, nodes: Iterable[Node]) -> str:
    return separator.join(map(text, nodes))
