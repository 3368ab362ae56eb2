"""The page that runs a saved query or the user's own. All that it needs is in its address."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import islice

from pyoxigraph import NamedNode

from kg.errors import InputError, QueryError
from kg.export.works import works_text
from kg.export.works.properties import Properties
from kg.export.works.selection import chosen_works
from kg.query.answer import answer
from kg.query.display import did_you_mean, printable
from kg.query.filters import Filters
from kg.query.results import Result, Triples, Truth
from kg.query.saved import Query, saved_names
from kg.query.sparql.parsing import check
from kg.query.terms import Term
from kg.review.changes.lasting_ids import lasting_ids
from kg.serve import query_words
from kg.serve.limits import LimitedGraph
from kg.serve.panels import named_query, query_page_address
from kg.serve.query_problem import Problem, problem_in_answer, problem_in_text
from kg.serve.query_table import names_of, table
from kg.serve.rendering import render
from kg.serve.replies import WORK_FORMATS, Reply, download, download_works

ROWS_A_PAGE = 100
_EXAMPLE = """SELECT ?year ?title ?work WHERE {
  ?work a kg:Publication ; dcterms:title ?title ; kg:year ?year .
}
ORDER BY DESC(?year) ?title
LIMIT 20
"""
# A parameter's name has no underscore, so these two never hide one.
_FROM_ROW = "from_row"
_IS = "_is"  # `author_is` keeps the IRI of the author whose name the form shows
_ID_IN_NOTE = re.compile(r" \(([a-z][\w-]*:\S+)\)(?=[.,])")


@dataclass(frozen=True)
class _Answer:
    result: Result
    is_cut: bool  # by the server's row limit
    sparql: str
    terms: Mapping[str, str]


def respond(graph: LimitedGraph, fields: Mapping[str, str], stopped: str = "") -> Reply:
    """With `stopped`, the query is not run again: the page says why it was stopped, and keeps the text."""
    text = re.sub(r"\r\n?", "\n", fields.get("query", ""))
    query = named_query(fields["saved"]) if fields.get("saved") else Query(text)
    given = {name: fields[name] for name in query.parameters if fields.get(name, "").strip()}
    if stopped:
        return _page(query, given, 503, problem=Problem(stopped))
    try:
        if not query.name and text.strip():
            # Before parameters are filled in, an error's place is its place in the user's own text.
            check(text, allow_service=True)
        _refuse_unknown(query, fields)
    except QueryError as error:
        return _page(query, given, 400, problem=problem_in_text(error, text))
    complete = all(name in given for name, parameter in query.parameters.items() if parameter.required)
    if "format" not in fields and not (complete and query.text.strip()):
        return _page(query, given)
    try:
        given |= _things_kept(graph, given, fields)
        if "format" in fields:
            return _download(graph, query, given, fields["format"])
        return _answer_page(graph, query, given, _rows_skipped(fields))
    except QueryError as error:
        return _page(query, given, 400, problem=problem_in_answer(query_words.with_labels(query, str(error))))


def _refuse_unknown(query: Query, fields: Iterable[str]) -> None:
    """A misspelt filter would otherwise give an answer that only looks filtered."""
    known = [*query.parameters, "saved" if query.name else "query", "format", _FROM_ROW]
    for name in fields:
        if name not in known and name.removesuffix(_IS) not in query.parameters:
            raise QueryError(f"This query has no parameter '{printable(name)}'.{did_you_mean(name, known)}")


def _things_kept(graph: LimitedGraph, given: Mapping[str, str], fields: Mapping[str, str]) -> dict[str, str]:
    """While a field still holds the name that the page put there, it means the same thing and not a namesake."""
    kept = {name: fields[name + _IS] for name in given if name + _IS in fields}
    names = names_of(kept.values(), graph.run)
    return {name: iri for name, iri in kept.items() if given[name] in names[iri]}


def _rows_skipped(fields: Mapping[str, str]) -> int:
    if not re.fullmatch("[1-9][0-9]{0,11}", first := fields.get(_FROM_ROW, "1")):
        raise QueryError(f"{_FROM_ROW} must be a whole number from 1, not '{printable(first)}'.")
    return int(first) - 1


def _answer(graph: LimitedGraph, query: Query, given: Mapping[str, str], rows_needed: int) -> _Answer:
    """A saved query's default limit suits a terminal. Here it gives way to the rows that are needed."""
    fillings: list[tuple[str, Mapping[str, str]]] = []

    class Watched(Query):
        def filled(self, terms: Mapping[str, str]) -> str:
            fillings.append((super().filled(terms), terms))
            return fillings[-1][0]

    def run(sparql: str) -> Result:
        # The row limit is for the query itself: a name look-up must see every match.
        return graph.limited(sparql) if fillings and sparql == fillings[-1][0] else graph.run(sparql)

    if query.name and "limit" in query.parameters:
        given = {"limit": str(min(rows_needed, graph.rows + 1)), **given}
    result = answer(Watched(query.text, query.name), given, run, lambda _: graph.index(), graph.kinds_of)
    return _Answer(result, graph.cut(result), *fillings[0])


