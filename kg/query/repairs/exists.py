"""EXISTS as a join. sparq answers the whole pattern of an EXISTS again for each row, which takes quadratic time.

The pattern is answered once instead, for the variables that it shares with the row, and OPTIONAL marks the rows for
which it has a match. A pattern may use a value of the row that it does not bind itself, as in
`NOT EXISTS { ?work dcterms:creator ?other FILTER (?other != ?author) }`. It is then first joined to all such values.
"""

from kg.errors import QueryError
from kg.model.namespaces import PREFIXES
from kg.query.repairs.context import Context
from kg.query.sparql import tree
from kg.query.sparql.functions import CHANGING
from kg.query.sparql.scope import always_bound, is_grouped, mentioned, possibly_bound, variables
from kg.query.sparql.tree import Alias, Call, Exists, Filter, Group, Node, Query, Variable, find, substituted

Elements = tuple[Node, ...]

_TRUE = tree.Literal("true", f"{PREFIXES['xsd']}boolean", is_bare=True)
_UNBOUND = tree.Iri("urn:bibkg:unbound")
# Each shared variable that may be unbound doubles the joins.
_MOST_UNCERTAIN = 3


def as_joins(query: Query, context: Context) -> Node | None:
    if not any(find(query, Exists, not_inside=(tree.Values,))):
        return None
    joiner = _Joiner(context.names)
    where, joins = joiner.group(query.where), list[Node]()

    def for_each_row(node: Node) -> Node:
        # A column may use an earlier one, which has no value yet where the join is made.
        later = possibly_bound(*query.head, *query.keys, *filter(None, [query.values])) - possibly_bound(where)
        return joiner.marked(node, (where,), joins, later)

    def in_aggregates(node: Node) -> Node:
        return substituted(node, lambda each: for_each_row(each) if isinstance(each, tree.Aggregate) else None)

    change = in_aggregates if is_grouped(query) else for_each_row
    head, having, order = (tuple(map(change, part)) for part in (query.head, query.having, query.order))
    keys = tuple(map(for_each_row, query.keys))
    return query.but(where=Group((where, *joins)) if joins else where, head=head, keys=keys, having=having, order=order)


def refuse_limits(query: Query, context: Context) -> None:
    """Some stores apply a LIMIT inside an EXISTS for each row, and others once."""
    for test in find(query, Exists, not_inside=(tree.Values, tree.Service)):
        for inner in find(test, Query, not_inside=(tree.Values, tree.Service)):
            is_cut = inner.limit is not None or inner.offset
            if is_cut and possibly_bound(inner) & _outside(query, test):
                raise QueryError(
                    "Stores disagree on LIMIT and OFFSET in an EXISTS that shares a variable with its row. "
                    "Leave them out, or move the subquery out of the EXISTS."
                )


def _outside(query: Query, test: Exists) -> set[str]:
    return mentioned(substituted(query, lambda node: _TRUE if node is test else None))


