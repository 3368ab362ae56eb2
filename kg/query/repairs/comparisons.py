"""Comparing and sorting values of unlike types."""

from kg.query.repairs.context import Context
from kg.query.sparql.datatypes import NODE, Kinds, families
from kg.query.sparql.tree import Iri, Literal, Membership, Node, Operation, Order, Query, template

# The order in which sparq sorts literals: numbers, truth values, times, texts, texts with a language, and the rest
_RANK = (
    "IF(!isLITERAL(%0), 0, IF(isNUMERIC(%0), 1, IF(DATATYPE(%0) = xsd:boolean, 2, "
    "IF(DATATYPE(%0) IN (xsd:dateTime, xsd:date, xsd:gYearMonth, xsd:gYear), 3, "
    'IF(DATATYPE(%0) = xsd:string, 4, IF(LANG(%0) != "", 5, 6))))))'
)


def unequal_types(comparison: Operation, context: Context) -> Node | None:
    """To sparq, "1" = 1 is an error, and so is "1" != 1. Most stores, and most people, take the two to be unequal."""
    if comparison.operator not in ("=", "!="):
        return None
    left, right = comparison.operands
    if isinstance(left, Iri) or isinstance(right, Iri):
        return None
    if not _may_be_unlike(context.datatypes.of(left), context.datatypes.of(right)):
        return None
    negation = "!" * (comparison.operator == "!=")
    return template(f"COALESCE(%0, {negation}sameTerm(%1, %2))", comparison, left, right)


def unlike_members(test: Membership, context: Context) -> Node | None:
    """IN is a series of comparisons by =, and fails as they do."""
    if not _may_be_unlike(context.datatypes.of(test.value), context.datatypes.of_any(test.members)):
        return None
    # The test still has no value if one of its operands has none.
    operands = test.value, *(member for member in test.members if not isinstance(member, Iri | Literal))
    have_values = Operation("&&", tuple(template("sameTerm(%0, %0)", operand) for operand in operands))
    return template("COALESCE(%0, !%1)", test, have_values)


def empty_list(test: Membership, context: Context) -> Node | None:
    """Oxigraph gives no answer here if the value has no truth value, as a date or an IRI has none."""
    return None if test.members else template("false")


def sort_by_type_first(query: Query, context: Context) -> Node | None:
    """Oxigraph sorts literals of unlike types by their text, which puts numbers among words and out of order."""
    order: list[Order] = []
    for key in query.order:
        if _is_mixed(context.datatypes.of(key.expression) - NODE):
            order.append(key.but(expression=template(_RANK, key.expression)))
        order.append(key)
    return query.but(order=tuple(order)) if len(order) > len(query.order) else None


def _may_be_unlike(left: Kinds, right: Kinds) -> bool:
    """An IRI is rightly unequal to any literal."""
    left, right = left - NODE, right - NODE
    return bool(left and right) and (_is_mixed(left | right) or "other" in left)


def _is_mixed(kinds: Kinds) -> bool:
    return "unknown" in kinds or len(families(kinds)) > 1
