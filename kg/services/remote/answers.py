"""Reads a server's answer, and evens out where stores depart from the standard or from each other."""

from email.message import Message

import orjson
import pyoxigraph as ox

from kg.errors import ServiceError
from kg.model.namespaces import PREFIXES
from kg.query.display import printable
from kg.query.results import Result, collect

_INTEGERS = {PREFIXES["xsd"] + name for name in ("int", "long")}
_BOOLEAN = PREFIXES["xsd"] + "boolean"


def check_whole(url: str, headers: Message) -> None:
    """Virtuoso answers 200 when it stops at its limit of rows or of time, and admits that only in a header."""
    if limit := headers["X-SPARQL-MaxRows"]:
        raise ServiceError(
            f"{url} cut the answer short at its limit of {printable(limit)} rows. "
            "Ask for fewer, or raise the server's ResultSetMaxRows."
        )
    if headers["X-SQL-State"] == "S1TAT":
        raise ServiceError(f"{url} cut the answer short at its time limit.")


def read_triples(body: bytes, base: str) -> Result:
    store = ox.Store()
    store.load(body, ox.RdfFormat.TURTLE, base_iri=base)
    return collect(store.query("CONSTRUCT WHERE { ?s ?p ?o }"))


def read_rows(body: bytes) -> Result:
    """Raises SyntaxError for JSON that holds no results."""
    match document := orjson.loads(body):
        case {"head": {"vars": ["__ASK_RETVAL"]}, "results": {"bindings": rows}}:
            document = {"head": {}, "boolean": _virtuoso_verdict(rows)}
        case {"results": {"bindings": list(rows)}}:
            for term in (term for row in rows if isinstance(row, dict) for term in row.values()):
                _standardize(term)
    # Oxigraph refuses anything after the results, where QLever puts its timings.
    standard = {key: document[key] for key in ("head", "results", "boolean") if key in document}
    return collect(ox.parse_query_results(orjson.dumps(standard), ox.QueryResultsFormat.JSON))


def _virtuoso_verdict(rows: object) -> bool:
    """Virtuoso answers an ASK with rows. For "no", 7.2.5 sends none and 7.2.16 sends one that holds 0."""
    match rows:
        case []:
            return False
        case [{"__ASK_RETVAL": {"value": "0" | "1" as digit}}]:
            return bool(int(digit))
    raise SyntaxError("The answer to an ASK is neither yes nor no.")


def _standardize(term: object) -> None:
    """Spells a term as the local store does."""
    match term:
        case dict({"datatype": str(datatype)}) if datatype in _INTEGERS:  # QLever's numbers
            term["datatype"] = PREFIXES["xsd"] + "integer"
        case dict({"datatype": datatype, "value": "0" | "1" as digit}) if datatype == _BOOLEAN:
            term["value"] = "true" if digit == "1" else "false"
        case dict({"type": "bnode", "value": str(label)}) if ":" in label:  # Virtuoso's nodeID://b1
            term["value"] = label.encode().hex()
