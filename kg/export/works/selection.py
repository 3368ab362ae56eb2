"""Which works an export lists."""

from pyoxigraph import NamedNode

from kg.errors import InputError
from kg.query.filter_pattern import filter_pattern
from kg.query.filters import Filters
from kg.query.results import Engine, Result


def chosen_works(run: Engine, filters: Filters, answer: Result | None = None) -> list[str]:
    """The IRIs of the publications that pass: those in the answer in its order, or else all, sorted."""
    found = run(f"SELECT ?work {{ ?work a kg:Publication . {filter_pattern('?work', filters.terms(run))} }}")
    passing = set(_iris(found))
    if not passing:
        raise InputError("No work passes the filters." if filters else "The graph has no works.")
    if answer is None:
        return sorted(passing)
    if chosen := [iri for iri in dict.fromkeys(_iris(answer)) if iri in passing]:
        return chosen
    if not len(answer):
        raise InputError(" ".join(["The query gives no works.", *answer.notes]))
    if filters:
        raise InputError("The query's answer has no work that passes the filters.")
    raise InputError("The query's answer has no work of this graph. One of its columns must hold the works' IRIs.")


def _iris(result: Result) -> list[str]:
    return [term.value for row in result.terms() for term in row if isinstance(term, NamedNode)]
