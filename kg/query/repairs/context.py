"""What a repair knows of the query that it works on."""

from kg.query.sparql.datatypes import Datatypes
from kg.query.sparql.scope import mentioned
from kg.query.sparql.tree import Names, Query


class Context:
    def __init__(self, query: Query, datatypes: Datatypes) -> None:
        self.datatypes = datatypes
        self.names = Names(mentioned(query))
        self.delegated: dict[str, str] = {}
        """The expression that each of our own functions stands for, by the function's IRI."""

    def function_for(self, expression: str) -> str:
        """The IRI of a function by which Oxigraph has sparq work out this expression."""
        iri = f"urn:bibkg:function:{len(self.delegated)}"
        self.delegated[iri] = expression
        return iri
