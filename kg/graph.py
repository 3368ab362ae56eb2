"""The graph that `kg.open` gives: one that answers queries, and can be explained, validated and exported."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

from kg.collector import without_collecting
from kg.paths import PathName, user_path
from kg.progress import Progress, no_progress
from kg.project.finding import corrections_path
from kg.query.graph import LocalGraph
from kg.query.results import Result

if TYPE_CHECKING:
    import networkx

    from kg.export.exporter import Exported, Exporter
    from kg.report.writing import Reported
    from kg.review.decisions.correcting import Corrected
    from kg.serve.site.export import ExportedSite
    from kg.validate.report import Validation

REPORT_TOP = 20
_MOST_EXPORT_JOBS = 4  # Each keeps its own copy of the people and references that it has met.


class Graph(LocalGraph):
    def explain(self, name: str) -> str:
        """Which records and which evidence made this work, person, organisation or venue."""
        from kg.review.evidence.explain import explain

        return explain(self.path, name, self.run, lambda _: self.index())

    def sources(self, view: str = "counts", *, not_in: str | Iterable[str] = ()) -> Result:
        """What each input gave: its "counts", the "overlap" of every pair, or the numbers for "prisma".

        For a review's update, `not_in` names the searches that were screened before.
        """
        from kg.review.evidence.sources import sources

        return sources(self.path, view, _names(not_in))

    def merges(self, output: PathName | None = None) -> Result:
        """The works merged by likeness, least certain first. `output` is a .csv file to write them to, for verdicts."""
        from kg.review.sheets.review_sheets import merges

        return merges(self.path, None if output is None else user_path(output))

    def candidates(self, kind: str | None = None, output: PathName | None = None) -> Result:
        """The close calls that have no verdict, of one kind of thing or of all. `output` is a .csv file for them."""
        from kg.review.sheets.review_sheets import candidates

        return candidates(self.path, kind, None if output is None else user_path(output))

    def correct(self, verdict: str, *words: str, file: PathName | None = None) -> "Corrected":
        """Check a correction against this graph, and add it to the file of corrections for the next build.

        The words are those of `kg correct`: `correct("set", "10.1000/a", "year", "2019")`.
        """
        from kg.review.decisions.correcting import correct

        return correct(self.path, verdict, words, corrections_path(file, self.path), self.run, lambda _: self.index())

    def review(self, port: int = 8000, announce: Callable[[str], object] = print) -> None:
        """Serve the pages of `kg review` on loopback until interrupted. `announce` is told their address."""
        from kg.serve.reviewing.starting import review

        review(self, port, announce)

    def validate(self, progress: Progress = no_progress) -> "Validation":
        """Check the graph against the model's SHACL shapes."""
        from kg.validate.report import validate

        return validate(self.run, progress)

    def report(
        self,
        path: PathName = "report.html",
        *,
        figures: PathName | None = None,
        top: int = REPORT_TOP,
        force: bool = False,
        progress: Progress = no_progress,
        **filters: Any,
    ) -> "Reported":
        """Write a bibliometric report to an .html file, or its tables to an .xlsx file.

        `figures` is a folder for an SVG file of each figure, and `top` is the length of a ranking. The filters are
        `min_year`, `max_year`, `type` and `source`.
        """
        from kg.query.filters import Filters
        from kg.report.writing import write_report

        folder = None if figures is None else user_path(figures)
        with without_collecting():
            return write_report(self, user_path(path), folder, Filters(**filters), top, force, progress)

    def network(
        self,
        name: str,
        *,
        min_year: int | None = None,
        max_year: int | None = None,
        type: str | None = None,
        source: str | None = None,
        **options: Any,
    ) -> "networkx.Graph[str]":
        """A network that `kg export` writes, such as "coauthorship". Its `graph["notes"]` say what was left out."""
        from kg.export.networks import network
        from kg.query.filters import Filters

        return network(self, name, filters=Filters(min_year, max_year, type, source), **options).to_networkx()

    def export_site(
        self,
        folder: PathName,
        *,
        url: str | None = None,
        all_abstracts: bool = False,
        jobs: int | None = None,
        force: bool = False,
        progress: Progress = no_progress,
    ) -> "ExportedSite":
        """Write static pages for any web host. `url` is where the folder will be, if not at the graph's base."""
        from kg.pipeline.arguments import check_arguments
        from kg.pipeline.executor import executor, usable_cores
        from kg.serve.listening import require_packages

        require_packages("kg export site")
        check_arguments({"jobs": jobs})
        from kg.serve.site.export import MOST_JOBS, export_site

        with executor(jobs or min(usable_cores(), MOST_JOBS), None, "") as run:
            return export_site(self, user_path(folder), url, all_abstracts, force, run, progress)

    def export_works(
        self,
        path: str | os.PathLike[str],
        query: str | os.PathLike[str] | None = None,
        parameters: Mapping[str, object] | None = None,
        *,
        not_in: str | Iterable[str] = (),
        force: bool = False,
        **filters: Any,
    ) -> "Exported":
        """Write all works, or those in a query's answer, to a .ris, .bib, .json, .jsonl, .csv, .xlsx or .txt file.

        The filters are `min_year`, `max_year`, `type` and `source`. `not_in` leaves out the works of these labels.
        """
        from kg.query.filters import Filters

        return self._exporter().export_works(
            user_path(path), query, parameters or {}, Filters(**filters), _names(not_in), force
        )

    def export_graph(self, path: PathName, *, force: bool = False) -> None:
        """Write the whole graph to a .ttl, .nt, .jsonld or .rdf file, or its tables of nodes and edges to a .zip."""
        self._exporter().export_graph(user_path(path), force)

    def _exporter(self) -> "Exporter":
        from kg.export.exporter import Exporter
        from kg.pipeline.executor import executor, usable_cores
        from kg.review.changes.lasting_ids import lasting_ids
        from kg.review.history.identities import is_as_built

        jobs = min(usable_cores(), _MOST_EXPORT_JOBS)
        return Exporter(self, is_as_built, lasting_ids, lambda: executor(jobs, None, ""))


def _names(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def open_graph(
    path: str | os.PathLike[str] | None = None,
    *,
    allow_service: bool = False,
    on_load: Callable[[], None] = lambda: None,
) -> Graph:
    """Open a .ttl or .nt file, plain or gzipped, or the graph of a project file, by default the nearest kg.toml.

    `on_load` is called before a query has to load the graph into the store.
    """

    def loading() -> nullcontext[None]:
        on_load()
        return nullcontext()

    return Graph(path, loading, allow_service)
