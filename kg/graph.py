"""The graph that `kg.open` gives: one that answers queries, and can be explained, validated and exported."""

import os
from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING

from kg.progress import Progress, no_progress
from kg.query.graph import DEFAULT_PATH, LocalGraph

if TYPE_CHECKING:
    import networkx

    from kg.validate.report import Validation


class Graph(LocalGraph):
    def explain(self, name: str) -> str:
        """Which records and which evidence made this work or person."""
        from kg.review.explain import explain

        return explain(self.path, name, self.run)

    def validate(self, progress: Progress = no_progress) -> "Validation":
        """Check the graph against the model's SHACL shapes."""
        from kg.validate.report import validate

        return validate(self.run, progress)

    def network(
        self,
        name: str,
        *,
        min_year: int | None = None,
        max_year: int | None = None,
        type: str | None = None,
        source: str | None = None,
        **limits: int,
    ) -> "networkx.Graph[str]":
        """A network that `kg export` writes, such as "coauthorship". Its `graph["notes"]` say what was left out."""
        from kg.export.networks import network
        from kg.query.filters import Filters

        return network(self.run, name, filters=Filters(min_year, max_year, type, source), **limits).to_networkx()


def open_graph(
    path: str | os.PathLike[str] = DEFAULT_PATH,
    *,
    allow_service: bool = False,
    on_load: Callable[[], None] = lambda: None,
) -> Graph:
    """Open a .ttl or .nt file, plain or gzipped. `on_load` is called before a query has to load it into the store."""

    def loading() -> nullcontext[None]:
        on_load()
        return nullcontext()

    return Graph(path, loading, allow_service)
