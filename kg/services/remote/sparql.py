"""A SPARQL endpoint, through SPARQLWrapper. Its answers are the same `Result`s that a local graph gives."""

import ast
import gzip
import math
import zlib
from contextlib import suppress
from http.client import HTTPException, HTTPResponse
from itertools import pairwise
from typing import TYPE_CHECKING
from urllib.error import HTTPError, URLError
from urllib.request import Request

import orjson

from kg.errors import ServiceError
from kg.model.namespaces import QUERY_PREFIXES
from kg.query.display import printable
from kg.query.results import Result
from kg.query.sparql.parsing import first_keyword, tokens
from kg.services.remote.answers import check_whole, read_rows, read_triples
from kg.services.remote.http import CONNECT_SECONDS, checked_url, failure, user_agent
from kg.services.remote.redaction import secrets_in, shown_address, without_secrets
from kg.services.remote.retry import Overloaded, Policy, Transient, Unreachable

if TYPE_CHECKING:
    from kg.services.remote.credentials import Credentials

# A little more than Wikidata allows a query, so that the server gives up first.
DEFAULT_TIMEOUT = 65
# Offered both, Virtuoso would answer a CONSTRUCT with rows.
_ROWS, _TRIPLES = "application/sparql-results+json", "text/turtle, application/n-triples;q=0.9"


class Endpoint:
    def __init__(
        self,
        url: str,
        *,
        contact: str = "",
        timeout: float = DEFAULT_TIMEOUT,
        default_graph: str | None = None,
        policy: Policy | None = None,
        credentials: "Credentials | None" = None,
    ) -> None:
        self.url = checked_url(url)
        self.shown = shown_address(url)
        """The address for messages."""
        self._secrets = secrets_in(url) + (credentials.secrets if credentials else [])
        self.policy = policy or Policy()
        self._agent = user_agent("SPARQLWrapper", contact)
        self._timeout = timeout
        self._default_graph = default_graph
        self._credentials = credentials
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

    def count(self, pattern: str, prologue: str = "", *, can_shrink: bool = False) -> int:
        match list(self.query(f"{prologue}SELECT (COUNT(*) AS ?allRows) {{ {pattern} }}", can_shrink=can_shrink)):
            case [{"allRows": int(number)}]:
                return number
        raise ServiceError(f"{self.shown} answered a count with something other than a number.")

    def _send(self, sparql: str, timeout: float, *, is_challenged: bool = False) -> Result:
        from SPARQLWrapper import POST, SPARQLWrapper
        from SPARQLWrapper.SPARQLExceptions import SPARQLWrapperException

        signature = self._credentials.headers(self.url) if self._credentials else {}

        class Client(SPARQLWrapper):
            # SPARQLWrapper's own credentials would follow a redirect, or be installed for the whole process.
            def _createRequest(self) -> Request:
                request = super()._createRequest()
                request.unredirected_hdrs.update(signature)
                return request

        client = Client(self.url, defaultGraph=self._default_graph, agent=self._agent)
        # setQuery guesses the form from keywords anywhere in the text, and would send some queries as updates.
        client.queryString = sparql
        client.setMethod(POST)
        gives_triples = split_prologue(sparql)[1].upper().startswith(("CONSTRUCT", "DESCRIBE"))
        client.setOnlyConneg(True)
        client.addCustomHttpHeader("Accept", _TRIPLES if gives_triples else _ROWS)
        client.addCustomHttpHeader("Accept-Encoding", "gzip")
        client.setTimeout(math.ceil(timeout))  # It rounds down, and takes 0 for no limit.
        # No error keeps its cause, because a traceback would print what the server echoed.
        try:
            with client.query().response as response:
                return self._read(response)
        except HTTPError as error:
            raise self._refusal(error, b"") from None
        except SPARQLWrapperException as error:
            # It has read the body into its message, and kept no headers. The error that it replaced has them.
            assert isinstance(error.__context__, HTTPError)
            cause = error.__context__
            is_challenge = cause.code == 401 and not is_challenged and not self._is_elsewhere(cause.url)
            challenges = cause.headers.get_all("WWW-Authenticate", [])
            if is_challenge and self._credentials and self._credentials.take_challenge(self.url, challenges):
                return self._send(sparql, timeout, is_challenged=True)
            raise self._refusal(cause, _quoted_body(str(error))) from None
        except URLError as error:
            raise Unreachable(self.shown, getattr(error.reason, "strerror", None) or error.reason) from None
        except TimeoutError:
            raise Overloaded(f"{self.shown} gave no answer within {math.ceil(timeout)} s.") from None
        except (OSError, HTTPException, EOFError, zlib.error, SyntaxError, orjson.JSONDecodeError):
            raise Overloaded(f"{self.shown} gave an answer that is cut off or damaged.") from None

    def _read(self, response: HTTPResponse) -> Result:
        if self._is_elsewhere(response.url):
            raise self._moved(response.url)
        check_whole(self.shown, response.headers)
        body = response.read()
        if response.headers["Content-Encoding"] == "gzip":
            body = gzip.decompress(body)
        media_type = response.headers.get_content_type()
        if media_type in ("text/turtle", "application/n-triples"):
            return read_triples(body, self.shown)
        if not body.lstrip().startswith(b"{"):
            raise Transient(
                f"{self.shown} answered with {printable(self._hidden(media_type))}, not with SPARQL results."
            )
        return read_rows(body)

    def _refusal(self, error: HTTPError, body: bytes) -> ServiceError:
        with error, suppress(OSError, HTTPException, EOFError, zlib.error):
            body = body or error.read()
            body = gzip.decompress(body) if error.headers["Content-Encoding"] == "gzip" else body
        if error.headers["Location"] or self._is_elsewhere(error.url):
            return self._moved(error.headers["Location"] or error.url)
        if self._credentials and error.code in (401, 403):
            return self._credentials.refusal(self.url, error.code)
        return failure(
            self.shown, error.code, self._hidden(body.decode(errors="replace")), error.headers["Retry-After"]
        )

    def _is_elsewhere(self, address: str) -> bool:
        return address.partition("#")[0] != self.url.partition("#")[0]

    def _hidden(self, text: str) -> str:
        return without_secrets(text, self._secrets)

    def _moved(self, address: str) -> ServiceError:
        # urllib follows a redirect without the query, so whatever comes back is no answer to it.
        return ServiceError(
            f"{self.shown} redirects to {printable(self._hidden(shown_address(address)))}. Name that address instead."
        )


def with_prefixes(sparql: str) -> str:
    """Declares the product's prefixes that the query uses and lacks. Blazegraph refuses one that is declared twice."""
    words = list(tokens(sparql))
    declared = {name.partition(":")[0] for word, name in pairwise(words) if word.type == "PREFIX"}
    used = {word.partition(":")[0] for word in words if word.type == "PREFIXED_NAME"}
    missing = (used - declared) & QUERY_PREFIXES.keys()
    return "".join(f"PREFIX {prefix}: <{QUERY_PREFIXES[prefix]}> " for prefix in sorted(missing)) + sparql


def split_prologue(sparql: str) -> tuple[str, str]:
    """The declarations, and the query from its first keyword on."""
    start = keyword.start_pos if (keyword := first_keyword(sparql)) else 0
    return sparql[:start], sparql[start:]


def _quoted_body(message: str) -> bytes:
    """SPARQLWrapper ends its message with the Python literal of the server's bytes."""
    return bytes(ast.literal_eval(message.partition("Response:\n")[2] or "b''"))
