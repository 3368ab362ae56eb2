"""MINUS and EXISTS in Oxigraph."""

from kg.query.repairs.context import Context
from kg.query.sparql.scope import always_bound, mentioned, possibly_bound, seen_by
from kg.query.sparql.tree import (
    Exists,
    Filter,
    Group,
    Minus,
    Node,
    Prefixed,
    Query,
    Triple,
    Variable,
    find,
    substituted,
)


def minus_as_not_exists(group: Group, context: Context) -> Node | None:
    """Oxigraph streams NOT EXISTS, and holds all the rows of a MINUS in memory."""
    filters = [element for element in group.elements if isinstance(element, Filter)]
    elements: list[Node] = []
    for element in group.elements:
        if isinstance(element, Minus) and _means_not_exists(element.group, elements):
            test = _with_own_variables(Exists(element.group), possibly_bound(*elements), context)
            elements = [Group((*elements, Filter(Prefixed("!", test))))]
        elif not isinstance(element, Filter):
            elements.append(element)
    is_changed = any(isinstance(each, Minus) and each not in elements for each in group.elements)
    return Group((*elements, *filters)) if is_changed else None


def keep_variables_apart(query: Query, context: Context) -> Node | None:
    """Oxigraph lets an EXISTS see a variable of the same name from a group that is not around it."""

    def apart(node: Node, seen: set[str]) -> Node:
        if isinstance(node, Exists):
            return _with_own_variables(node, seen, context)
        return node if isinstance(node, Query) else node.mapped(lambda child: apart(child, seen_by(child, node, seen)))

    return query.but(where=apart(query.where, set())) if any(find(query.where, Exists)) else None


def _means_not_exists(pattern: Group, rows: list[Node]) -> bool:
    shared = mentioned(pattern) & possibly_bound(*rows)
    is_plain = all(isinstance(element, Triple) for element in pattern.elements)
    return is_plain and bool(shared) and shared <= always_bound(*rows)


def _with_own_variables(test: Exists, shared: set[str], context: Context) -> Node:
    own = {name: context.names.fresh() for name in sorted(mentioned(test) - shared)}
    return substituted(test, lambda node: own.get(node.name) if isinstance(node, Variable) else None)
