"""Answers a query on any engine, with notes on what a reader should know of the answer."""

from collections.abc import Callable, Mapping

from kg.errors import ServiceError
from kg.query import wikidata_endpoints
from kg.query.earlier_models import notes_on_earlier_model
from kg.query.empty_answers import reasons_for_no_rows
from kg.query.filling import FilledQuery, fill
from kg.query.filters import absent_values
from kg.query.results import Engine, Result
from kg.query.saved import Query, Role
from kg.query.search.entries import IndexFor, asking
from kg.query.sparql.datatypes import UNKNOWN, Kinds
from kg.query.sparql.hints import hints
from kg.query.sparql.parsing import parse

_HAS_HIERARCHY = "ASK { { ?class wdt:P279 [] } UNION { ?concept skos:broader [] ; a skos:Concept } }"


def answer(
    query: Query,
    given: Mapping[str, object],
    run: Engine,
    index_for: IndexFor | None = None,
    kinds_of: Callable[[str], Kinds] = lambda property: UNKNOWN,
) -> Result:
    """Fill in the parameters, looking names up through `run`, and run the query."""

    def answer_with(settings: Mapping[str, object]) -> Result:
        filled = fill(query, settings, run, index_for or asking(run))
        result = completed(run(filled.sparql), filled, run, kinds_of)
        if result.total:
            shown = f"These are {len(result):,} of {result.total:,} rows."
            result.notes.append(f"{shown} Give limit={result.total} for all.")
        return result

    *preferred, last = _with_each_wikidata_service(query, given)
    for settings in preferred:
        try:
            return answer_with(settings)
        except ServiceError:
            continue
    return answer_with(last)


def completed(result: Result, filled: FilledQuery, run: Engine, kinds_of: Callable[[str], Kinds]) -> Result:
    """The rows of a filled query, with their notes, and with their `total` if the query's `limit` has cut them."""
    query = filled.query
    notes = [*filled.notes, *hints(parse(filled.sparql), kinds_of)]
    choices = {name: filled.typed[name] for name in filled.terms if query.parameters[name].role is Role.CHOICE}
    # A query that only counts gives one row even if no work passes.
    absent = absent_values(choices, run) if len(result) <= 1 else []
    notes += [*absent, *notes_on_earlier_model(query, run)]
    if "wdt:P279" in query.text and query.name and not run(_HAS_HIERARCHY):
        notes.append("This graph has no hierarchy of concepts. A new build adds one, and `kg link` adds Wikidata's.")
    if filled.limit is not None and len(result) >= filled.limit:
        total = filled.total(run)
        result.total = total if total > len(result) else None
    elif not len(result) and not absent:
        notes += reasons_for_no_rows(filled, run)
    result.notes += notes if notes or len(result) or result.total else ["Nothing matches."]
    return result


def _with_each_wikidata_service(query: Query, given: Mapping[str, object]) -> list[Mapping[str, object]]:
    """The settings to try in turn. As the address of a SERVICE, the word "wikidata" stands for each of its own."""
    for name, parameter in query.parameters.items():
        if parameter.role is Role.SERVICE and (given.get(name) or parameter.default) == wikidata_endpoints.NAME:
            return [{**given, name: service.main} for service in wikidata_endpoints.services()]
    return [given]
