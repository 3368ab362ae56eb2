"""The query operation of the SPARQL 1.1 Protocol."""

from urllib.parse import parse_qs

from kg.errors import QueryError
from kg.query.sparql.hints import hints
from kg.query.sparql.parsing import parse
from kg.serve.limits import LimitedGraph
from kg.serve.replies import Reply, negotiated, plain

_FORM, _QUERY, _UPDATE = "application/x-www-form-urlencoded", "application/sparql-query", "application/sparql-update"
_LONGEST_HEADER = 2000


def respond(graph: LimitedGraph, address_fields: bytes, content_type: str, body: bytes | None, accept: str) -> Reply:
    """A GET has no body."""
    content_type = content_type.partition(";")[0].strip().lower()
    if body is not None and content_type not in (_FORM, _QUERY, _UPDATE):
        return plain(f"POST a query as {_QUERY} or {_FORM}.", 415)
    try:
        in_body = body if body and content_type == _FORM else b""
        fields = parse_qs((address_fields + b"&" + in_body).decode(), errors="strict")
        queries = fields.get("query", []) + ([body.decode("utf-8-sig")] if body and content_type == _QUERY else [])
    except UnicodeError as error:
        raise QueryError("The query is not valid UTF-8 text.") from error
    if "update" in fields or content_type == _UPDATE:
        return plain("Updates are not supported: the graph is read-only.", 403)
    if len(queries) != 1:
        raise QueryError("Send one query, as in /sparql?query=ASK%7B%7D. To write one in the browser, open /query.")
    if fields.keys() & {"default-graph-uri", "named-graph-uri"}:
        raise QueryError("This endpoint has no named graphs. Leave out default-graph-uri and named-graph-uri.")
    result = graph.limited(queries[0])
    reply = negotiated(result, accept, graph.cut(result))
    # The result formats have no place for a note, and a header holds only ASCII.
    if notes := " ".join([*result.notes, *hints(parse(queries[0]), graph.kinds_of)]):
        reply.headers["X-Notes"] = notes.encode("ascii", "backslashreplace").decode()[:_LONGEST_HEADER]
    return reply
