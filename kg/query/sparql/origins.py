"""Where each use of a variable in an expression may get its value from."""

from collections.abc import Collection, Iterable

from kg.query.sparql import tree
from kg.query.sparql.scope import aliases, pattern_of, possibly_bound
from kg.query.sparql.tree import Node

Scope = dict[str, tuple[Node, ...]]
"""The origins of each variable, by its name. An origin is an expression or one of the two nodes below."""


class PathEnd(Node):
    """Whatever a property or a path leads to."""

    path: Node
    start: Node
    is_backwards: bool = False


class Anything(Node):
    pass


_A_NODE = tree.Iri("urn:bibkg:any-node")


def origins_in(query: tree.Query) -> dict[tree.Variable, tuple[Node, ...]]:
    """Variables of one name have other origins in another branch or subquery, so the keys are the tree's own nodes."""
    tracer = _Tracer()
    tracer.pattern(query, {})
    return tracer.origins


def columns_from(query: tree.Query, properties: Collection[str]) -> set[str]:
    """The columns whose values come from one of these properties, or are computed from such values but not counted."""
    tracer = _Tracer()
    columns = tracer.pattern(query, {})

    def comes_from(origin: Node) -> bool:
        match origin:
            case PathEnd(path, _, is_backwards):
                return not is_backwards and any(step.value in properties for step in tree.find(path, tree.Iri))
            case tree.Variable():
                return any(map(comes_from, tracer.origins.get(origin, ())))
            case tree.Aggregate("COUNT" | "SUM") | tree.Exists():
                return False
            case tree.Call("IF", (_, *values)):
                return any(map(comes_from, values))
        return any(map(comes_from, origin.children()))

    return {name for name, origins in columns.items() if any(map(comes_from, origins))}


class _Tracer:
    def __init__(self) -> None:
        self.origins: dict[tree.Variable, tuple[Node, ...]] = {}

    def pattern(self, node: Node, row: Scope) -> Scope:
        """What a pattern binds. Inside an EXISTS, `row` holds what is bound around it."""
        match node:
            case tree.Triple(subject, predicate, value):
                ends = PathEnd(predicate, value, is_backwards=True), _A_NODE, PathEnd(predicate, subject)
                return _merged(_giving(term, end) for term, end in zip(node.children(), ends, strict=True))
            case tree.Values(variables, rows):
                return {each.name: tuple(data.terms[place] for data in rows) for place, each in enumerate(variables)}
            case tree.Group():
                return self._group(node, row, {})
            case tree.Union(branches):
                return _merged(self.pattern(branch, row) for branch in branches)
            case tree.Graph(name, group):
                return _merged([_giving(name, _A_NODE), self.pattern(group, row)])
            case tree.Service():
                return dict.fromkeys(possibly_bound(node), (Anything(),))
            case tree.Minus(group):
                self.pattern(group, row)
            case tree.Query():
                return self._query(node)
        return {}

    def _group(self, group: tree.Group, row: Scope, left: Scope) -> Scope:
        """The filters of an OPTIONAL also see what stands to its `left`."""
        bound: Scope = {}
        for element in group.elements:
            if isinstance(element, tree.Optional):
                added = self._group(element.group, row, bound)
            elif isinstance(element, tree.Alias):
                added = self._alias(element, _merged([row, bound]))
            else:
                added = self.pattern(element, row)
            bound = _merged([bound, added])
        seen = _merged([row, left, bound])
        for element in group.elements:
            if isinstance(element, tree.Filter):
                self._expression(element, seen)
        return bound

    def _query(self, query: tree.Query) -> Scope:
        bound = _merged(self.pattern(pattern, {}) for pattern in pattern_of(query))
        for alias in aliases((*query.keys, *query.head)):
            bound = _merged([bound, self._alias(alias, bound)])
        for part in (*query.keys, *query.having, *query.order):
            if not isinstance(part, tree.Alias):
                self._expression(part, bound)
        return {name: bound.get(name, ()) for name in possibly_bound(query)}

    def _alias(self, alias: tree.Alias, seen: Scope) -> Scope:
        self._expression(alias.expression, seen)
        return _giving(alias.variable, alias.expression)

    def _expression(self, expression: Node, seen: Scope) -> None:
        for node in tree.find(expression, Node, not_inside=(tree.Exists,)):
            if isinstance(node, tree.Variable):
                self.origins[node] = seen.get(node.name, ())
            elif isinstance(node, tree.Exists):
                self.pattern(node.group, seen)


def _giving(term: Node, origin: Node) -> Scope:
    return {term.name: (origin,)} if isinstance(term, tree.Variable) else {}


def _merged(scopes: Iterable[Scope]) -> Scope:
    merged: Scope = {}
    for scope in scopes:
        for name, origins in scope.items():
            merged[name] = merged.get(name, ()) + origins
    return merged
