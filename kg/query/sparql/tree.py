"""The syntax tree of a query. It has full IRIs, one triple to a pattern, no brackets, and no `*` for all variables."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self, TypeVar, dataclass_transform


@dataclass_transform(eq_default=False)
class Node:
    """A node is never changed, so one node may stand in several places and in several trees."""

    def __init_subclass__(cls) -> None:
        dataclass(cls, eq=False, repr=False)

    def children(self) -> Iterator["Node"]:
        for field in vars(self).values():
            if isinstance(field, Node):
                yield field
            elif isinstance(field, tuple):
                yield from field

    def but(self, **changes: Any) -> Self:
        return type(self)(**vars(self) | changes)

    def mapped(self, change: Callable[["Node"], "Node"]) -> Self:
        """This node, with each of its children changed."""
        changes: dict[str, object] = {}
        for name, field in vars(self).items():
            if isinstance(field, Node):
                changes[name] = change(field)
            elif isinstance(field, tuple):
                changes[name] = tuple(map(change, field))
        return self.but(**changes) if changes else self


SomeNode = TypeVar("SomeNode", bound=Node)


def find(node: Node, kind: type[SomeNode], *, not_inside: tuple[type[Node], ...] = ()) -> Iterator[SomeNode]:
    """The nodes of a kind, this one included, in the order of the text."""
    waiting = [node]
    while waiting:
        if isinstance(each := waiting.pop(), kind):
            yield each
        if not isinstance(each, not_inside):
            waiting += reversed([*each.children()])


def substituted(node: Node, replacement: Callable[[Node], Node | None]) -> Node:
    """The tree with each of the outermost nodes that have a replacement replaced."""
    return replacement(node) or node.mapped(lambda child: substituted(child, replacement))


# Terms


class Variable(Node):
    name: str
    is_hidden: bool = False  # It stands for a blank node, or a repair added it.


class Iri(Node):
    value: str


class Literal(Node):
    value: str
    datatype: str
    language: str = ""
    is_bare: bool = False  # A number or a truth value may stand without quotes.


class Blank(Node):
    """Only a CONSTRUCT's template has these. In a pattern, a blank node becomes a hidden variable."""

    label: str


class Undefined(Node):
    pass


# Expressions


class Operation(Node):
    """Comparisons and arithmetic have two operands, and `||` and `&&` may have more."""

    operator: str
    operands: tuple[Node, ...]


class Prefixed(Node):
    operator: str
    operand: Node


class Membership(Node):
    """IN. NOT IN is its negation."""

    value: Node
    members: tuple[Node, ...]


class Call(Node):
    """A function of the language, with its name in capitals."""

    name: str
    arguments: tuple[Node, ...]


class Function(Node):
    """A function that an IRI names, such as a cast."""

    iri: str
    arguments: tuple[Node, ...]


class Aggregate(Node):
    name: str
    argument: Node | None  # COUNT(*) has none.
    is_distinct: bool = False
    separator: str | None = None


class Exists(Node):
    """NOT EXISTS is its negation."""

    group: "Group"


class Template(Node):
    """SPARQL that a repair wrote, in which %0, %1 and so on stand for the arguments. It may use the prefix xsd."""

    text: str
    arguments: tuple[Node, ...]


def template(text: str, *arguments: Node) -> Template:
    return Template(text, arguments)


# Patterns


class Path(Node):
    """The operator is | or / between the steps, ^ or ! before them, or ?, * or + after the one step."""

    operator: str
    steps: tuple[Node, ...]


class Triple(Node):
    subject: Node
    predicate: Node
    object: Node


class Group(Node):
    elements: tuple[Node, ...]


class Union(Node):
    branches: tuple[Group, ...]


class Optional(Node):
    group: Group


class Minus(Node):
    group: Group


class Graph(Node):
    name: Node
    group: Group


class Service(Node):
    endpoint: Node
    group: Group
    is_silent: bool


class Filter(Node):
    condition: Node


class Alias(Node):
    """`expression AS ?variable`: a BIND in a group, or a computed column or key."""

    expression: Node
    variable: Variable


class Row(Node):
    terms: tuple[Node, ...]


class Values(Node):
    variables: tuple[Variable, ...]
    rows: tuple[Row, ...]


# Queries


class Order(Node):
    expression: Node
    is_descending: bool


class Query(Node):
    """A whole query, or a SELECT inside one."""

    form: str
    head: tuple[Node, ...]
    """The columns of a SELECT, the template of a CONSTRUCT, or the things of a DESCRIBE."""
    where: Group
    duplicates: str = ""  # DISTINCT or REDUCED
    keys: tuple[Node, ...] = ()
    having: tuple[Node, ...] = ()
    order: tuple[Order, ...] = ()
    limit: int | None = None
    offset: int | None = None
    values: Values | None = None
    base: str = ""
    datasets: str = ""  # its FROM clauses


def has_service(query: Query) -> bool:
    return any(find(query, Service, not_inside=(Values,)))


class Names:
    """Makes variables that a query does not have."""

    def __init__(self, taken: set[str]) -> None:
        self._taken, self._count = taken, 0

    def fresh(self) -> Variable:
        self._count += 1
        return self.fresh() if (name := f"kg{self._count}") in self._taken else Variable(name, is_hidden=True)
