"""The first page, which counts and ranks over the whole graph."""

from collections.abc import Mapping

from kg.errors import QueryError
from kg.query.kept_answers import keeping_answers
from kg.serve.limits import LimitedGraph
from kg.serve.paging import Pager
from kg.serve.panels import Listing, rows_of
from kg.serve.provenance import SOURCE_VIEWS, source_table
from kg.serve.rendering import render
from kg.serve.replies import Reply, download


def overview(graph: LimitedGraph, fields: Mapping[str, str] | None = None) -> Reply:
    run = keeping_answers(graph.path, graph.run)
    tables = {view: source_table(graph.path, view) for view in SOURCE_VIEWS}
    rows = {view: list(rows_of(table)) if table is not None else [] for view, table in tables.items()}
    return render(
        "overview",
        ask=lambda name, **parameters: Listing(graph, name, run, **parameters),
        pager=Pager({"overview": "1", "whole": "1"}, fields or {}),
        file_name=graph.path.name,
        sources=rows,
        steps={row["step"]: row["count"] for row in rows["prisma"] if row["source"] is None},
        source_notes=tables["counts"].notes if tables["counts"] is not None else [],
    )


def sources_download(graph: LimitedGraph, view: str) -> Reply:
    if view not in SOURCE_VIEWS or (table := source_table(graph.path, view)) is None:
        raise QueryError("This graph has no such table of its sources.")
    return download(table, f"sources {view}", "csv", False)
