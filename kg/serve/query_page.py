"""The page that runs a saved query or the user's own. All that it needs is in its address."""

import re
from collections.abc import Mapping
from functools import cache

from kg.errors import QueryError
from kg.query.filters import values_in_graph
from kg.query.kept_answers import keeping_answers
from kg.query.messages import Message, suggesting_name
from kg.query.saved import Query, Role, saved_names
from kg.query.sparql.parsing import check
from kg.serve import query_words
from kg.serve.limits import LimitedGraph
from kg.serve.panels import named_query, query_page_address
from kg.serve.query_answer import ROWS_A_PAGE, Answer
from kg.serve.query_problem import Problem, problem_of
from kg.serve.query_table import names_of
from kg.serve.rendering import render
from kg.serve.replies import Reply

_EXAMPLE = """SELECT ?year ?title ?work WHERE {
  ?work a kg:Publication ; dcterms:title ?title ; kg:year ?year .
}
ORDER BY DESC(?year) ?title
LIMIT 20
"""
# A parameter's name has no underscore, so these two never hide one.
_FROM_ROW = "from_row"
_IS = "_is"  # `author_is` keeps the IRI of the author whose name the form shows


def respond(graph: LimitedGraph, fields: Mapping[str, str], stopped: str = "") -> Reply:
    """With `stopped`, the query is not run again: the page says why it was stopped, and keeps the text."""
    text = re.sub(r"\r\n?", "\n", fields.get("query", ""))
    query = named_query(fields["saved"]) if fields.get("saved") else Query(text)
    given = {name: fields[name] for name in query.parameters if fields.get(name, "").strip()}
    if stopped:
        return _page(graph, query, given, 503, problem=Problem(stopped))
    try:
        if not query.name and text.strip():
            # Before parameters are filled in, an error's place is its place in the user's own text.
            check(text, allow_service=True)
        _refuse_unknown(query, fields)
    except QueryError as error:
        return _page(graph, query, given, 400, problem=problem_of(error, text))
    complete = all(name in given for name, parameter in query.parameters.items() if parameter.required)
    if "format" not in fields and not (complete and query.text.strip()):
        return _page(graph, query, given)
    try:
        given |= _things_kept(graph, given, fields)
        if "format" in fields:
            return Answer(graph, query, given, graph.rows + 1).download(fields["format"])
        skipped = _rows_skipped(fields)
        answer = Answer(graph, query, given, skipped + ROWS_A_PAGE)
        sparql = answer.sparql if query.name else text
        return _page(graph, query, given, answer=answer.page(skipped), about=answer.subjects, sparql=sparql)
    except QueryError as error:
        return _page(graph, query, given, 400, problem=problem_of(error))


def _refuse_unknown(query: Query, fields: Mapping[str, str]) -> None:
    """A misspelt filter would otherwise give an answer that only looks filtered."""
    known = [*query.parameters, "saved" if query.name else "query", "format", _FROM_ROW]
    for name, value in fields.items():
        if name not in known and name.removesuffix(_IS) not in query.parameters:
            raise QueryError(Message(f"This query has no parameter '{name}'.", *suggesting_name(name, value, known)))


def _things_kept(graph: LimitedGraph, given: Mapping[str, str], fields: Mapping[str, str]) -> dict[str, str]:
    """While a field still holds the name that the page put there, it means the same thing and not a namesake."""
    kept = {name: fields[name + _IS] for name in given if name + _IS in fields}
    names = names_of(kept.values(), graph.run)
    return {name: iri for name, iri in kept.items() if given[name] in names[iri]}


def _rows_skipped(fields: Mapping[str, str]) -> int:
    if not re.fullmatch("[1-9][0-9]{0,11}", first := fields.get(_FROM_ROW, "1")):
        raise QueryError(Message(f"{_FROM_ROW} must be a whole number from 1, not '{first}'."))
    return int(first) - 1


def _page(graph: LimitedGraph, query: Query, given: Mapping[str, str], status: int = 200, **parts: object) -> Reply:
    def address_with(changed: Mapping[str, str | int]) -> str:
        """An empty value takes a setting away."""
        own = {"saved": query.name} if query.name else {"query": query.text}
        return query_page_address({name: value for name, value in {**own, **given, **changed}.items() if value != ""})

    listed = [name for name, parameter in query.parameters.items() if parameter.role is Role.CHOICE]
    nothing_run: dict[str, object] = {"answer": None, "problem": None, "about": {}, "sparql": query.text or _EXAMPLE}
    return render(
        "query",
        status,
        saved=[named_query(name) for name in saved_names() if not _obstacle(name)],
        query=query,
        obstacle=_obstacle(query.name) if query.name else "",
        given=given,
        values_in_graph={name: values_in_graph(name, keeping_answers(graph.path, graph.run)) for name in listed},
        wording=query_words,
        address_with=address_with,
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