class _Joiner:
    def __init__(self, names: tree.Names) -> None:
        self._names = names

    def group(self, group: Group, left: Elements = ()) -> Group:
        """`left` is what stands before an OPTIONAL, whose filters see those variables too."""
        filters = [element for element in group.elements if isinstance(element, Filter)]
        patterns = tuple(element for element in group.elements if not isinstance(element, Filter))
        inside_exists = mentioned(*(test for each in filters for test in find(each, Exists)))
        from_left = (inside_exists & possibly_bound(*left)) - always_bound(*patterns)
        elements: list[Node] = []
        for element in patterns:
            before = tuple(elements)
            elements.append(
                self.marked(element, before, elements) if isinstance(element, Alias) else self._nested(element, before)
            )
        if from_left and from_left <= always_bound(*left) and _is_repeatable(*left):
            elements.append(_values_of(from_left, left))
            from_left = set()
        rows = tuple(elements)
        conditions = [self.marked(each, rows, elements, from_left) for each in filters]
        return Group((*elements, *conditions))

    def marked(self, node: Node, rows: Elements, joins: list[Node], unseen: set[str] | None = None) -> Node:
        """The node with a test of a mark in place of each EXISTS. What makes the marks is added to `joins`.

        An EXISTS stays if it uses one of the `unseen` variables, which have values that `rows` does not give.
        """

        def replacement(test: Node) -> Node | None:
            if not isinstance(test, Exists):
                return None
            shared = mentioned(test) & possibly_bound(*rows)
            uncertain = sorted(shared - always_bound(*rows))
            if mentioned(test) & (unseen or set()) or len(uncertain) > _MOST_UNCERTAIN or not _can_join(test, shared):
                return test
            if not _is_repeatable(test, *rows) and not _stands_alone(test.group, shared):
                return test
            return self._by_cases(test.group, shared, uncertain, rows, joins)

        return substituted(node, replacement)

    def _nested(self, element: Node, before: Elements) -> Node:
        match element:
            case Group():
                return self.group(element)
            case tree.Optional(group):
                return tree.Optional(self.group(group, before))
            case tree.Union() | tree.Minus():
                return element.mapped(lambda group: self._nested(group, ()))
        return element

    def _by_cases(
        self, pattern: Group, shared: set[str], uncertain: list[str], rows: Elements, joins: list[Node]
    ) -> Node:
        """Where a row leaves a variable unbound, that variable is the pattern's own."""
        if not uncertain:
            return self._mark(pattern, shared, rows, joins)
        name, *rest = uncertain
        bound = self._by_cases(pattern, shared, rest, rows, joins)
        unbound = self._by_cases(pattern, shared - {name}, rest, rows, joins)
        return Call("IF", (Call("BOUND", (Variable(name),)), bound, unbound))

    def _mark(self, pattern: Group, shared: set[str], rows: Elements, joins: list[Node]) -> Node:
        mark, columns = self._names.fresh(), list[Node]()
        for variable in variables(shared):
            if variable.name in always_bound(*rows):
                columns.append(variable)
            else:
                # An unbound variable would join with every value, and take it on.
                key = self._names.fresh()
                joins.append(Alias(Call("COALESCE", (variable, _UNBOUND)), key))
                columns.append(Alias(variable, key))
        if len(columns) == 1:
            # For a join on one variable sparq sorts the rows, which would undo the order of a subquery.
            joins.append(second := Alias(_TRUE, self._names.fresh()))
            columns.append(second)
        where = _given(pattern, shared, _values_of(shared, rows))
        matches = Query("SELECT", (*columns, Alias(_TRUE, mark)), where, "DISTINCT", limit=None if shared else 1)
        joins.append(tree.Optional(Group((matches,))))
        return Call("BOUND", (mark,))


def _values_of(names: set[str], rows: Elements) -> Group:
    """Each combination of values that these variables have in the rows."""
    columns = variables(names)
    tests = (Filter(Call("BOUND", (each,))) for each in columns if each.name not in always_bound(*rows))
    return Group((Query("SELECT", columns, Group((*_needed_for(names, rows), *tests)), "DISTINCT"),))


def _needed_for(names: set[str], rows: Elements) -> Elements:
    """Without the clauses that only add other variables. Earlier marks are such, and each would double the query."""
    kept: Elements = ()
    for place, element in reversed(list(enumerate(rows))):
        added = possibly_bound(element) - always_bound(*rows[:place])
        if not isinstance(element, Alias | tree.Optional) or added & (names | mentioned(*kept)):
            kept = element, *kept
    return kept


def _given(group: Group, shared: set[str], values: Group) -> Group:
    """The group, with the row's values joined to it and to each group inside it that needs them."""
    if _stands_alone(group, shared):
        return group

    def inner(node: Node) -> Node | None:
        if isinstance(node, Group):
            return node if _is_closed(node, shared) else _given(node, shared, values)
        return node if isinstance(node, Query | Exists | tree.Values) else None

    elements = (Group((each,)) if isinstance(each, Query) else substituted(each, inner) for each in group.elements)
    return Group((values, *elements))


def _stands_alone(group: Group, shared: set[str]) -> bool:
    return shared <= always_bound(group) and _is_closed(group, shared)


def _is_closed(node: Node, shared: set[str]) -> bool:
    """Whether the pattern binds each shared variable before it uses it, so that joining later changes nothing."""
    if not isinstance(node, Group):
        return not isinstance(node, tree.Union | tree.Optional | tree.Minus) or all(
            _is_closed(group, shared) for group in node.children()
        )
    for place, element in enumerate(node.elements):
        if isinstance(element, Filter | Alias | tree.Optional | tree.Minus):
            seen = node.elements if isinstance(element, Filter) else node.elements[:place]
            if not mentioned(element) & shared <= always_bound(*seen):
                return False
        if not _is_closed(element, shared):
            return False
    return True


def _can_join(test: Exists, shared: set[str]) -> bool:
    """The standard does not say what it means for the pattern to assign to one of the row's variables."""
    assigned = {alias.variable.name for alias in find(test, Alias)}
    return not assigned & shared and not any(find(test, tree.Graph))


def _is_repeatable(*nodes: Node) -> bool:
    return not any(call.name in CHANGING for node in nodes for call in find(node, Call))
