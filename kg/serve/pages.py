"""The page of one thing. Each template names the queries of its own panels."""

from collections.abc import Mapping
from functools import partial

from kg.errors import QueryError
from kg.query.display import expand, shorten
from kg.query.search.identified import identified
from kg.query.terms import is_iri
from kg.serve.limits import LimitedGraph
from kg.serve.overview import overview, sources_download
from kg.serve.paging import Pager
from kg.serve.panels import Listing, facts_by_property
from kg.serve.provenance import merge_of
from kg.serve.rendering import render
from kg.serve.replies import GRAPH_FORMATS, Reply, negotiate, negotiated

# The first that is a thing's class, or a link to it, chooses its page.
_TEMPLATES = {
    "kg:Publication": "work",
    "foaf:Person": "person",
    "foaf:Organization": "organisation",
    "fabio:SubjectTerm": "topic",
    "skos:Concept": "concept",
    "kg:Keyword": "keyword",
    "kg:Country": "country",
    "kg:Record": "record",
    "frapo:Grant": "grant",
    "dcterms:isPartOf": "venue",
    "cito:cites": "work",
}
# A thing with this many links gets its heading at once, and its panels in a second request.
_BUSY = 100


def thing(graph: LimitedGraph, fields: Mapping[str, str], accept: str) -> Reply:
    if "overview" in fields:
        return overview(graph, fields)
    if "sources" in fields:
        return sources_download(graph, fields["sources"])
    ask = partial(Listing, graph)
    iri = _thing_meant(fields.get("id", ""), graph)
    about = ask("pages/facts", id=iri)
    facts = facts_by_property(about.rows)
    links = [shorten(str(row["incoming"])) for row in ask("pages/links", id=iri, limit=_BUSY).rows]
    status = 200 if facts or links else 404

    accept = "text/turtle" if fields.get("format") == "turtle" else accept
    if status == 200 and negotiate(accept, ["text/html", *GRAPH_FORMATS]) in GRAPH_FORMATS:
        described = graph.limited(ask("pages/describe", id=iri).sparql())
        return negotiated(described, accept, graph.cut(described))

    classes = [shorten(str(row["value"])) for row in facts.get("rdf:type", [])]
    template = next((name for term, name in _TEMPLATES.items() if term in classes + links), "thing")
    busy = len(links) >= _BUSY
    values = {"id": iri, "about": about, "facts": facts, "classes": classes, "found": status == 200}
    return render(
        template,
        status,
        ask=ask,
        pager=Pager({"id": shorten(iri)} | ({"whole": "1"} if busy else {}), fields),
        merge_of=partial(merge_of, graph.path),
        links=links,
        busy=busy,
        later=busy and "whole" not in fields,
        **values,
    )


def _thing_meant(id: str, graph: LimitedGraph) -> str:
    """A thing is also found by its other identifiers, and by the IRIs that earlier builds gave it."""
    if len(iris := next(filter(None, identified(id, graph.run)), []) if id else []) == 1:
        return iris[0]
    if iris:
        raise QueryError(f"{len(iris)} things have this identifier. A search for it lists them.")
    if not is_iri(iri := expand(id)):
        raise QueryError("The address needs the IRI of a thing, as in /page?id=doi:10.1145/3365921.3365936.")
    return iri
