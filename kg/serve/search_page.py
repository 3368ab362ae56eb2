"""The search page."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from kg.errors import QueryError
from kg.query.search.details import describe_briefly
from kg.query.search.fitting import Fit, Hit
from kg.query.search.identified import identified
from kg.serve.limits import LimitedGraph
from kg.serve.query_table import names_of
from kg.serve.rendering import render
from kg.serve.replies import Reply
from kg.values.text import clean
from kg.wording import counted

_PER_PAGE = 20


class _KindOfHit(NamedTuple):
    one: str
    many: str
    counted_as: str = "work"  # what its number of works counts
    query: str = ""  # the saved query that downloads all things of this kind that fit


_KINDS = {
    "work": _KindOfHit("Work", "Works", query="search"),
    "person": _KindOfHit("Person", "People"),
    "organisation": _KindOfHit("Organisation", "Organisations"),
    "venue": _KindOfHit("Venue", "Venues"),
    "concept": _KindOfHit("Concept", "Concepts"),
    "topic": _KindOfHit("Topic", "Topics"),
    "keyword": _KindOfHit("Keyword", "Keywords"),
    "country": _KindOfHit("Country", "Countries"),
    "cited": _KindOfHit("Cited work", "Cited works", counted_as="citing work"),
}


class Found(NamedTuple):
    iri: str
    label: str
    details: list[str]


def respond(graph: LimitedGraph, fields: Mapping[str, str]) -> Reply:
    text, kind, page = clean(fields.get("q", "")), fields.get("kind", ""), fields.get("page", "1")
    if kind not in ("", *_KINDS) or not (page.isascii() and page.isdigit() and int(page[:9]) > 0):
        raise QueryError(f"A search takes a page from 1, and one of these kinds: {', '.join(_KINDS)}.")
    named = _identified(graph, text) if text else []
    all_hits = graph.index().find(text, as_spelt=bool(named))
    hits, counts = [hit for hit in all_hits if kind in ("", hit.kind)], Counter(hit.kind for hit in all_hits)
    # A list can be shorter after a rebuild than when its address was saved.
    number = min(int(page[:9]), max(len(hits) - 1, 0) // _PER_PAGE + 1)

    def address(**changed: str | int) -> str:
        return "/search?" + urlencode(
            {name: value for name, value in ({"q": text, "kind": kind} | changed).items() if value}
        )

    tabs = {name: (each.many, counts[name]) for name, each in _KINDS.items() if counts[name] or name == kind}
    return render(
        "search",
        text=text,
        tabs={"": ("All", len(all_hits))} | tabs,
        kind=kind,
        download_query=_KINDS[kind].query if kind else "",
        named=named,
        found=[_described(hit, graph) for hit in hits[(number - 1) * _PER_PAGE : number * _PER_PAGE]],
        total=len(hits),
        page=number,
        per_page=_PER_PAGE,
        suggestion="" if named else _suggestion(graph, text, hits, kind),
        address=address,
    )


def _suggestion(graph: LimitedGraph, text: str, hits: list[Hit], kind: str) -> str:
    """A slip may also be in the text of some reference, so a cited work alone does not show that there is none."""
    if any(hit.fit > Fit.LOOSE and (kind or hit.kind != "cited") for hit in hits):
        return ""
    kinds = [kind] if kind else [name for name in _KINDS if name != "cited" or not hits]
    suggestion = graph.index().did_you_mean(text, kinds)
    return "" if suggestion in (hit.label for hit in hits) else suggestion


def _described(hit: Hit, graph: LimitedGraph) -> Found:
    kind = _KINDS[hit.kind]
    works = counted(hit.works, kind.counted_as) if hit.works else ""
    return Found(hit.iri, hit.label, [kind.one, works, describe_briefly(hit.iri, graph.run, hit.kind)])


def _identified(graph: LimitedGraph, text: str) -> list[Found]:
    iris = next(filter(None, identified(text, graph.run)), [])
    names = names_of(iris, graph.run)
    return [Found(iri, next(iter(names[iri]), ""), [describe_briefly(iri, graph.run)]) for iri in iris]
