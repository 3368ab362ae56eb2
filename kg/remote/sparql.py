"""A SPARQL endpoint, through SPARQLWrapper. Its answers are the same `Result`s that a local graph gives."""

import ast
import gzip
import math
import zlib
from contextlib import suppress
from http.client import HTTPException, HTTPResponse
from itertools import pairwise
from urllib.error import HTTPError, URLError

import orjson
import pyoxigraph as ox

from kg.errors import ServiceError
from kg.namespaces import PREFIXES
from kg.query.display import printable
from kg.query.results import Result, collect
from kg.query.saved import TOKEN
from kg.remote.http import CONNECT_SECONDS, checked_url, failure, user_agent
from kg.remote.retry import Overloaded, Policy, Transient, Unreachable

# A little more than Wikidata allows a query, so that the server gives up first.
DEFAULT_TIMEOUT = 65
_ACCEPT = "application/sparql-results+json, text/turtle;q=0.9, application/n-triples;q=0.8"


class Endpoint:
    def __init__(
        self,
        url: str,
        *,
        contact: str = "",
        timeout: float = DEFAULT_TIMEOUT,
        default_graph: str | None = None,
        policy: Policy | None = None,
    ) -> None:
        self.url = checked_url(url)
        self.policy = policy or Policy()
        self._agent = user_agent("SPARQLWrapper", contact)
        self._timeout = timeout
        self._default_graph = default_graph
        self._is_reachable = False

    def query(self, sparql: str, *, can_shrink: bool = False) -> Result:
        """Runs a query, which may use the product's prefixes undeclared. Raises `ServiceError`."""
        if not self._is_reachable:
            # urllib has one time-out for connecting and answering. An empty query can do with a short one.
            try:
                self.policy.call(lambda: self._send("ASK {}", min(CONNECT_SECONDS, self._timeout)), can_shrink=True)
            except Overloaded as error:
                self.policy.wait(error)
            self._is_reachable = True
        return self.policy.call(lambda: self._send(with_prefixes(sparql), self._timeout), can_shrink=can_shrink)

    def _send(self, sparql: str, timeout: float) -> Result:
        from SPARQLWrapper import POST, SPARQLWrapper
        from SPARQLWrapper.SPARQLExceptions import SPARQLWrapperException

        client = SPARQLWrapper(self.url, defaultGraph=self._default_graph, agent=self._agent)
        # setQuery guesses the form from keywords anywhere in the text, and would send some queries as updates.
        client.queryString = sparql
        client.setMethod(POST)
        client.setOnlyConneg(True)
        client.addCustomHttpHeader("Accept", _ACCEPT)
        client.addCustomHttpHeader("Accept-Encoding", "gzip")
        client.setTimeout(math.ceil(timeout))  # It rounds down, and takes 0 for no limit.
        try:
            with client.query().response as response:
                return self._read(response)
        except HTTPError as error:
            raise self._refusal(error, b"") from error
        except SPARQLWrapperException as error:
            # It has read the body into its message, and kept no headers. The error that it replaced has them.
            assert isinstance(error.__context__, HTTPError)
            raise self._refusal(error.__context__, _quoted_body(str(error))) from error
        except URLError as error:
            raise Unreachable(self.url, getattr(error.reason, "strerror", None) or error.reason) from error
        except TimeoutError as error:
            raise Overloaded(f"{self.url} gave no answer within {math.ceil(timeout)} s.") from error
        except (OSError, HTTPException, EOFError, zlib.error, SyntaxError, orjson.JSONDecodeError) as error:
            raise Overloaded(f"{self.url} gave an answer that is cut off or damaged.") from error

    def _read(self, response: HTTPResponse) -> Result:
        if response.url != self.url.partition("#")[0]:
            raise self._moved(response.url)
        body = response.read()
        if response.headers["Content-Encoding"] == "gzip":
            body = gzip.decompress(body)
        media_type = response.headers.get_content_type()
        if media_type in ("text/turtle", "application/n-triples"):
            store = ox.Store()
            store.load(body, ox.RdfFormat.TURTLE, base_iri=self.url)
            return collect(store.query("CONSTRUCT WHERE { ?s ?p ?o }"))
        if not body.lstrip().startswith(b"{"):
            raise Transient(f"{self.url} answered with {printable(media_type)}, not with SPARQL results.")
        # Oxigraph refuses anything after the results, where QLever puts its timings.
        document = orjson.loads(body)
        standard = {key: document[key] for key in ("head", "results", "boolean") if key in document}
        return collect(ox.parse_query_results(orjson.dumps(standard), ox.QueryResultsFormat.JSON))

    def _refusal(self, error: HTTPError, body: bytes) -> ServiceError:
        with error, suppress(OSError, HTTPException, EOFError, zlib.error):
            body = body or error.read()
            body = gzip.decompress(body) if error.headers["Content-Encoding"] == "gzip" else body
        if error.headers["Location"] or error.url != self.url.partition("#")[0]:
            return self._moved(error.headers["Location"] or error.url)
        return failure(self.url, error.code, body.decode(errors="replace"), error.headers["Retry-After"])

    def _moved(self, address: str) -> ServiceError:
        # urllib follows a redirect without the query, so whatever comes back is no answer to it.
        return ServiceError(f"{self.url} redirects to {printable(address)}. Name that address instead.")


def with_prefixes(sparql: str) -> str:
    """Declares the product's prefixes that the query uses and lacks. Blazegraph refuses one that is declared twice."""
    tokens = [token for token in TOKEN.finditer(sparql) if not token[0].startswith("#")]
    declared = {name["prefix"] for word, name in pairwise(tokens) if word[0].upper() == "PREFIX"}
    missing = ({token["prefix"] for token in tokens} - declared) & PREFIXES.keys()
    return "".join(f"PREFIX {prefix}: <{PREFIXES[prefix]}> " for prefix in sorted(missing)) + sparql


def _quoted_body(message: str) -> bytes:
    """SPARQLWrapper ends its message with the Python literal of the server's bytes."""
    return bytes(ast.literal_eval(message.partition("Response:\n")[2] or "b''"))
