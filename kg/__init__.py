"""bibkg: bibliographic exports to one linked RDF graph.

report = kg.build(["refs.bib", "works.jsonl"], "graph.ttl")
rows = kg.open("graph.ttl").query("top-authors", limit=5)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kg.errors import InputError, KgError, QueryError, ServiceError

if TYPE_CHECKING:
    from kg.graph import Graph
    from kg.graph import open_graph as open
    from kg.pipeline.build import build
    from kg.pipeline.diff import diff
    from kg.pipeline.report import Report
    from kg.services.openalex.fetching import fetch
    from kg.services.stores.pushing import push
    from kg.services.stores.remote_graph import RemoteGraph as connect
    from kg.services.wikidata.linking import link_wikidata

__all__ = [
    "Graph",
    "InputError",
    "KgError",
    "QueryError",
    "Report",
    "ServiceError",
    "build",
    "connect",
    "diff",
    "fetch",
    "link_wikidata",
    "open",
    "push",
]

# Loaded on first use, so that a query does not wait for the build's imports, nor a build for the query's.
_LAZY = {
    "build": ("kg.pipeline.build", "build"),
    "Report": ("kg.pipeline.report", "Report"),
    "Graph": ("kg.graph", "Graph"),
    "open": ("kg.graph", "open_graph"),
    "diff": ("kg.pipeline.diff", "diff"),
    "push": ("kg.services.stores.pushing", "push"),
    "connect": ("kg.services.stores.remote_graph", "RemoteGraph"),
    "fetch": ("kg.services.openalex.fetching", "fetch"),
    "link_wikidata": ("kg.services.wikidata.linking", "link_wikidata"),
}


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'kg' has no attribute {name!r}")
    module, attribute = _LAZY[name]
    return getattr(import_module(module), attribute)
