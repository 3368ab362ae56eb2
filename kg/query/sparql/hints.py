"""Notes on the parts of a user's query that cannot do what they seem to, although SPARQL allows them."""

from collections.abc import Callable, Iterator

from kg.query.display import did_you_mean, printable, shorten
from kg.query.engines.scalars import value_by_oxigraph
from kg.query.sparql import tree
from kg.query.sparql.datatypes import DATES, NUMBERS, TEXTS, TIMES, Datatypes, Kinds, families
from kg.query.sparql.functions import FUNCTIONS
from kg.query.sparql.printing import COMPARISONS, text
from kg.query.sparql.scope import aliases, is_grouped, pattern_of, possibly_bound, read_by, seen_by
from kg.query.sparql.tree import Node

_NAMES = {"node": "an IRI", "string": "text", "langString": "text with a language", "other": "of another datatype"}
_NAMES |= dict.fromkeys([*NUMBERS, "number"], "a number")
_YEARS = "kg:year is a work's year as a number"
_A_DATE = 'Write a date as "2020-01-31"^^xsd:date.'
_LONGEST_QUOTE = 60


def hints(query: tree.Query, kinds_of: Callable[[str], Kinds]) -> list[str]:
    """`kinds_of` tells the kinds of value that a property has."""
    notes, datatypes = [*_never_bound(query, set(), set())], Datatypes(query, kinds_of)
    for node in tree.find(query, Node, not_inside=(tree.Values, tree.Service)):
        notes += _wrong_kinds(node, datatypes)
    return [printable(note) for note in dict.fromkeys(notes)]


def _never_bound(node: Node, seen: set[str], in_exists: set[str]) -> Iterator[str]:
    """`seen` holds the variables from outside this node. Inside an EXISTS, the row's can be used at any depth."""
    used: list[str] = []
    match node:
        case tree.Query():
            seen = possibly_bound(*pattern_of(node), *aliases((*node.keys, *node.head)))
            used = [name for part in (*node.head, *node.keys, *node.having, *node.order) for name in read_by(part)]
            in_exists = set()
            yield from _not_grouped(node)
        case tree.Filter(expression) | tree.Alias(expression):
            used = read_by(expression)
        case tree.Exists():
            in_exists = in_exists | seen
        case tree.Values() | tree.Service():
            return
    for name in used:
        # An optional parameter is meant to stay unbound.
        if name not in seen | in_exists and not name.startswith("__"):
            suggestion = did_you_mean(f"?{name}", [f"?{each}" for each in seen])
            yield f"?{name} has no value where it is used: no pattern there binds it.{suggestion}"
    for child in node.children():
        yield from _never_bound(child, seen_by(child, node, seen), in_exists)


def _not_grouped(query: tree.Query) -> Iterator[str]:
    lost = possibly_bound(*pattern_of(query)) - possibly_bound(*query.keys, *aliases(query.head))
    for part in (*query.having, *query.order) if is_grouped(query) else ():
        for name in lost.intersection(read_by(part, tree.Aggregate)):
            yield f"?{name} has no value in HAVING or ORDER BY, because it is neither grouped nor aggregated."


