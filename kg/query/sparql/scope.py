"""Which variables a pattern gives a value to."""

from collections.abc import Iterable, Iterator

from kg.query.sparql.tree import (
    Aggregate,
    Alias,
    Exists,
    Filter,
    Graph,
    Group,
    Iri,
    Literal,
    Node,
    Optional,
    Query,
    Service,
    Triple,
    Undefined,
    Union,
    Values,
    Variable,
    find,
)


def mentioned(*nodes: Node) -> set[str]:
    return {variable.name for node in nodes for variable in find(node, Variable)}


def read_by(expression: Node, *not_inside: type[Node]) -> list[str]:
    """The variables whose values an expression uses. Those of an EXISTS may be its own."""
    return [variable.name for variable in find(expression, Variable, not_inside=(Exists, *not_inside))]


def possibly_bound(*patterns: Node) -> set[str]:
    """The variables that are in scope after these patterns."""
    names: set[str] = set()
    for pattern in patterns:
        match pattern:
            case Triple():
                names |= {term.name for term in pattern.children() if isinstance(term, Variable)}
            case Variable(name) | Alias(_, Variable(name)):
                names.add(name)
            case Group() | Union() | Optional() | Graph():
                names |= possibly_bound(*pattern.children())
            case Service(_, group):
                names |= possibly_bound(group)
            case Values(parts) | Query(_, parts):
                names |= possibly_bound(*parts)
    return names


def visible(*patterns: Node) -> tuple[Variable, ...]:
    """What `*` stands for after these patterns, in the order in which the text first names them."""
    in_scope = possibly_bound(*patterns)
    names = (variable.name for pattern in patterns for variable in find(pattern, Variable) if not variable.is_hidden)
    return tuple(Variable(name) for name in dict.fromkeys(names) if name in in_scope)


def variables(names: set[str]) -> tuple[Variable, ...]:
    return tuple(map(Variable, sorted(names)))


def always_bound(*patterns: Node) -> set[str]:
    """The variables that have a value in every row that these patterns give."""
    names: set[str] = set()
    for pattern in patterns:
        match pattern:
            case Triple():
                names |= possibly_bound(pattern)
            case Group(elements):
                names |= always_bound(*elements)
            case Graph(name, group):
                names |= always_bound(group) | possibly_bound(name)
            case Service(_, group, is_silent=False):
                names |= always_bound(group)
            case Union(branches):
                names |= set.intersection(*map(always_bound, branches))
            case Values(columns, rows):
                for place, variable in enumerate(columns):
                    if not any(isinstance(row.terms[place], Undefined) for row in rows):
                        names.add(variable.name)
            case Alias(expression, variable) if _never_fails(expression, names):
                names.add(variable.name)
            case Query(_, head, where):
                inner = always_bound(where)
                computed = {each.variable.name for each in aliases(head) if _never_fails(each.expression, inner)}
                names |= (inner | computed) & possibly_bound(pattern)
    return names


def seen_by(child: Node, parent: Node, seen_by_parent: set[str]) -> set[str]:
    """The variables from outside a part of a pattern that its expressions can use."""
    if isinstance(child, Group) and not isinstance(parent, Optional | Exists):
        # Any other group is answered by itself.
        return set()
    if not isinstance(parent, Group):
        return seen_by_parent
    if isinstance(child, Filter):
        return seen_by_parent | possibly_bound(parent)
    return possibly_bound(*parent.elements[: parent.elements.index(child)])


def aliases(columns: Iterable[Node]) -> Iterator[Alias]:
    return (column for column in columns if isinstance(column, Alias))


def aggregates_of(query: Query) -> list[Aggregate]:
    parts = *query.head, *query.having, *query.order
    return [aggregate for part in parts for aggregate in find(part, Aggregate, not_inside=(Exists,))]


def is_grouped(query: Query) -> bool:
    return bool(query.keys or aggregates_of(query))


def pattern_of(query: Query) -> tuple[Node, ...]:
    """Its WHERE, and the VALUES that may follow the query."""
    return (query.where, query.values) if query.values else (query.where,)


def _never_fails(expression: Node, bound: set[str]) -> bool:
    if isinstance(expression, Variable):
        return expression.name in bound
    return isinstance(expression, Iri | Literal) or (isinstance(expression, Aggregate) and expression.name == "COUNT")
