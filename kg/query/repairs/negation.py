"""MINUS and EXISTS in Oxigraph."""

from kg.errors import QueryError
from kg.query.repairs.context import Context
from kg.query.repairs.exists import as_joins
from kg.query.sparql.scope import always_bound, mentioned, possibly_bound, seen_by
from kg.query.sparql.tree import (
    Exists,
    Filter,
    Group,
    Minus,
    Node,
    Prefixed,
    Query,
    Service,
    Triple,
    Values,
    Variable,
    find,
    substituted,
)


def minus_as_not_exists(query: Query, context: Context) -> Node | None:
    """Oxigraph streams NOT EXISTS, and holds all the rows of a MINUS in memory."""

    def rewritten(node: Node) -> Node:
        # Inside an EXISTS, a MINUS also shares the variables of the row.
        if isinstance(node, Exists | Query | Service | Values):
            return node
        return _without_minus(node.mapped(rewritten), context) if isinstance(node, Group) else node.mapped(rewritten)

    return query.but(where=rewritten(query.where)) if any(find(query.where, Minus, not_inside=(Values,))) else None


def _without_minus(group: Group, context: Context) -> Group:
    filters = [element for element in group.elements if isinstance(element, Filter)]
    elements: list[Node] = []
    for element in group.elements:
        if isinstance(element, Minus) and _means_not_exists(element.group, elements):
            test = _with_own_variables(Exists(element.group), possibly_bound(*elements), context)
            elements = [Group((*elements, Filter(Prefixed("!", test))))]
        elif not isinstance(element, Filter):
            elements.append(element)
    is_changed = any(isinstance(each, Minus) and each not in elements for each in group.elements)
    return Group((*elements, *filters)) if is_changed else group


def keep_variables_apart(query: Query, context: Context) -> Node | None:
    """Oxigraph lets an EXISTS see a variable of the same name from a group that is not around it."""

    def apart(node: Node, seen: set[str]) -> Node:
        if isinstance(node, Exists):
            return _with_own_variables(node, seen, context)
        return node if isinstance(node, Query) else node.mapped(lambda child: apart(child, seen_by(child, node, seen)))

    return query.but(where=apart(query.where, set())) if any(find(query.where, Exists)) else None


def join_services(query: Query, context: Context) -> Node | None:
    """Inside an EXISTS, Oxigraph takes a server's failure for a match. In a join it reports the failure."""
    return as_joins(query, context) if any(map(_asks_a_server, find(query, Exists, not_inside=(Values,)))) else None


def refuse_hidden_failures(node: Node, context: Context) -> None:
    if isinstance(node, Exists | Minus) and _asks_a_server(node):
        raise QueryError(
            "A failure of the server would go unnoticed in this MINUS or EXISTS. "
            "Put the SERVICE clause in a plain FILTER NOT EXISTS, or in an OPTIONAL that BOUND then tests."
        )


def _asks_a_server(node: Node) -> bool:
    return any(not service.is_silent for service in find(node, Service))


def _means_not_exists(pattern: Group, rows: list[Node]) -> bool:
    shared = mentioned(pattern) & possibly_bound(*rows)
    is_plain = all(isinstance(element, Triple) for element in pattern.elements)
    return is_plain and bool(shared) and shared <= always_bound(*rows)


def _with_own_variables(test: Exists, shared: set[str], context: Context) -> Node:
    own = {name: context.names.fresh().name for name in sorted(mentioned(test) - shared)}

    def renamed(node: Node) -> Node | None:
        if not (isinstance(node, Variable) and node.name in own):
            return None
        variable, origins = Variable(own[node.name], node.is_hidden), context.datatypes.origins
        if node in origins:
            origins[variable] = origins[node]
        return variable

    return substituted(test, renamed)
