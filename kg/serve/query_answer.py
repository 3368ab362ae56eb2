"""The answer to a query of the query page: one page of its rows, or all of them as a file."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from pyoxigraph import NamedNode

from kg.errors import QueryError
from kg.query.answer import completed
from kg.query.filling import fill
from kg.query.results import Triples, Truth
from kg.query.saved import ALL_ROWS, Query
from kg.query.terms import Term
from kg.serve.citing import citable_in, citation_file
from kg.serve.limits import LimitedGraph
from kg.serve.query_table import Column, names_of, table
from kg.serve.replies import WORK_FORMATS, Reply, download, download_works

ROWS_A_PAGE = 100


@dataclass(frozen=True)
class Shown:
    """One page of an answer. Its links are given as the settings that they change."""

    truth: bool | None
    columns: list[Column]
    first: int
    last: int
    total: int
    is_total_known: bool
    row_limit: int | None  # if that has cut the answer
    whole: Mapping[str, str] | None  # if the query's own limit has cut it
    pages: dict[str, int]  # the first row of each page that can be reached from this one
    formats: dict[str, str]
    has_rows_without_works: bool
    notes: list[str]


class Answer:
    def __init__(self, graph: LimitedGraph, query: Query, given: Mapping[str, str], rows_needed: int) -> None:
        """A saved query's default limit suits a terminal, so here it has none unless one is typed."""
        self._graph, self._query = graph, query
        filled = fill(query, given, graph.run, lambda _: graph.index())
        self._filled = filled.with_limit(None) if query.name and "limit" not in given else filled
        # With only the rows that are needed, an engine can skip most of the sorting and labelling.
        rows_needed = min(rows_needed, graph.rows + 1)
        asked = self._filled if self._filled.limit is not None else self._filled.with_limit(rows_needed)
        self._result = completed(graph.limited(asked.sparql), asked, graph.run, graph.kinds_of)
        self._is_cut = graph.cut(self._result)

    @property
    def sparql(self) -> str:
        """The query as a user could run it, with the values in place."""
        return re.sub(r"^#\+.*\n", "", self._filled.sparql, flags=re.M).strip() + "\n"

    @cached_property
    def subjects(self) -> dict[str, tuple[str, str]]:
        """For each parameter that names a thing, its IRI and its name."""
        things = self._filled.things()
        names = names_of(things.values(), self._graph.run)
        return {parameter: (iri, names[iri][0]) for parameter, iri in things.items() if names[iri]}

    def download(self, format: str) -> Reply:
        name = self._file_name()
        if format not in WORK_FORMATS:
            return download(self._result, name, format, self._is_cut)
        works = [work for row in citable_in(self._result, self._graph.run) for work in row]
        return download_works(citation_file(self._graph, works, format), self._result, name, format, self._is_cut)

    def page(self, skipped: int) -> Shown:
        graph, result = self._graph, self._result
        total = result.total or len(result)
        is_limited = result.total is not None and self._filled.limit is not None
        reachable = min(len(result) if is_limited else total, graph.rows)
        if skipped and skipped >= reachable:
            raise QueryError(f"There is no row {skipped + 1:,}: the answer ends at row {reachable:,}.")
        columns, is_graph = result.columns, isinstance(result, Triples)
        rows = [dict(zip(columns, row, strict=True)) for row in islice(result.terms(), skipped, skipped + ROWS_A_PAGE)]
        # Statements are shown as they are, since their IRIs are what was asked for.
        names = names_of(_iris([] if is_graph else (row.values() for row in rows)), graph.run)
        works = citable_in(result, graph.run)
        formats = {"csv": "CSV", "json": "JSON"} | ({"turtle": "Turtle"} if is_graph else {})
        return Shown(
            truth=bool(result) if isinstance(result, Truth) else None,
            columns=table(self._query, rows, names) if rows else [],
            first=skipped + 1,
            last=skipped + len(rows),
            total=total,
            is_total_known=bool(result.total) or not self._is_cut,
            row_limit=graph.rows if self._is_cut or (total > graph.rows and not is_limited) else None,
            whole={"limit": "" if self._query.name else ALL_ROWS} if is_limited else None,
            pages=_other_pages(skipped, reachable),
            formats=formats | ({"bib": "BibTeX", "ris": "RIS"} if any(works) else {}),
            has_rows_without_works=any(works) and not all(works),
            notes=result.notes,
        )

    def _file_name(self) -> str:
        """What the answer is about, and then the query's name: "Torsten Hoefler coauthors"."""
        parameters, typed = self._query.parameters, self._filled.typed
        texts = [text for name, text in typed.items() if parameters[name].required and parameters[name].type != "iri"]
        about = [*(name for _, name in self.subjects.values()), *texts]
        return " ".join([" ".join(about)[:60], self._query.name.rpartition("/")[2] or "query"])


def _other_pages(skipped: int, reachable: int) -> dict[str, int]:
    starts = {"First": 0, "Previous": max(skipped - ROWS_A_PAGE, 0)} if skipped else {}
    if skipped + ROWS_A_PAGE < reachable:
        starts |= {"Next": skipped + ROWS_A_PAGE, "Last": (reachable - 1) // ROWS_A_PAGE * ROWS_A_PAGE}
    return {label: start + 1 for label, start in starts.items()}


def _iris(rows: Iterable[Iterable[Term | None]]) -> set[str]:
    return {term.value for row in rows for term in row if isinstance(term, NamedNode)}
