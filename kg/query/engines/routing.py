"""What sparq cannot do well, and Oxigraph therefore answers."""

import re
from collections.abc import Iterator
from pathlib import Path

from kg.query.saved import TOKEN

_FOR_OXIGRAPH = {
    "EXISTS",  # sparq takes quadratic time.
    *("YEAR", "MONTH", "DAY", "TIMEZONE", "TZ"),  # sparq gives nothing for an xsd:date or an xsd:gYear.
}
_FORMS = "SELECT", "ASK", "CONSTRUCT", "DESCRIBE"
_MEMORY_PER_BYTE = 4.5  # of Turtle, while sparq loads it
_PACKING = 8  # how much smaller gzip makes a graph
_BULK_LOAD_MEMORY = 2500 << 20  # what Oxigraph needs to load quickly
_PIECE = re.compile(rf"{TOKEN.pattern} | \d*\.\d+ | [{{}}().;]", TOKEN.flags)


def form_for_sparq(sparql: str) -> str:
    """SELECT, ASK, CONSTRUCT or DESCRIBE, or nothing if the query is one for Oxigraph."""
    pieces = [piece[0] for piece in _PIECE.finditer(sparql)]
    words = [piece.upper() for piece in pieces]
    if not _FOR_OXIGRAPH.isdisjoint(words) or _has_cross_product(pieces):
        return ""
    return next((word for word in words if word in _FORMS), "")


def fits_sparq(graph: Path) -> bool:
    size = graph.stat().st_size * (_PACKING if graph.suffix.lower() == ".gz" else 1)
    return size * _MEMORY_PER_BYTE < _free_memory()


def must_load_frugally() -> bool:
    return _free_memory() < _BULK_LOAD_MEMORY


def _free_memory() -> int:
    # Only a load needs to know, and psutil is slow to import.
    from kg.query.engines.memory import free_memory

    return free_memory()


def _has_cross_product(pieces: list[str]) -> bool:
    """Whether one group has two patterns that nothing ties together or narrows down.

    sparq would hold all their pairs in memory, even to give the first ten.
    """
    ties: dict[str, set[str]] = {}
    narrowed: set[str] = set()
    groups: dict[int, set[str]] = {}
    for group, terms in _patterns(pieces):
        variables = {term for term in terms if term[0] in "?$"}
        tied = variables.union(*(ties.get(each, ()) for each in variables))
        ties |= dict.fromkeys(variables | tied, tied)
        if variables and (terms[0] not in variables or (terms[-1] not in variables and terms[-2:-1] != ["a"])):
            narrowed |= variables
        groups.setdefault(group, set()).update(variables)
    return any(len({min(ties[each]) for each in some if not ties[each] & narrowed}) > 1 for some in groups.values())


def _patterns(pieces: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Roughly: each run of terms up to a stop or a brace, with the number of the run of patterns that it is in."""
    terms: list[str] = []
    group = brackets = 0
    for piece in pieces:
        if piece in "()":
            brackets += 1 if piece == "(" else -1
        elif piece in "{}.":
            if len(terms) > 2 and not any(term.upper() in _FORMS or term.upper() == "BY" for term in terms):
                yield group, terms
            terms, group = [], group + (piece != ".")
        elif not brackets and (
            piece == "a" or not (piece.isalpha() or piece[0] in "#;") or piece.upper() in (*_FORMS, "BY")
        ):
            terms.append(piece)