def _download(graph: LimitedGraph, query: Query, given: Mapping[str, str], format: str) -> Reply:
    found, name = _answer(graph, query, given, graph.rows + 1), query.name.rpartition("/")[2] or "query"
    if format not in WORK_FORMATS:
        return download(found.result, name, format, found.is_cut)
    try:
        works = chosen_works(graph.run, Filters(), found.result)
    except InputError as error:
        raise QueryError(str(error)) from error
    text = "".join(works_text(graph.run, works, format, lasting_ids=lasting_ids(graph.path)))
    return download_works(text, found.result, name, format, found.is_cut)


def _answer_page(graph: LimitedGraph, query: Query, given: Mapping[str, str], skipped: int) -> Reply:
    found = _answer(graph, query, given, skipped + ROWS_A_PAGE)
    result, is_graph = found.result, isinstance(found.result, Triples)
    total = result.total or len(result)
    is_limited = result.total is not None and ("limit" in given or not query.name)
    reachable = min(len(result) if is_limited else total, graph.rows)
    if skipped and skipped >= reachable:
        raise QueryError(f"There is no row {skipped + 1:,}: the answer ends at row {reachable:,}.")
    columns = result.columns
    rows = [dict(zip(columns, row, strict=True)) for row in islice(result.terms(), skipped, skipped + ROWS_A_PAGE)]
    subjects = {name: term[1:-1] for name, term in found.terms.items() if name in given and term.startswith("<")}
    # Statements are shown as they are, since their IRIs are what was asked for.
    names = names_of([*subjects.values(), *_iris([] if is_graph else (row.values() for row in rows))], graph.run)
    works = _count_works(graph, _iris(result.terms()))
    starts = {"First": 0, "Previous": max(skipped - ROWS_A_PAGE, 0)} if skipped else {}
    if skipped + ROWS_A_PAGE < reachable:
        starts |= {"Next": skipped + ROWS_A_PAGE, "Last": (reachable - 1) // ROWS_A_PAGE * ROWS_A_PAGE}
    formats = {"csv": "CSV", "json": "JSON"} | ({"turtle": "Turtle"} if is_graph else {})
    formats |= {"bib": "BibTeX", "ris": "RIS"} if works else {}
    # The page says in its own words how many rows there are.
    notes = result.notes[:-1] if result.total else result.notes
    shown = {
        "truth": bool(result) if isinstance(result, Truth) else None,
        "columns": table(query, rows, names) if rows else [],
        "first": skipped + 1,
        "last": skipped + len(rows),
        "total": total,
        "is_total_known": bool(result.total) or not found.is_cut,
        "row_limit": graph.rows if found.is_cut or (total > graph.rows and not is_limited) else None,
        "whole": _address(query, {**given, "limit": str(total)}) if is_limited else None,
        "pages": {label: _address(query, {**given, _FROM_ROW: str(start + 1)}) for label, start in starts.items()},
        "downloads": {label: _address(query, {**given, "format": format}) for format, label in formats.items()},
        "has_other_rows": 0 < works < len(result),
        "notes": [_ID_IN_NOTE.split(query_words.with_labels(query, note)) for note in notes],
    }
    about = {name: (iri, names[iri][0]) for name, iri in subjects.items() if names[iri]}
    sparql = re.sub(r"^#\+.*\n", "", found.sparql, flags=re.M).lstrip() if query.name else query.text
    return _page(query, given, answer=shown, about=about, sparql=sparql)


def _iris(rows: Iterable[Iterable[Term | None]]) -> set[str]:
    return {term.value for row in rows for term in row if isinstance(term, NamedNode)}


def _count_works(graph: LimitedGraph, iris: set[str]) -> int:
    works = Properties(graph.run, iris).rows("?thing", "?thing a kg:Publication") if iris else ()
    return len(iris.intersection(work for (work,) in works))


def _address(query: Query, settings: Mapping[str, str]) -> str:
    return query_page_address({**({"saved": query.name} if query.name else {"query": query.text}), **settings})


def _page(query: Query, given: Mapping[str, str], status: int = 200, **parts: object) -> Reply:
    nothing_run: dict[str, object] = {"answer": None, "problem": None, "about": {}, "sparql": query.text or _EXAMPLE}
    return render(
        "query",
        status,
        saved=[named_query(name) for name in saved_names() if not _obstacle(name)],
        query=query,
        obstacle=_obstacle(query.name) if query.name else "",
        given=given,
        wording=query_words,
        address_with=lambda name, value: _address(query, {**given, name: value}),
        **nothing_run | parts,
    )


@cache
def _obstacle(name: str) -> str:
    """Why a saved query cannot run here, if it cannot."""
    try:
        uses_network = check(named_query(name).text, allow_service=True)
    except QueryError as error:
        return str(error)
    advice = f"This query asks another server, which the explorer never does. Use: kg query {name} --allow-service"
    return advice if uses_network else ""
