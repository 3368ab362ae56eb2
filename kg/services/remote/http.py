"""Addresses, the User-Agent, and what an HTTP status means for the caller."""

import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from urllib.parse import urlsplit

import orjson

from kg.errors import InputError, ServiceError
from kg.query.display import printable
from kg.query.terms import is_iri
from kg.services.remote.retry import Overloaded, Transient

CONNECT_SECONDS = 5


def checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.username is not None:
            raise InputError("A server's address may not hold a user name or password.")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and re.fullmatch("[!-~]+", url):
            parts.hostname.encode("idna")
            return url
    except ValueError:
        pass
    # The address is not repeated, because nobody can tell which part of a malformed one is a password.
    raise InputError("What was given for the server is not an http or https address.")


def checked_graph(iri: str) -> str:
    if not is_iri(iri):
        raise InputError(f"A graph's name must be an IRI, such as urn:example:library, not '{printable(iri)}'.")
    return iri


def user_agent(library: str, contact: str = "") -> str:
    """In the form that Wikimedia asks for: `client/version (contact) library/version`."""
    if not (contact.isascii() and contact.isprintable()):
        raise InputError("The contact must be an e-mail or web address in ASCII.")
    return f"bibkg/{version('bibkg')}{contact and f' ({contact})'} {library}/{version(library)}"


def failure(url: str, status: int, explanation: str, retry_after: str | None) -> ServiceError:
    """The error for an answer that is not a success. Its class says whether to ask again."""
    reason = _qlever_reason(explanation)
    # QLever answers 429 when a query runs out of time. Waiting would not help there, but a smaller query may.
    has_timed_out = status == 429 and re.search("timed out|cancel", reason, re.I)
    explanation = reason or explanation
    explanation = "" if explanation.lstrip().startswith("<") else printable(" ".join(explanation.split())[:300])
    message = f"{url} answered {status}{explanation and ': '}{explanation.rstrip('.')}."
    if has_timed_out or status in (408, 413, 500, 504):
        return Overloaded(message, _seconds(retry_after))
    return Transient(message, _seconds(retry_after)) if status in (429, 502, 503) else ServiceError(message)


def _qlever_reason(body: str) -> str:
    """QLever's errors are JSON that also repeats the query, whose words must not be taken for the reason."""
    try:
        document = orjson.loads(body)
    except orjson.JSONDecodeError:
        return ""
    return str(document.get("exception", "")) if isinstance(document, dict) else ""


def _seconds(retry_after: str | None) -> float:
    """The header holds a number of seconds or a date."""
    if re.fullmatch(r"[0-9]{1,12}(\.[0-9]+)?", text := (retry_after or "").strip()):
        return float(text)
    try:
        moment = parsedate_to_datetime(text)
    except ValueError:
        return 0
    return max(0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
