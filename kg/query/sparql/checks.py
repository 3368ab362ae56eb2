"""The rules of SPARQL for variables and aggregates, which its grammar does not hold."""

from kg.errors import QueryError
from kg.query.sparql.scope import is_grouped, pattern_of, possibly_bound, read_by
from kg.query.sparql.tree import Aggregate, Alias, Exists, Filter, Group, Node, Query, Values, Variable, find


def check_variables(query: Query) -> None:
    for node in find(query, Node, not_inside=(Values,)):
        if isinstance(node, Group):
            _check_group(node)
        elif isinstance(node, Query) and node.form == "SELECT":
            _check_columns(node)


def _check_group(group: Group) -> None:
    for place, element in enumerate(group.elements):
        if isinstance(element, Alias):
            _check_new(element.variable, possibly_bound(*group.elements[:place]))
        if isinstance(element, Alias | Filter):
            for aggregate in find(element, Aggregate, not_inside=(Exists,)):
                raise QueryError(
                    f"Syntax error: {aggregate.name} cannot stand in FILTER or BIND. Use HAVING, or a subquery."
                )


def _check_columns(query: Query) -> None:
    is_group = is_grouped(query)
    known = possibly_bound(*query.keys) if is_group else possibly_bound(*pattern_of(query))
    for column in query.head:
        used = read_by(column.expression if isinstance(column, Alias) else column, Aggregate)
        if is_group and (loose := [name for name in used if name not in known]):
            raise QueryError(
                "Syntax error: with GROUP BY or an aggregate, every selected variable must be grouped or aggregated, "
                f"and ?{loose[0]} is not."
            )
        if isinstance(column, Alias):
            _check_new(column.variable, known)
            known.add(column.variable.name)
    if len(possibly_bound(*query.head)) < len(query.head):
        raise QueryError("Syntax error: a variable is selected twice.")


def _check_new(variable: Variable, bound: set[str]) -> None:
    if variable.name in bound:
        raise QueryError(f"Syntax error: ?{variable.name} has a value already, so AS cannot give it another.")
