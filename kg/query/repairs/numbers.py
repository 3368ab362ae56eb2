"""Arithmetic, and the spelling of numbers."""

from kg.errors import QueryError
from kg.model.namespaces import PREFIXES
from kg.query.display import printable
from kg.query.repairs.context import Context
from kg.query.sparql.datatypes import NUMBERS, kind_of, may_be
from kg.query.sparql.functions import CHANGING
from kg.query.sparql.tree import Aggregate, Alias, Call, Exists, Function, Node, Operation, Query, find, template

_LEVELS = "+-", "*/"
_IS_DECIMAL = "COALESCE(DATATYPE(%0) = xsd:decimal, false)"
_SHORTEST = "STRDT(xsd:string(%0), xsd:decimal)"  # 3
_AS_STORED = "xsd:decimal(xsd:string(%0))"  # 3.0, as a graph spells it


def from_the_left(operation: Operation, context: Context) -> Node | None:
    """sparq takes `?part / ?all * 100` for `?part / (?all * 100)`, unless brackets say otherwise."""
    left, *rest = operation.operands
    if isinstance(left, Operation) and any(left.operator in each and operation.operator in each for each in _LEVELS):
        return operation.but(operands=(template("%0", left), *rest))
    return None


def divide_last(operation: Operation, context: Context) -> Operation | None:
    """Both engines round a quotient to 18 places, so that FLOOR(1 / 3 * 3) would be 0."""
    left, *rest = operation.operands
    if operation.operator != "*" or not isinstance(left, Operation):
        return None
    if (left := divide_last(left, context) or left).operator != "/":
        return None
    dividend, divisor = left.operands
    return Operation("/", (Operation("*", (dividend, *rest)), divisor))


def by_sparq(operation: Operation, context: Context) -> Node | None:
    """Oxigraph has no product or quotient with more than 18 decimal places, and none of 0 and a fraction."""
    if operation.operator == "/" or (
        operation.operator == "*" and may_be(context.datatypes.of(operation), {"decimal"})
    ):
        return Function(context.function_for(f"%0 {operation.operator} %1"), operation.operands)
    return None


def one_spelling(node: Node, context: Context) -> Node | None:
    """sparq spells 6 / 2 as 3.0 and 0.75 * 4 as 3.00. To DISTINCT, GROUP BY, a join and STR those are two values."""

    def respelt(value: Node, spelling: str = _SHORTEST) -> Node:
        if not _is_computed(value) or "decimal" not in (kinds := context.datatypes.of(value)):
            return value
        return template(spelling if kinds == {"decimal"} else f"IF({_IS_DECIMAL}, {spelling}, %0)", value)

    match node:
        case Alias(value, variable) if _is_computed(value):
            return node.but(expression=respelt(value, _AS_STORED if context.is_matched(variable) else _SHORTEST))
        case Aggregate(name, Node() as value, is_distinct) if is_distinct or name == "GROUP_CONCAT":
            return node.but(argument=respelt(value))
        case Call("STR", (value,)):
            return node.but(arguments=(respelt(value),))
        case Query(keys=keys) if keys:
            return node.but(keys=tuple(key if isinstance(key, Alias) else respelt(key) for key in keys))
    return None


def _is_computed(value: Node) -> bool:
    """Whether it does arithmetic, and gives the same each time that it is worked out."""
    parts = list(find(value, Node, not_inside=(Exists,)))
    return not any(isinstance(part, Call) and part.name in CHANGING for part in parts) and any(
        (isinstance(part, Operation) and part.operator in ("+", "-", "*", "/"))
        or (isinstance(part, Aggregate) and part.name in ("SUM", "AVG"))
        for part in parts
    )


def casts(cast: Function, context: Context) -> Node | None:
    """Neither engine knows xsd:int and its kin. sparq would refuse an unknown function only once a row reached it."""
    kind = kind_of(cast.iri)
    if cast.iri in context.delegated:
        return None
    if kind not in NUMBERS | {"string", "boolean"}:
        raise QueryError(printable(f"The function <{cast.iri}> is not supported."))
    if len(cast.arguments) != 1:
        raise QueryError(f"The cast to <{cast.iri}> takes one argument.")
    return None if cast.iri == PREFIXES["xsd"] + kind else cast.but(iri=PREFIXES["xsd"] + kind)
