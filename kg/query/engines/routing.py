"""What sparq cannot do well, and Oxigraph therefore answers."""

import re
from pathlib import Path

from kg.query.engines.cross_products import has_cross_product
from kg.query.engines.outline import Brackets, is_variable, outline

_FOR_OXIGRAPH = {
    "EXISTS",  # sparq takes quadratic time.
    *("YEAR", "MONTH", "DAY", "TIMEZONE", "TZ"),  # sparq gives nothing for an xsd:date or an xsd:gYear.
}
_FORMS = "SELECT", "ASK", "CONSTRUCT", "DESCRIBE"
_MEMORY_PER_BYTE = 4.5  # of Turtle, while sparq loads it
_PACKING = 8  # how much smaller gzip makes a graph
_BULK_LOAD_MEMORY = 2500 << 20  # what Oxigraph needs to load quickly
_ISSUED = re.compile(r"(?:[\w-]*:|<.*/)issued>?")
_COMPARING = {"ORDER", "MIN", "MAX", "!=", "!", "NOT"}
# In the shape of an expression, "1" is a power of ten and "x" is any other operand.
_CHAIN = re.compile(
    r"""[x1] - [-+]?[x1] (?:[*/] [-+]?[x1])* [-+]  # a - b + c
    | / [-+]?[x1] [*/]  # a / b * c
    | x (?:\* [-+]?[x1])+ /  # a * b / c, where rounding b / c first shows unless a is a power of ten
    """,
    re.VERBOSE,
)


def form_for_sparq(sparql: str) -> str:
    """SELECT, ASK, CONSTRUCT or DESCRIBE, or nothing if the query is one for Oxigraph."""
    query = outline(sparql)
    tokens = set(query.tokens())
    if tokens & _FOR_OXIGRAPH or _compares_issued(tokens) or _chains_arithmetic(query) or has_cross_product(query):
        return ""
    return next((form for form in _FORMS if form in query.items), "")


def fits_sparq(graph: Path) -> bool:
    size = graph.stat().st_size * (_PACKING if graph.suffix.lower() == ".gz" else 1)
    return size * _MEMORY_PER_BYTE < _free_memory()


def must_load_frugally() -> bool:
    return _free_memory() < _BULK_LOAD_MEMORY


def _free_memory() -> int:
    # Only a load needs to know, and psutil is slow to import.
    from kg.query.engines.memory import free_memory

    return free_memory()


def _compares_issued(tokens: set[str]) -> bool:
    """dcterms:issued is a year, a month or a day. sparq sorts by type first, and never finds two types unequal."""
    return bool(tokens & _COMPARING) and any(_ISSUED.fullmatch(token) for token in tokens)


def _chains_arithmetic(query: Brackets) -> bool:
    """sparq works from right to left, so it takes `?part / ?all * 100` for `?part / (?all * 100)`."""
    # Brackets with neither a variable nor a number in them hold a path, whose / and * are not arithmetic.
    return any(
        _CHAIN.search(_shape(brackets)) and any(is_variable(token) or token[0].isdigit() for token in brackets.tokens())
        for brackets in query.walk()
        if brackets.opening == "("
    )


def _shape(expression: Brackets) -> str:
    """One character for each operand and operator. A function's name and its arguments are one operand."""
    marks = []
    for item in expression.items:
        if isinstance(item, Brackets) or item[-1].isalnum() or len(item) > 2:
            marks.append("1" if isinstance(item, str) and re.fullmatch(r"10*(\.0+)?", item) else "x")
        else:
            marks.append(item)
    return re.sub("x+", "x", "".join(marks))
