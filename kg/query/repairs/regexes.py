"""REGEX and REPLACE. To both engines, a pattern that they cannot compile is one that nothing matches."""

import re

from kg.errors import QueryError
from kg.model.namespaces import PREFIXES
from kg.query.display import printable
from kg.query.engines.scalars import value_by_oxigraph, value_by_sparq
from kg.query.repairs.context import Context
from kg.query.sparql.printing import text
from kg.query.sparql.tree import Call, Function, Literal, Node, Variable

# An escape and a class of characters are matched too, since a bracket in them starts no group.
_GROUP_START = re.compile(r"\\.|\[(?:\\.|[^\\\]])*+\]|(?P<numbered>\((?!\?(?!P?<)))")
_UNSUPPORTED = {
    r"\(\?[=!]": "it has a look-ahead. Use one REGEX for each condition, and join them with &&",
    r"\(\?<[=!]": "it has a look-behind",
    r"\\[1-9]": "it has a back-reference",
}


def refuse_invalid(call: Call, context: Context) -> None:
    if call.name not in ("REGEX", "REPLACE"):
        return
    subject, given, *rest = call.arguments
    # The pattern may also stand in a BIND or in VALUES.
    for each in context.datatypes.origins.get(given, ()) if isinstance(given, Variable) else [given]:
        if (trial := _trial(call.but(arguments=(subject, each, *rest)))) and value_by_sparq(text(trial)) is None:
            pattern, *flags = (argument.value for argument in trial.arguments[1:] if isinstance(argument, Literal))
            raise QueryError(printable(f"The regular expression '{pattern}' cannot be used: {_flaw(pattern, *flags)}."))


def _flaw(pattern: str, flags: str = "") -> str:
    if set(flags) - set("imqsx"):
        return "its flags may only be i, m, q, s and x"
    found = (reason for sign, reason in _UNSUPPORTED.items() if re.search(sign, pattern))
    return next(found, "it is not valid, or it is too large")


def delimit_groups(call: Call, context: Context) -> Node | None:
    r"""Both engines take `$2_` for a group with the name "2_", and do not know that `\$` is a dollar sign."""
    if call.name != "REPLACE" or not isinstance(replacement := call.arguments[2], Literal):
        return None
    subject, pattern, _, *flags = call.arguments
    if any(isinstance(each, Literal) and "q" in each.value for each in flags):
        value = replacement.value.replace("$", "$$")
    else:
        groups = _count_groups(pattern.value) if isinstance(pattern, Literal) else 0
        value = re.sub(
            r"\$([0-9]{1,9})|\\([$\\])",
            lambda found: _delimited(found[1], groups) if found[1] else found[2].replace("$", "$$"),
            replacement.value,
        )
    return call.but(arguments=(subject, pattern, replacement.but(value=value), *flags))


def _count_groups(pattern: str) -> int:
    return sum(bool(found["numbered"]) for found in _GROUP_START.finditer(pattern))


def _delimited(digits: str, groups: int) -> str:
    """As in XPath, a number above 9 that no group has gives up its last digits, which are then plain text."""
    number = digits
    while int(number) > max(groups, 9):
        number = number[:-1]
    return f"${{{int(number)}}}{digits.removeprefix(number)}"


def by_sparq(call: Call, context: Context) -> Node | None:
    r"""Oxigraph allows a tenth of the size that sparq does, and `(\W+\w+){0,10}` is past it."""
    if call.name not in ("REGEX", "REPLACE") or ((trial := _trial(call)) and value_by_oxigraph(text(trial))):
        return None
    holes = ", ".join(f"%{place}" for place in range(len(call.arguments)))
    return Function(context.function_for(f"{call.name}({holes})"), call.arguments)


def _trial(call: Call) -> Call | None:
    """A match of the call's pattern against no text, if the query gives the pattern itself."""
    settings = call.arguments[1], *call.arguments[2 if call.name == "REGEX" else 3 :]
    if not all(isinstance(setting, Literal) for setting in settings):
        return None
    return Call("REGEX", (Literal("", f"{PREFIXES['xsd']}string"), *settings))
