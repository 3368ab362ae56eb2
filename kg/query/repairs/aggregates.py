"""Aggregates, and the columns that hold them."""

from kg.query.engines.scalars import NO_VALUE
from kg.query.repairs.context import Context
from kg.query.sparql.printing import text
from kg.query.sparql.scope import aggregates_of, is_grouped, mentioned, possibly_bound, variables, visible
from kg.query.sparql.tree import (
    Aggregate,
    Alias,
    Call,
    Exists,
    Group,
    Minus,
    Node,
    Order,
    Query,
    Service,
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
        match node:
            case Call("BOUND", (Variable(name),)) if name in values:
                return template("COALESCE(sameTerm(%0, %0), false)", values[name])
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
    """GROUP_CONCAT and SAMPLE take rows as they come, which changes with the engine and with each added clause.

    The rows are sorted once for all of them, so that two lists stay parallel. A subquery's ORDER BY comes first,
    because that is the usual way to ask for an order.
    """
    listed = (each.argument for each in aggregates_of(query) if each.name in ("GROUP_CONCAT", "SAMPLE"))
    if not (by_values := [Order(value, is_descending=False) for value in listed if value]):
        return None
    asked: list[Order] = []

    def showing_its_keys(node: Node) -> Node | None:
        if not isinstance(node, Query):
            return node if isinstance(node, Exists | Minus | Service | Values) else None
        if node.duplicates and not mentioned(*node.order) <= possibly_bound(node):
            return node
        columns = tuple(Alias(key.expression, context.variable_for(key.expression)) for key in node.order)
        asked.extend(key.but(expression=column.variable) for key, column in zip(node.order, columns, strict=True))
        return node.but(head=node.head + columns)

    where = substituted(query.where, showing_its_keys)
    assert isinstance(where, Group)
    if not asked and any(inner.order for inner in find(where, Query, not_inside=(Exists, Minus, Values))):
        # The keys of that order cannot be seen from here, and the engines keep it as long as nothing is joined.
        return None
    rows = Query("SELECT", variables(possibly_bound(where)), where, order=(*asked, *by_values))
    return query.but(where=Group((rows,)))


def skip_errors(aggregate: Aggregate, context: Context) -> Node | None:
    """sparq skips an unbound variable, but one page number such as "xii" would leave AVG(xsd:integer(?page)) blank."""
    if aggregate.name in ("SUM", "AVG") and aggregate.argument and not isinstance(aggregate.argument, Variable):
        return aggregate.but(argument=template("COALESCE(%0)", aggregate.argument))
    return None


def by_sparq(aggregate: Aggregate, context: Context) -> Node | None:
    """In Oxigraph, one unbound value leaves the whole aggregate blank, and so does a number in GROUP_CONCAT."""
    if not aggregate.argument or (aggregate.name == "COUNT" and isinstance(aggregate.argument, Variable)):
        return None
    iri = context.function_for(text(aggregate.but(argument=Variable("value"))))
    return template(f"<{iri}>(COALESCE(%0, <{NO_VALUE}>))", aggregate.argument)
