"""OpenAlex's API: the key, its limits and its errors."""

import os
import re
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

import orjson

from kg.errors import InputError, ServiceError
from kg.services.remote.http import CONNECT_SECONDS, checked_url, failure, user_agent
from kg.services.remote.redaction import without_secrets
from kg.services.remote.retry import Notify, Overloaded, Policy, Transient, Unreachable

Work = dict[str, Any]
Position = Mapping[str, str]
"""Which page of a list: a `page` number or a `cursor`."""

API_URL = "https://api.openalex.org"
KEY_VARIABLE = "OPENALEX_API_KEY"
PER_PAGE = 100
MOST_ALTERNATIVES = 100
MOST_URL_BYTES = 4094
MOST_BY_PAGE_NUMBER = 10_000
WITH_PULLED = {"include_pulled": "true"}
"""Without this, OpenAlex leaves retracted and withdrawn works out of a list and of its count."""
_TIMEOUT_SECONDS = 60


class Page(NamedTuple):
    works: list[Work]
    total: int
    following: Position | None


class Api:
    def __init__(self, url: str, notify: Notify) -> None:
        import httpx

        if re.search("[?#]", url):
            raise InputError(f"The API's address may not have parameters. A key belongs in {KEY_VARIABLE}.")
        self.url = checked_url(url).rstrip("/")
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        # Otherwise httpx would quote the key in its complaint.
        if not re.fullmatch("[!-~]*", self._key):
            raise InputError(f"{KEY_VARIABLE} holds a space or another character that no key has.")
        self._policy = Policy(notify=notify)
        self.client = httpx.Client(
            headers={"User-Agent": user_agent("httpx")}
            | ({"Authorization": f"Bearer {self._key}"} if self._key else {}),
            timeout=httpx.Timeout(_TIMEOUT_SECONDS, connect=CONNECT_SECONDS),
            follow_redirects=True,  # to the survivor of a merge; httpx keeps the key from any other server
        )

    @property
    def has_key(self) -> bool:
        return bool(self._key)

    def list_url(self, parameters: Mapping[str, str]) -> str:
        query = urlencode({**parameters, **WITH_PULLED, "per_page": PER_PAGE}, safe=":/,", quote_via=quote)
        return f"{self.url}/works?{query}"

    def page(self, parameters: Mapping[str, str], position: Position) -> Page:
        if len(url := self.list_url({**parameters, **position})) > MOST_URL_BYTES:
            raise InputError(f"The filter is too long: OpenAlex takes addresses of up to {MOST_URL_BYTES:,} bytes.")
        is_slow = len(re.findall(r"[:|+/!][TC]\d+\b", parameters["filter"], re.I)) > 10  # topics and concepts
        match self._get(url, is_slow=is_slow):
            case {"results": list(works), "meta": {"count": int(total)} as meta} if all(map(_is_work, works)):
                if "cursor" in position:
                    cursor = meta.get("next_cursor")
                    return Page(works, total, {"cursor": str(cursor)} if works and cursor else None)
                number = int(position["page"])
                has_more = works and number * PER_PAGE < min(total, MOST_BY_PAGE_NUMBER)
                return Page(works, total, {"page": str(number + 1)} if has_more else None)
        raise ServiceError(f"{self.url} gave no list of works. Is it OpenAlex's API?")

    def work(self, identifier: str) -> Work | None:
        """One work with all its authors. It costs nothing, and may be the survivor of a merge, with another id."""
        work = self._get(f"{self.url}/works/{quote(identifier, safe=':/')}")
        if work is not None and not _is_work(work):
            raise ServiceError(f"{self.url} gave no work for {identifier}. Is it OpenAlex's API?")
        return work

    def _get(self, url: str, *, is_slow: bool = False) -> dict[str, Any] | None:
        self._policy.interval = 1 if is_slow else 1 / 30 if self._key else 1 / 10
        return self._policy.call(lambda: self._send(url))

    def _send(self, url: str) -> dict[str, Any] | None:
        import httpx

        try:
            response = self.client.get(url)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise Unreachable(self.url, error) from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise Overloaded(f"{self.url} gave no whole answer ({type(error).__name__}).") from None
        try:
            body = orjson.loads(response.content)
        except orjson.JSONDecodeError:
            body = None
        if response.status_code == 404:
            return None
        if not response.is_success:
            raise self._refusal(response.status_code, body if isinstance(body, dict) else {}, response.headers)
        if not isinstance(body, dict):
            raise Transient(f"{self.url} gave an answer that is cut off or is not JSON.")
        return body

    def _refusal(self, status: int, body: dict[str, Any], headers: Mapping[str, str]) -> ServiceError:
        if status == 429 and body.get("reason") == "daily_budget":
            advice = "" if self._key else f" A free key in {KEY_VARIABLE} gives ten times as much."
            return ServiceError(f"Today's OpenAlex budget is spent. It is renewed at 00:00 UTC.{advice}")
        said = ": ".join(str(body[part]) for part in ("error", "reason", "message") if body.get(part))
        said = without_secrets(said, [self._key], "[key]")
        error = failure(self.url, status, said, headers.get("Retry-After"))
        return ServiceError(f"{error} Check {KEY_VARIABLE}.") if status in (401, 403) else error


def _is_work(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("id"), str)
