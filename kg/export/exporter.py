"""The steps from a graph to a file of its works, or of all that it holds."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from kg.collector import without_collecting
from kg.errors import QueryError
from kg.export.files import GRAPH_FORMATS, WORK_FORMATS, check_suffix, refuse_own_file, refuse_to_destroy
from kg.export.rdf import RDF_FORMATS, write_rdf
from kg.export.things.built import BuiltThings
from kg.export.things.opening import open_things
from kg.export.workers import Pool, Workers
from kg.export.works import write_text
from kg.export.works.loading import Loader
from kg.export.works.selection import chosen_works, citations_at_source
from kg.export.works.work_list import WorkList
from kg.query.filters import Filters
from kg.query.graph import LocalGraph
from kg.write.files import drafting


@dataclass(frozen=True)
class Exported:
    works: int
    notes: list[str]
    """What a reader should know: how the query was understood, and what was cut."""


@dataclass(frozen=True)
class Exporter:
    """Besides the graph, it is given the functions of packages that this one may not import."""

    graph: LocalGraph
    is_as_built: Callable[[Path], bool]
    lasting_ids: Callable[[Path], Mapping[str, str]]
    pool: Pool

    def export_works(
        self,
        path: Path,
        query: str | os.PathLike[str] | None,
        parameters: Mapping[str, object],
        filters: Filters,
        not_in: Sequence[str],
        force: bool,
    ) -> Exported:
        graph, suffix = self.graph, check_suffix(path, WORK_FORMATS)
        if not force:
            refuse_to_destroy(path, graph.path)
        if parameters and query is None:
            raise QueryError("Parameters need a query, and none is given.")
        answer = None if query is None else graph.query(query, **parameters)
        source = filters.source or parameters.get("source")
        with (
            without_collecting(),
            open_things(graph, self.is_as_built(graph.path)) as things,
            # Each worker would have to ask a store for the same values again.
            Workers(self.pool if isinstance(things, BuiltThings) else None) as workers,
        ):
            iris = chosen_works(graph.run, filters, answer, not_in, things)
            citations = citations_at_source(graph.run, str(source)) if source else None
            works = WorkList(Loader(things, self.lasting_ids(graph.path), citations), iris, workers)
            _write_works(works, path, suffix)
        return Exported(len(iris), works.notes if answer is None else answer.notes + works.notes)

    def export_graph(self, path: Path, force: bool) -> None:
        from kg.export.property_graph import write_tables

        graph, suffix = self.graph, check_suffix(path, GRAPH_FORMATS)
        refuse_own_file(path, graph.path)
        if not force:
            refuse_to_destroy(path, graph.path)
        if suffix in RDF_FORMATS:
            return write_rdf(graph, path, self.is_as_built(graph.path))
        with without_collecting(), open_things(graph, self.is_as_built(graph.path)) as things:
            write_tables(Loader(things, self.lasting_ids(graph.path)), path)


def _write_works(works: WorkList, path: Path, suffix: str) -> None:
    if suffix == ".xlsx":
        from kg.export.works.workbook import write_workbook

        return write_workbook(works, path)
    with drafting(path) as draft, draft.open("w+b") as file:
        write_text(works, suffix.removeprefix("."), file)