def _wrong_kinds(node: Node, datatypes: Datatypes) -> Iterator[str]:
    match node:
        case tree.Literal(value) if datatypes.of(node) <= TIMES:
            if value_by_oxigraph(f"YEAR({text(node)})") is None:
                yield f"'{value}' is not {_named(datatypes.of(node))}. {_A_DATE}"
            elif datatypes.of(node) <= DATES and value_by_oxigraph(f"TIMEZONE({text(node)})"):
                yield f"'{value}' has a time zone, so it cannot be compared with the same date without one."
        case tree.Function(_, (tree.Literal() as given,)) if datatypes.of(node) <= {"date", "dateTime"}:
            if value_by_oxigraph(text(node)) is None:
                yield f"{_quote(given)} cannot be cast to {_named(datatypes.of(node))}."
        case tree.Operation(operator, (left, right)) if operator in COMPARISONS:
            yield from _comparing(operator, left, right, datatypes)
        case tree.Triple(_, tree.Iri(property), tree.Literal() as value):
            ours, theirs = datatypes.of_property(property), datatypes.of(value)
            if _are_unlike(ours, theirs):
                advice = f" {_YEARS}." * bool(ours & TIMES and theirs & NUMBERS)
                held = f"A value of {shorten(property)} is {_named(ours)}"
                yield f"{held}, and {_quote(value)} is {_named(theirs)}.{advice}"
        case tree.Membership(value, members) if members:
            yield from _never_equal(value, datatypes.of(value), datatypes.of_any(members))
        case tree.Operation("-", (left, right)) if datatypes.of(left) & TIMES and datatypes.of(right) & TIMES:
            for operand in left, right:
                yield from _needs(operand, datatypes, frozenset({"date", "dateTime"}), "a difference of dates")
        case tree.Operation("+" | "-" | "*" | "/", operands) if not datatypes.of(node) & TIMES:
            for operand in operands:
                yield from _needs(operand, datatypes, NUMBERS, "arithmetic")
        case tree.Aggregate("SUM" | "AVG" as name, Node() as argument):
            yield from _needs(argument, datatypes, NUMBERS, name)
        case tree.Call("YEAR" | "MONTH" | "DAY" as name, (argument,)):
            too_coarse = {"YEAR": set(), "MONTH": {"gYear"}, "DAY": {"gYear", "gYearMonth"}}[name]
            yield from _needs(argument, datatypes, TIMES - too_coarse, name)
        case tree.Call(name, arguments) if FUNCTIONS[name].takes_text:
            for argument in arguments if name == "CONCAT" else arguments[:1]:
                yield from _needs(argument, datatypes, TEXTS, name)
        case tree.Function(_, (argument,)) if datatypes.of(node) <= NUMBERS | {"date", "dateTime"}:
            family = NUMBERS | {"boolean"} if datatypes.of(node) <= NUMBERS else frozenset({"date", "dateTime"})
            yield from _needs(argument, datatypes, family | {"string"}, "this cast")


def _comparing(operator: str, left: Node, right: Node, datatypes: Datatypes) -> Iterator[str]:
    if isinstance(left, tree.Literal):
        left, right = right, left
    ours, theirs = datatypes.of(left), datatypes.of(right)
    if operator in ("=", "!="):
        yield from _never_equal(left, ours, theirs)
    elif ours and theirs and "unknown" not in ours | theirs:
        if ours == theirs == {"node"}:
            yield f"IRIs have no order, so {operator} holds for none. Compare STR({_quote(left)}) instead."
        elif unlike := families(ours) - families(theirs):
            failing = f"Where {_quote(left)} is {_named(unlike)}, it cannot be compared with {_named(theirs)}"
            yield f"{failing}, and such rows fail the test.{_remedy(left, ours, theirs)}"
        elif len(families(theirs)) > 1:
            failing = f"{_quote(right)} may be {_named(theirs)}, and values of two types cannot be compared"
            yield f"{failing}: such rows fail the test.{_remedy(right, theirs, ours)}"


def _never_equal(value: Node, ours: Kinds, theirs: Kinds) -> Iterator[str]:
    if _are_unlike(ours, theirs):
        yield f"{_quote(value)} is {_named(ours)}, which never equals {_named(theirs)}.{_remedy(value, ours, theirs)}"


def _are_unlike(ours: Kinds, theirs: Kinds) -> bool:
    return bool(ours and theirs) and "unknown" not in ours | theirs and families(ours).isdisjoint(families(theirs))


def _needs(value: Node, datatypes: Datatypes, wanted: Kinds, user: str) -> Iterator[str]:
    if unfit := datatypes.of(value) - wanted - {"unknown"}:
        yield f"Where {_quote(value)} is {_named(unfit)}, {user} gives nothing.{_remedy(value, unfit, wanted)}"


def _remedy(value: Node, kinds: Kinds, wanted: Kinds) -> str:
    if kinds & TIMES and wanted & NUMBERS:
        return f" {_YEARS}, and so is YEAR({_quote(value)})."
    if (kinds & {"gYear", "gYearMonth"} and wanted & TIMES) or (kinds & DATES and wanted & {"gYear", "gYearMonth"}):
        return " kg:date holds a whole date for every dated work."
    if kinds & TIMES and wanted & TIMES:
        return f" Use xsd:{'date' if 'date' in wanted else 'dateTime'}({_quote(value)})."
    if kinds <= TEXTS and wanted & NUMBERS:
        return f" Use xsd:integer({_quote(value)}) or xsd:decimal({_quote(value)})."
    if kinds <= TIMES and wanted == {"string"}:
        return f" {_A_DATE}"
    return f" Use STR({_quote(value)})." if wanted & TEXTS else ""


def _named(kinds: Kinds) -> str:
    return " or ".join(sorted({_NAMES.get(kind, f"an xsd:{kind}") for kind in kinds}))


def _quote(node: Node) -> str:
    return written if len(written := text(node)) <= _LONGEST_QUOTE else f"{written[:_LONGEST_QUOTE]}…"
