"""Turns a query about one thing into a query about many."""

from collections.abc import Iterable

from kg.query.sparql import tree

ANY_THING = "urn:bibkg:any-thing"

_PAGE = tree.Variable("thingOfThePage")


def for_each(query: tree.Query, things: Iterable[str]) -> tree.Query:
    """For each of the things, the rows that the query gives for `ANY_THING`. A further, first column says whose."""
    return _for_each(query, tree.Values((_PAGE,), tuple(tree.Row((tree.Iri(iri),)) for iri in things)))


def without_column(query: tree.Query, name: str) -> tree.Query:
    """The query without this column, and without the optional parts and BINDs that only the column needed."""
    head = tuple(column for column in query.head if not (isinstance(column, tree.Variable) and column.name == name))
    if len(head) == len(query.head):
        return query
    needed, kept = _variables(*head, *query.keys, *query.having, *query.order), list[tree.Node]()
    for place, element in reversed(list(enumerate(query.where.elements))):
        adds = _variables(element) - _variables(*query.where.elements[:place])
        if adds & needed or not (adds and isinstance(element, tree.Optional | tree.Alias)):
            kept.insert(0, element)
            needed |= _variables(element)
    return query.but(head=head, where=tree.Group(tuple(kept)))


def _variables(*nodes: tree.Node) -> set[str]:
    return {variable.name for node in nodes for variable in tree.find(node, tree.Variable)}


def _for_each(node: tree.SomeNode, things: tree.Values) -> tree.SomeNode:
    """A variable takes the place of the one thing. Every SELECT gives that variable, and groups by it."""
    if not _names_the_thing(node):
        return node
    changed = node.mapped(lambda child: _PAGE if _is_the_thing(child) else _for_each(child, things))
    if isinstance(changed, tree.Group) and any(_names_the_thing(each, tree.Group) for each in node.children()):
        return changed.but(elements=(things, *changed.elements))
    if isinstance(changed, tree.Query):
        is_grouped = changed.keys or any(any(tree.find(column, tree.Aggregate)) for column in changed.head)
        return changed.but(head=(_PAGE, *changed.head), keys=(_PAGE, *changed.keys) if is_grouped else (), limit=None)
    return changed


def _is_the_thing(node: tree.Node) -> bool:
    return isinstance(node, tree.Iri) and node.value == ANY_THING


def _names_the_thing(node: tree.Node, *not_inside: type[tree.Node]) -> bool:
    return any(map(_is_the_thing, tree.find(node, tree.Iri, not_inside=not_inside)))
