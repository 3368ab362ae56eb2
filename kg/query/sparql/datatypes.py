"""What kinds of value each expression of a query can have, given the kinds that the graph's properties have."""

from collections.abc import Callable, Iterable
from functools import cached_property

from kg.model.namespaces import PREFIXES
from kg.query.sparql import tree
from kg.query.sparql.functions import AGGREGATES, FUNCTIONS
from kg.query.sparql.origins import Anything, PathEnd, origins_in
from kg.query.sparql.tree import Node

Kinds = frozenset[str]
"""Each is the name of an XSD datatype, such as "integer", or "langString", "node", "other" or "unknown"."""

UNKNOWN: Kinds = frozenset({"unknown"})
NODE: Kinds = frozenset({"node"})
NUMBERS: Kinds = frozenset({"integer", "decimal", "double", "float"})
TEXTS: Kinds = frozenset({"string", "langString"})
DATES: Kinds = frozenset({"gYear", "gYearMonth", "date"})
TIMES: Kinds = DATES | {"dateTime"}
DURATIONS: Kinds = frozenset({"duration", "dayTimeDuration", "yearMonthDuration"})

_INTEGER: Kinds = frozenset({"integer"})
_INTEGERS = {
    *("long", "int", "short", "byte", "unsignedLong", "unsignedInt", "unsignedShort", "unsignedByte"),
    *("positiveInteger", "nonNegativeInteger", "negativeInteger", "nonPositiveInteger"),
}


def kind_of(datatype: str) -> str:
    """An IRI or a blank node has no datatype."""
    if not datatype:
        return "node"
    if datatype == f"{PREFIXES['rdf']}langString":
        return "langString"
    name = datatype.removeprefix(PREFIXES["xsd"])
    return "other" if name == datatype else "integer" if name in _INTEGERS else name


def may_be(kinds: Kinds, wanted: Iterable[str]) -> bool:
    return "unknown" in kinds or not kinds.isdisjoint(wanted)


def families(kinds: Kinds) -> Kinds:
    """Two values can be compared if they are of one family. All numbers are."""
    return frozenset("number" if kind in NUMBERS else kind for kind in kinds)


class Datatypes:
    def __init__(self, query: tree.Query, of_property: Callable[[str], Kinds]) -> None:
        """Asking the graph for a property's kinds takes time, so nothing is worked out until it is needed."""
        self.of_property, self._query = of_property, query
        self._known: dict[tree.Variable, Kinds] = {}

    @cached_property
    def origins(self) -> dict[tree.Variable, tuple[Node, ...]]:
        return origins_in(self._query)

    def of(self, node: Node) -> Kinds:
        match node:
            case tree.Variable() if node in self.origins:
                if node not in self._known:
                    self._known[node] = self.of_any(self.origins[node])
                return self._known[node]
            case PathEnd(path, start, is_backwards):
                return self._at_end(path, start, is_backwards)
            case tree.Iri():
                return NODE
            case tree.Undefined():
                return frozenset()
            case tree.Literal(_, datatype) | tree.Function(datatype):
                return frozenset({kind_of(datatype)})
            case tree.Operation("+" | "-" | "*" | "/" as operator, (left, right)):
                return _of_arithmetic(operator, self.of(left), self.of(right))
            case tree.Prefixed("+" | "-", operand):
                return self.of(operand) & (NUMBERS | UNKNOWN)
            case tree.Operation() | tree.Prefixed() | tree.Membership() | tree.Exists():
                return frozenset({"boolean"})
            case tree.Call(name, arguments):
                return self._of_call(name, arguments)
            case tree.Aggregate(name, argument):
                return self._of_call(name, (argument,) if argument else ())
        return UNKNOWN

    def of_any(self, nodes: Iterable[Node]) -> Kinds:
        return frozenset().union(*map(self.of, nodes))

    def _of_call(self, name: str, arguments: tuple[Node, ...]) -> Kinds:
        signature = FUNCTIONS.get(name) or AGGREGATES[name]
        if signature.gives:
            return frozenset({signature.gives})
        match name, arguments:
            case "STRDT", (_, datatype):
                return frozenset({kind_of(datatype.value)}) if isinstance(datatype, tree.Iri) else UNKNOWN
            case "IF", (_, *choices):
                return self.of_any(choices)
            case (("SUM" | "AVG"), (argument,)):
                # Both give the integer 0 if there is nothing to add.
                return _of_arithmetic("/" if name == "AVG" else "+", self.of(argument), _INTEGER) | _INTEGER
        if signature.takes_text:
            return TEXTS if may_be(self.of_any(arguments[:1]), {"langString"}) else frozenset({"string"})
        return self.of_any(arguments)

    def _at_end(self, path: Node, start: Node, is_backwards: bool) -> Kinds:
        match path:
            case tree.Path("^", (step,)):
                return self._at_end(step, start, not is_backwards)
            case tree.Path("|", steps):
                return frozenset().union(*(self._at_end(step, start, is_backwards) for step in steps))
            case tree.Path("/", steps):
                return self._at_end(steps[0 if is_backwards else -1], Anything(), is_backwards)
            case tree.Path("+", (step,)):
                return self._at_end(step, start, is_backwards)
            case tree.Path("*" | "?", (step,)) if isinstance(start, tree.Iri):
                return NODE | self._at_end(step, start, is_backwards)
            case tree.Path():
                # A path of no steps ends where it starts, and a negated one may end anywhere.
                return UNKNOWN
        return NODE if is_backwards else self.of_property(path.value) if isinstance(path, tree.Iri) else UNKNOWN


def _of_arithmetic(operator: str, left: Kinds, right: Kinds) -> Kinds:
    results: set[str] = set()
    for one in left:
        for other in right:
            pair = {one, other}
            if "unknown" in pair:
                results |= NUMBERS if operator in "*/" or pair & NUMBERS else UNKNOWN
            elif pair <= NUMBERS:
                widest = next(kind for kind in ("double", "float", "decimal", "integer") if kind in pair)
                results.add("decimal" if operator == "/" and widest == "integer" else widest)
            elif operator == "-" and pair <= {"date", "dateTime"}:
                results.add("dayTimeDuration")
            elif pair & DURATIONS and operator in "+-":
                results |= pair & TIMES or {"duration"}
    return frozenset(results)
