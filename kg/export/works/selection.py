"""Which works an export lists."""

from collections.abc import Sequence

from pyoxigraph import NamedNode

from kg.errors import InputError
from kg.export.things import Things
from kg.export.things.properties import Properties
from kg.query.display import printable
from kg.query.filter_pattern import count_at_source, filter_pattern
from kg.query.filters import Filters, filter_term, named_labels
from kg.query.results import Engine, Result
from kg.query.terms import sparql_string


def chosen_works(
    run: Engine,
    filters: Filters,
    answer: Result | None = None,
    not_in: Sequence[str] = (),
    things: Things | None = None,
) -> list[str]:
    """The IRIs of the publications that pass: those in the answer in its order, or else all, sorted.

    With `things` and no filter, the publications are listed without the store.
    """
    if things and not filters:
        passing = set(things.of_class("kg:Publication"))
    else:
        pattern = filter_pattern("?work", filters.terms(run))
        passing = set(_iris(run(f"SELECT ?work {{ ?work a kg:Publication . {pattern} }}")))
    if not passing:
        raise InputError("No work passes the filters." if filters else "The graph has no works.")
    chosen = sorted(passing) if answer is None else _in_answer(answer, passing, filters)
    known = _works_with_labels(run, not_in) if not_in else set()
    if new := [iri for iri in chosen if iri not in known]:
        return new
    raise InputError(f"No work is new: all {len(chosen):,} are in {printable(' or '.join(not_in))}.")


def citations_at_source(run: Engine, source: str) -> dict[str, str]:
    """By the work's IRI, the count in the records of this source."""
    counted = count_at_source("?thing", "?count", filter_term("source", source, run))
    return {row[0]: row[1] for row in Properties(run, None).rows("?thing ?count", counted)}


def _in_answer(answer: Result, passing: set[str], filters: Filters) -> list[str]:
    if chosen := [iri for iri in dict.fromkeys(_iris(answer)) if iri in passing]:
        return chosen
    if not len(answer):
        raise InputError(" ".join(["The query gives no works.", *answer.notes]))
    if filters:
        raise InputError("The query's answer has no work that passes the filters.")
    raise InputError("The query's answer has no work of this graph. One of its columns must hold the works' IRIs.")


def _works_with_labels(run: Engine, typed: Sequence[str]) -> set[str]:
    """A database will not do, since a later search of it would then count as seen."""
    labels = sorted(str(row["label"]) for row in run("SELECT ?label { ?all a void:Dataset ; kg:sourceLabel ?label }"))
    named = ", ".join(map(sparql_string, named_labels(typed, labels)))
    pattern = f"?work prov:wasDerivedFrom ?record . ?record kg:sourceLabel ?label FILTER (?label IN ({named}))"
    return set(_iris(run(f"SELECT ?work {{ {pattern} }}")))


def _iris(result: Result) -> list[str]:
    return [term.value for row in result.terms() for term in row if isinstance(term, NamedNode)]
