"""Triple patterns and paths."""

from collections.abc import Iterator
from itertools import takewhile

from kg.model.namespaces import PREFIXES
from kg.query.repairs.context import Context
from kg.query.sparql.scope import possibly_bound, variables
from kg.query.sparql.tree import (
    Call,
    Filter,
    Group,
    Iri,
    Literal,
    Node,
    Operation,
    Path,
    Prefixed,
    Query,
    Row,
    Triple,
    Union,
    Values,
    Variable,
)


def start_from_text(group: Group, context: Context) -> Node | None:
    """Asked for the co-authors of the co-authors of "Ada Roe", sparq may pair all authors before it looks at the name.

    It does start from the few IRIs that a subquery gives. So the pattern with the text is repeated in one.
    """
    patterns = (element for element in group.elements if not isinstance(element, Filter))
    # Plain patterns and VALUES can be joined in any order.
    first = list(takewhile(lambda element: isinstance(element, Triple | Values), patterns))
    for triple in first if len(first) > 2 else ():
        if isinstance(triple, Triple) and (start := _with_its_texts(triple, first, group)):
            columns = variables(possibly_bound(*start))
            rest = (element for element in group.elements if element is triple or element not in start)
            return Group((Group((Query("SELECT", columns, Group(start)),)), *rest))
    return None


def _with_its_texts(triple: Triple, beside: list[Node], group: Group) -> tuple[Node, ...]:
    """The triple and what gives its object as text, or nothing if its object is not given so."""
    if not (isinstance(triple.subject, Variable) and isinstance(triple.predicate, Iri)):
        return ()
    if not isinstance(triple.object, Variable):
        return (triple,) if _is_text(triple.object) else ()
    value = triple.object
    for each in (*beside, *_conditions(group)):
        match each:
            case Values((Variable(value.name),), rows) if all(_is_text(row.terms[0]) for row in rows):
                return each, triple
            # Equal numbers or times may be different terms, and equal texts never are.
            case Operation("=", (Variable(value.name), text) | (text, Variable(value.name))) if _is_text(text):
                return triple.but(object=text), triple
    return ()


def _is_text(node: Node) -> bool:
    return isinstance(node, Literal) and node.datatype == f"{PREFIXES['xsd']}string"


def _conditions(group: Group) -> Iterator[Node]:
    """What the group's filters demand, with each side of && by itself."""
    waiting = [element.condition for element in group.elements if isinstance(element, Filter)]
    while waiting:
        if isinstance(condition := waiting.pop(), Operation) and condition.operator == "&&":
            waiting += condition.operands
        else:
            yield condition


def spell_out_path(triple: Triple, context: Context) -> Node | None:
    """Where two properties lead to one value, the standard has two rows for `p|q` and one for `!r`.

    Oxigraph has it the other way round.
    """
    start, path, end = triple.subject, triple.predicate, triple.object
    if not (isinstance(path, Path) and _branches(path)):
        return None
    if path.operator == "|":
        return Union(tuple(Group((Triple(start, step, end),)) for step in path.steps))
    if path.operator == "^":
        return Group((Triple(end, path.steps[0], start),))
    if path.operator == "/":
        stops = [start, *(context.names.fresh() for _ in path.steps[1:]), end]
        return Group(tuple(map(Triple, stops, path.steps, stops[1:])))
    columns = variables(possibly_bound(triple))
    return Group((Query("SELECT", columns, Group((triple,)), "DISTINCT"),))


def _branches(path: Node) -> bool:
    """Under *, + and ? each value is reached once in any case."""
    if not isinstance(path, Path) or path.operator in "*+?":
        return False
    return path.operator in "|!" or any(map(_branches, path.steps))


def reach_its_own_start(triple: Triple, context: Context) -> Node | None:
    """A path that may have no steps leads from a given term to itself. Oxigraph wants that term to be in the graph."""
    if not _may_have_no_steps(triple.predicate):
        return None
    match triple.subject, triple.object:
        case Variable(), Variable():
            return None
        case (Variable() as end, term) | (term, Variable() as end):
            others = Group((triple, Filter(Prefixed("!", Call("SAMETERM", (end, term))))))
            return Union((others, Group((Values((end,), (Row((term,)),)),))))
        case start, end:
            return Group(()) if vars(start) == vars(end) else None


def _may_have_no_steps(path: Node) -> bool:
    """A sequence does not count, since it passes through a term of the graph."""
    if not isinstance(path, Path) or path.operator in "/!":
        return False
    return path.operator in "*?" or any(map(_may_have_no_steps, path.steps))
