"""The page that runs a saved query or the user's own. All that it needs is in its address."""

import re
from collections.abc import Mapping

from kg.errors import QueryError
from kg.query.answer import answer
from kg.query.results import Result, Triples, Truth
from kg.query.saved import Query, saved_names
from kg.serve.limits import LimitedGraph
from kg.serve.panels import Panel, named_query, query_page_address
from kg.serve.rendering import render
from kg.serve.replies import Reply, download

_EXAMPLE = """SELECT ?year ?title ?work WHERE {
  ?work a kg:Publication ; dcterms:title ?title ; kg:year ?year .
}
ORDER BY DESC(?year) ?title
LIMIT 20
"""
_CHOICE = re.compile(r"^  (\w+)=(\S+)  (.*)$", re.M)


def respond(graph: LimitedGraph, fields: Mapping[str, str], stopped: str = "") -> Reply:
    """With `stopped`, the query is not run again: the page says why it was stopped, and keeps the text."""
    query = named_query(fields["saved"]) if fields.get("saved") else Query(fields.get("query", ""))
    given = {name: fields[name] for name in query.parameters if fields.get(name, "").strip()}
    source = {"saved": query.name} if query.name else {"query": query.text}
    complete = all(name in given for name, parameter in query.parameters.items() if parameter.required)
    sparql, panel, problem = query.text or _EXAMPLE, None, stopped
    if not stopped and ("format" in fields or (complete and query.text.strip())):
        try:
            result, filled = _answer(graph, query, given)
        except QueryError as error:
            problem = str(error)
        else:
            panel = Panel(result, graph.cut(result), query_page_address(source | given))
            if "format" in fields:
                return download(result, query.name.rpartition("/")[2] or "query", fields["format"], panel.cut)
            sparql = filled if query.name else sparql
    choices = [
        (label, id_, query_page_address(source | given | {name: id_})) for name, id_, label in _CHOICE.findall(problem)
    ]
    return render(
        "query",
        503 if stopped else 400 if problem else 200,
        saved=list(map(named_query, saved_names())),
        query=query,
        given=given,
        sparql=re.sub(r"^#\+.*\n", "", sparql, flags=re.M).lstrip() if query.name and panel else sparql,
        panel=panel,
        truth=bool(panel.result) if panel and isinstance(panel.result, Truth) else None,
        is_graph=bool(panel and isinstance(panel.result, Triples)),
        problem=problem.partition("\n")[0] if choices else problem,
        choices=choices,
    )


def _answer(graph: LimitedGraph, query: Query, given: Mapping[str, str]) -> tuple[Result, str]:
    """The result and its SPARQL. The row limit is for that query only: a name look-up must see every match."""
    filled = ""

    class Watched(Query):
        def filled(self, terms: Mapping[str, str]) -> str:
            nonlocal filled
            return (filled := query.filled(terms))

    def run(sparql: str) -> Result:
        return graph.limited(sparql) if sparql == filled else graph.run(sparql)

    return answer(Watched(query.text, query.name), given, run, lambda _: graph.index()), filled
