"""The overview and the page of one thing. Each template names the queries of its own panels."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial

from kg.errors import QueryError
from kg.query import lookup
from kg.query.display import expand, shorten
from kg.query.terms import is_iri
from kg.serve.limits import LimitedGraph
from kg.serve.panels import ask
from kg.serve.rendering import render
from kg.serve.replies import GRAPH_FORMATS, Reply, negotiate, negotiated

# The first that is a thing's class, or a link to it, chooses its page.
_TEMPLATES = {
    "kg:Publication": "work",
    "foaf:Person": "person",
    "foaf:Organization": "organisation",
    "fabio:SubjectTerm": "topic",
    "skos:Concept": "concept",
    "dcterms:isPartOf": "venue",
    "cito:cites": "work",
}
# A thing with this many links gets its heading at once, and its panels in a second request.
_BUSY = 100


def overview(graph: LimitedGraph) -> Reply:
    return render("overview", ask=partial(ask, graph), file_name=graph.path.name)


def thing(graph: LimitedGraph, fields: Mapping[str, str], accept: str) -> Reply:
    if not is_iri(iri := expand(fields.get("id", ""))):
        raise QueryError("The address needs the IRI of a thing, as in /page?id=doi:10.1145/3365921.3365936.")
    iri = lookup.redirected(iri, graph.run)
    about = ask(graph, "pages/facts", id=iri)
    facts = defaultdict(list)
    for row in about.rows:
        facts[shorten(str(row["property"]))].append(row)
    links = [shorten(str(row["incoming"])) for row in ask(graph, "pages/links", id=iri, limit=_BUSY).rows]
    status = 200 if facts or links else 404

    accept = "text/turtle" if fields.get("format") == "turtle" else accept
    if status == 200 and negotiate(accept, ["text/html", *GRAPH_FORMATS]) in GRAPH_FORMATS:
        described = ask(graph, "pages/describe", id=iri)
        return negotiated(described.result, accept, described.cut)

    classes = [shorten(str(row["value"])) for row in facts.get("rdf:type", [])]
    template = next((name for term, name in _TEMPLATES.items() if term in classes + links), "thing")
    busy = len(links) >= _BUSY
    values = {"id": iri, "about": about, "facts": dict(facts), "classes": classes, "found": status == 200}
    return render(
        template,
        status,
        ask=partial(ask, graph),
        links=links,
        busy=busy,
        later=busy and "whole" not in fields,
        **values,
    )
