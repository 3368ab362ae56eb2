"""The requests that change a store: the Graph Store Protocol's POST, and SPARQL updates."""

from urllib.parse import urlencode, urlsplit

import httpx

from kg.errors import InputError, ServiceError
from kg.query.display import printable
from kg.services.remote.credentials import Credentials
from kg.services.remote.http import CONNECT_SECONDS, checked_url, failure, user_agent
from kg.services.remote.redaction import secrets_in, shown_address, without_secrets
from kg.services.remote.retry import Notify, Overloaded, Policy, Transient, Unreachable
from kg.services.remote.sparql import Endpoint

# How a graph store's path ends, and how its query and update endpoints then do. Any other address serves all three.
_ENDPOINTS = {
    "/store": ("/query", "/update"),  # Oxigraph
    "/sparql-graph-crud-auth": ("/sparql-auth", "/sparql-auth"),  # Virtuoso
    "/sparql-graph-crud": ("/sparql", "/sparql"),
    "/rdf-graphs/service": ("", "/statements"),  # GraphDB
    "/data": ("/sparql", "/update"),  # Fuseki
}
_FEWEST_LINES_TO_HALVE = 200


class GraphStore:
    def __init__(
        self, url: str, endpoint: str | None, update_endpoint: str | None, timeout: float, notify: Notify
    ) -> None:
        if "?" in url or "#" in url:
            raise InputError("The store's address may not have parameters. Name the graph with --graph.")
        self.url = checked_url(url)
        path = urlsplit(url).path.rstrip("/")
        ending = next((ending for ending in _ENDPOINTS if path.endswith(ending)), "")
        root = url.rstrip("/").removesuffix(ending) if ending else url
        for_queries, for_updates = _ENDPOINTS.get(ending, ("", ""))
        self._update_url = checked_url(update_endpoint or root + for_updates)
        self._credentials = Credentials()
        self._policy = Policy(notify=notify)
        self.endpoint = Endpoint(
            endpoint or root + for_queries, timeout=timeout, policy=self._policy, credentials=self._credentials
        )
        # httpx follows no redirect unless asked to.
        self.client = httpx.Client(
            headers={"User-Agent": user_agent("httpx")}, timeout=httpx.Timeout(timeout, connect=CONNECT_SECONDS)
        )

    def count(self, graph: str) -> int:
        return self.endpoint.count(f"GRAPH <{graph}> {{ ?s ?p ?o }}")

    def add(self, graph: str, lines: list[bytes], *, can_split: bool) -> None:
        """One plain body of known length: Virtuoso stores nothing of a chunked one, and fails on gzip."""
        url = f"{self.url}?{urlencode({'graph': graph})}"
        can_split &= len(lines) >= _FEWEST_LINES_TO_HALVE
        try:
            self._policy.call(lambda: self._post(url, "text/turtle", b"".join(lines)), can_shrink=can_split)
        except Overloaded as error:
            if not can_split:
                raise
            self._policy.wait(error)
            self.add(graph, lines[: len(lines) // 2], can_split=True)
            self.add(graph, lines[len(lines) // 2 :], can_split=True)

    def drop(self, graph: str, *, retry: bool = True) -> None:
        update = f"DROP SILENT GRAPH <{graph}>"
        self._policy.call(lambda: self._update(update)) if retry else self._update(update)

    def move(self, source: str, target: str) -> None:
        """Never repeated: if only the answer was lost, a second MOVE would put nothing in the target's place."""
        self._update(f"MOVE <{source}> TO <{target}>")

    def _update(self, sparql: str) -> None:
        self._post(self._update_url, "application/x-www-form-urlencoded", urlencode({"update": sparql}).encode())

    def _post(self, url: str, media_type: str, body: bytes) -> None:
        shown = shown_address(url)
        secrets = self._credentials.secrets + secrets_in(self._update_url) + secrets_in(self.endpoint.url)

        def send() -> httpx.Response:
            headers = {"Content-Type": media_type} | self._credentials.headers(url)
            # httpx's objects refer to each other, so they would keep `body` alive until a rare full collection.
            headers["Content-Length"] = str(len(body))
            return self.client.post(url, content=iter([body]), headers=headers)

        try:
            response = send()
            challenges = response.headers.get_list("WWW-Authenticate")
            if response.status_code == 401 and self._credentials.take_challenge(shown, challenges):
                response = send()
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise Unreachable(shown, error) from None
        except httpx.TimeoutException:
            raise Overloaded(f"{shown} gave no answer in time.") from None
        except httpx.HTTPError:
            raise Transient(f"{shown} broke off the connection.") from None
        if response.is_redirect:
            address = printable(without_secrets(shown_address(response.headers.get("Location", "nowhere")), secrets))
            raise ServiceError(f"{shown} redirects to {address}. Name that address instead.")
        if response.status_code in (401, 403):
            raise self._credentials.refusal(shown, response.status_code)
        if not response.is_success:
            explanation = without_secrets(response.text, secrets)
            raise failure(shown, response.status_code, explanation, response.headers.get("Retry-After"))
