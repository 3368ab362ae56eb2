"""What a repair knows of the query that it works on."""

from kg.query.sparql.datatypes import Datatypes
from kg.query.sparql.scope import mentioned
from kg.query.sparql.tree import Names, Node, Query, Triple, Values, Variable, find


class Context:
    def __init__(self, query: Query, datatypes: Datatypes) -> None:
        self._query, self.datatypes = query, datatypes
        self.names = Names(mentioned(query))
        self.delegated: dict[str, str] = {}
        """The expression that each of our own functions stands for, by the function's IRI."""

    def variable_for(self, expression: Node) -> Variable:
        """A new variable, which is going to hold this expression's value."""
        variable = self.names.fresh()
        self.datatypes.origins[variable] = (expression,)
        return variable

    def is_matched(self, variable: Variable) -> bool:
        """Whether a pattern compares a variable of this name with the graph's own terms."""
        values = (triple.object for triple in find(self._query, Triple, not_inside=(Values,)))
        return any(isinstance(value, Variable) and value.name == variable.name for value in values)

    def function_for(self, expression: str) -> str:
        """The IRI of a function by which Oxigraph has sparq work out this expression."""
        iri = f"urn:bibkg:function:{len(self.delegated)}"
        self.delegated[iri] = expression
        return iri
