"""Aggregates, and the columns that hold them."""

from kg.query.engines.scalars import NO_VALUE
from kg.query.repairs.context import Context
from kg.query.sparql.printing import text
from kg.query.sparql.scope import aggregates_of, is_grouped, possibly_bound, variables, visible
from kg.query.sparql.tree import (
    Aggregate,
    Alias,
    Exists,
    Group,
    Node,
    Order,
    Query,
    Values,
    Variable,
    find,
    substituted,
    template,
)


def spell_out_columns(query: Query, context: Context) -> Node | None:
    """In `(COUNT(*) AS ?n) ... HAVING (?n > 10)`, ?n has no value yet, so that no row passes.

    Oxigraph also refuses a column that uses an earlier one.
    """
    if query.form != "SELECT" or not is_grouped(query):
        return None
    values: dict[str, Node] = {}

    def value_of(node: Node) -> Node | None:
        if isinstance(node, Aggregate | Exists):
            return node
        return values.get(node.name) if isinstance(node, Variable) else None

    head = []
    for column in query.head:
        if isinstance(column, Alias):
            column = column.but(expression=substituted(column.expression, value_of))
            values[column.variable.name] = column.expression
        head.append(column)
    return query.but(head=tuple(head), having=tuple(substituted(condition, value_of) for condition in query.having))


def count_visible_rows(query: Query, context: Context) -> Node | None:
    """COUNT(DISTINCT *) would tell rows apart by their blank nodes, and by the nodes that a path went through."""
    if not any(aggregate.is_distinct and not aggregate.argument for aggregate in aggregates_of(query)):
        return None
    return query.but(where=Group((Query("SELECT", visible(query.where), query.where),)))


def in_order(query: Query, context: Context) -> Node | None:
    """GROUP_CONCAT and SAMPLE take rows as they come, which changes with the engine and with each added clause."""
    values = [
        each.argument for each in aggregates_of(query) if each.name in ("GROUP_CONCAT", "SAMPLE") and each.argument
    ]
    # A subquery's ORDER BY is the usual way to ask for another order.
    if not values or any(inner.order for inner in find(query.where, Query, not_inside=(Values,))):
        return None
    columns = variables(possibly_bound(query.where))
    rows = Query("SELECT", columns, query.where, order=tuple(Order(value, is_descending=False) for value in values))
    return query.but(where=Group((rows,)))


def skip_errors(aggregate: Aggregate, context: Context) -> Node | None:
    """sparq skips an unbound variable, but one page number such as "xii" would leave AVG(xsd:integer(?page)) blank."""
    if aggregate.name in ("SUM", "AVG") and aggregate.argument and not isinstance(aggregate.argument, Variable):
        return aggregate.but(argument=template("COALESCE(%0)", aggregate.argument))
    return None


def by_sparq(aggregate: Aggregate, context: Context) -> Node | None:
    """In Oxigraph, one unbound value leaves the whole aggregate blank, and so does a number in GROUP_CONCAT."""
    if aggregate.name == "COUNT" or not aggregate.argument:
        return None
    iri = context.function_for(text(aggregate.but(argument=Variable("value"))))
    return template(f"<{iri}>(COALESCE(%0, <{NO_VALUE}>))", aggregate.argument)
