"""Dates. sparq knows only xsd:dateTime well, and a work is dated by a year, a month or a day."""

from kg.errors import QueryError
from kg.model.namespaces import PREFIXES
from kg.query.engines.scalars import value_by_oxigraph
from kg.query.repairs.context import Context
from kg.query.sparql.datatypes import DATES, DURATIONS, TIMES, Kinds, may_be
from kg.query.sparql.printing import text
from kg.query.sparql.scope import mentioned
from kg.query.sparql.tree import Aggregate, Call, Function, Literal, Node, Operation, Order, substituted, template

_IS_DATE = "DATATYPE(%0) IN (xsd:gYear, xsd:gYearMonth, xsd:date)"
_NOTHING = "COALESCE()"
# A date's groups are its year, month, day and time zone.
_PARTS = r'"^(-?[0-9]+)(?:-([0-9]{2})(?:-([0-9]{2}))?)?(Z|[+-][0-9]{2}:[0-9]{2})?$"'
_GROUPS = {"YEAR": 1, "MONTH": 2, "DAY": 3}
# A year sorts before its January, and that before its first day, by a fraction of a second.
_INSTANT = (
    'xsd:dateTime(IF(DATATYPE(%0) = xsd:gYear, CONCAT(SUBSTR(STR(%0), 1, 4), "-01-01T00:00:00.1Z"), '
    'IF(DATATYPE(%0) = xsd:gYearMonth, CONCAT(SUBSTR(STR(%0), 1, 7), "-01T00:00:00.2Z"), '
    'CONCAT(SUBSTR(STR(%0), 1, 10), "T00:00:00.3Z"))))'
)
# The days since a fixed day. Years are counted from March, so that a leap day comes last.
_YEAR = "(xsd:integer(SUBSTR(STR(%0), 1, 4)) - IF(xsd:integer(SUBSTR(STR(%0), 6, 2)) < 3, 1, 0))"
_MONTH = "(xsd:integer(SUBSTR(STR(%0), 6, 2)) + IF(xsd:integer(SUBSTR(STR(%0), 6, 2)) < 3, 9, -3))"
_DAYS = (
    f"((365 * {_YEAR} + FLOOR({_YEAR} / 4) + FLOOR({_YEAR} / 400) + FLOOR((153 * {_MONTH} + 2) / 5) "
    f"+ xsd:integer(SUBSTR(STR(%0), 9, 2))) - FLOOR({_YEAR} / 100))"
)
# What the text of each type looks like, and what turns it into an xsd:dateTime, which the engines can check
_CASTS = {"gYear": (4, "-01-01T00:00:00"), "gYearMonth": (7, "-01T00:00:00"), "date": (10, "T00:00:00")}


def parts(call: Call, context: Context) -> Node | None:
    """sparq gives no YEAR, MONTH, DAY or TZ of a date."""
    if call.name not in (*_GROUPS, "TZ") or not may_be(context.datatypes.of(call.arguments[0]), DATES):
        return None
    part = f'REPLACE(STR(%0), {_PARTS}, "${_GROUPS.get(call.name, 4)}")'
    value = f"xsd:integer({part})" if call.name in _GROUPS else part
    return template(f"IF({_IS_DATE}, {value}, %1)", call.arguments[0], call)


def sort_by_time(key: Order, context: Context) -> Node | None:
    """Both engines sort by type first, which puts every year after every day, or before it."""
    if not _mixes_precisions(context.datatypes.of(key.expression)):
        return None
    return key.but(expression=template(f"COALESCE(IF({_IS_DATE}, {_INSTANT}, %0), %0)", key.expression))


