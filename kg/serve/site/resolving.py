"""What `kg serve` answers at the path of an IRI, and at the paths that an exported site gives to other things."""

from functools import lru_cache
from urllib.parse import urlsplit

from kg.query import lookup
from kg.query.cache import fingerprint
from kg.query.terms import is_iri
from kg.serve import pages
from kg.serve.limits import LimitedGraph
from kg.serve.rendering import not_found, page_address
from kg.serve.replies import Reply
from kg.serve.site.catalogue import about_graph, moved_things, things_with_pages
from kg.serve.site.paths import PATH, path_of

_TURTLE = ".ttl"


def respond(graph: LimitedGraph, path: str, accept: str) -> Reply:
    """The path may begin with that of the graph's base, or a proxy may have taken that off."""
    base = about_graph(graph.run).base
    path = path.removeprefix(urlsplit(base).path).removeprefix("/")
    name = path.removesuffix(_TURTLE) if (is_turtle := path.endswith(_TURTLE)) else path.removesuffix("/")
    if not is_iri(iri := base + name) or not graph.run(f"ASK {{ <{iri}> ?property ?value }}"):
        # Listing all paths takes a second in a large graph, so a stray request does not cause it.
        iri = _site_paths(graph, fingerprint(graph.path)).get(name, "") if PATH.fullmatch(name) else ""
    if not iri:
        return not_found()
    if (present := lookup.redirected(iri, graph.run)) == iri or path_of(present) == name:
        return pages.thing(graph, {"id": present} | ({"format": "turtle"} if is_turtle else {}), accept)
    if path_of(present) in _site_paths(graph, fingerprint(graph.path)):
        address = f"/{path_of(present)}{_TURTLE * is_turtle}"
    else:
        address = page_address(present) + "&format=turtle" * is_turtle
    return Reply(b"", "text/plain", 301, {"Location": address})


@lru_cache(1)
def _site_paths(graph: LimitedGraph, version: str) -> dict[str, str]:
    """The IRI behind each path. Where an earlier IRI and a present one have one path, the present one wins."""
    present = things_with_pages(graph.run)
    return {path_of(iri): iri for iri in [*moved_things(graph.path, present), *present]}
