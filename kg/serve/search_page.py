"""The search page."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from kg.errors import QueryError
from kg.query.search.details import describe_briefly
from kg.query.search.identified import identified
from kg.serve.limits import LimitedGraph
from kg.serve.query_table import names_of
from kg.serve.rendering import render
from kg.serve.replies import Reply
from kg.values.text import clean

_PER_PAGE = 20
_KINDS = {
    "work": "Works",
    "person": "People",
    "organisation": "Organisations",
    "venue": "Venues",
    "subject": "Subjects",
}


class Found(NamedTuple):
    iri: str
    label: str
    kind: str
    works: int
    detail: str


def respond(graph: LimitedGraph, fields: Mapping[str, str]) -> Reply:
    text, kind, page = clean(fields.get("q", "")), fields.get("kind", ""), fields.get("page", "1")
    if kind not in ("", *_KINDS) or not (page.isascii() and page.isdigit() and int(page[:9]) > 0):
        raise QueryError(f"A search takes a page from 1, and one of these kinds: {', '.join(_KINDS)}.")
    kinds, number = [kind] * bool(kind), int(page[:9])
    hits, total = graph.index().find(text, kinds, _PER_PAGE, (number - 1) * _PER_PAGE)
    offered = {kind, *graph.index().kinds_found(text)}
    named = _identified(graph, text) if text else []

    def address(**changed: str | int) -> str:
        return "/search?" + urlencode(
            {name: value for name, value in ({"q": text, "kind": kind} | changed).items() if value}
        )

    return render(
        "search",
        text=text,
        kinds={"": "All"} | {name: label for name, label in _KINDS.items() if name in offered},
        kind=kind,
        named=named,
        found=[Found(hit.iri, hit.label, hit.kind, hit.works, describe_briefly(hit.iri, graph.run)) for hit in hits],
        total=total,
        page=number,
        per_page=_PER_PAGE,
        suggestion="" if hits or named or number > 1 else graph.index().did_you_mean(text, kinds),
        address=address,
    )


def _identified(graph: LimitedGraph, text: str) -> list[Found]:
    iris = next(filter(None, identified(text, graph.run)), [])
    names = names_of(iris, graph.run)
    return [Found(iri, next(iter(names[iri]), ""), "", 0, describe_briefly(iri, graph.run)) for iri in iris]