def first_and_last(aggregate: Aggregate, context: Context) -> Node | None:
    """MIN and MAX go by type first too. The text of a date is in order of time, and its length tells the type."""
    if aggregate.name not in ("MIN", "MAX") or not aggregate.argument:
        return None
    if not _mixes_precisions(context.datatypes.of(aggregate.argument)):
        return None

    def extreme(condition: str) -> Aggregate:
        assert aggregate.argument
        dated = template(f"IF({condition}, %0, {_NOTHING})", aggregate.argument)
        return Aggregate(aggregate.name, Call("STR", (dated,)))

    datatype = (
        'IF(CONTAINS(%0, "T"), xsd:dateTime, IF(REGEX(%0, "^-?[0-9]+-[0-9]{2}-[0-9]{2}($|[Z+-])"), xsd:date, '
        'IF(REGEX(%0, "^-?[0-9]+-[0-9]{2}($|[Z+-])"), xsd:gYearMonth, xsd:gYear)))'
    )
    # Without a date among the values, the engine's own answer is right, and it knows time zones.
    return template(
        f"COALESCE(IF(isLITERAL(%1), STRDT(%0, {datatype}), {_NOTHING}), %2)",
        extreme(f"{_IS_DATE} || DATATYPE(%0) = xsd:dateTime"),
        extreme(_IS_DATE),
        aggregate,
    )


def casts(cast: Function, context: Context) -> Node | None:
    """sparq casts to no date, and from none."""
    name = cast.iri.removeprefix(PREFIXES["xsd"])
    if name not in TIMES or len(cast.arguments) != 1:
        return None
    if name == "dateTime":
        midnight = 'xsd:dateTime(CONCAT(SUBSTR(STR(%0), 1, 10), "T00:00:00", SUBSTR(STR(%0), 11)))'
        return template(f"IF(DATATYPE(%0) = xsd:date, {midnight}, xsd:dateTime(%0))", *cast.arguments)
    length, rest = _CASTS[name]
    checked = f'STR(xsd:dateTime(CONCAT(SUBSTR(STR(%0), 1, {length}), "{rest}")))'
    ends_there = f'REGEX(STR(%0), "^.{{{length}}}($|[-+TZ])")'
    return template(f"IF({ends_there}, STRDT(SUBSTR({checked}, 1, {length}), xsd:{name}), {_NOTHING})", *cast.arguments)


def arithmetic(operation: Operation, context: Context) -> Node | None:
    """sparq does none. A fixed time is worked out beforehand, and the days between two dates are counted."""
    if operation.operator not in ("+", "-"):
        return None
    left, right = map(context.datatypes.of, operation.operands)
    if not (left & (TIMES | DURATIONS) and right & (TIMES | DURATIONS)):
        return None
    if not mentioned(operation) and (value := value_by_oxigraph(text(substituted(operation, _as_duration)))):
        return Literal(value.value, value.datatype.value)
    if operation.operator != "-" or (left | right) & {"dateTime", *DURATIONS}:
        raise QueryError(
            "Only two dates can be subtracted, and a duration added only to a fixed time such as NOW(). "
            "Use xsd:date() to leave out the time of day, or compute with YEAR()."
        )
    one, other = (template(f"IF(DATATYPE(%0) = xsd:date, {_DAYS}, {_NOTHING})", each) for each in operation.operands)
    spelt = 'REPLACE(REPLACE(STR(xsd:integer(%0 - %1)), "([0-9]+)", "P${1}D"), "P0D", "PT0S")'
    return template(f"COALESCE(STRDT({spelt}, xsd:dayTimeDuration), %2)", one, other, operation)


def refuse_durations(node: Node, context: Context) -> None:
    """sparq orders durations by their text, so that P9D comes after P10D, and it cannot add them up."""
    match node:
        case Operation("<" | "<=" | ">" | ">=" | "*" | "/") | Order() | Aggregate("MIN" | "MAX" | "SUM" | "AVG"):
            if context.datatypes.of_any(node.children()) & DURATIONS:
                raise QueryError(
                    "Durations cannot be compared, sorted or added up. The days of a difference of dates ?d are "
                    'xsd:integer(REPLACE(STR(?d), "[PDTS]", "")).'
                )


def _as_duration(node: Node) -> Node | None:
    """Oxigraph 0.5.12 adds months to a date only if they have the general type."""
    is_months = isinstance(node, Literal) and node.datatype == f"{PREFIXES['xsd']}yearMonthDuration"
    return node.but(datatype=f"{PREFIXES['xsd']}duration") if is_months else None


def _mixes_precisions(kinds: Kinds) -> bool:
    return "unknown" in kinds or len(kinds & TIMES) > 1
