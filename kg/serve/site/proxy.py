"""Lets the explorer stand behind a proxy, under a public name and perhaps a path."""

import re
from urllib.parse import unquote, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# The templates write addresses from the server's root. Text from the data cannot match, as its quotes are escaped.
_BEFORE_OWN_ADDRESS = re.compile(rb'(?:href|src|action|data-whole)="(?=/(?!/))|<code>(?=/sparql</code>)')


def behind_proxy(app: ASGIApp, url: str) -> ASGIApp:
    """The proxy may pass on the public name and path, or replace them. No X-Forwarded header is needed or trusted."""
    public = urlsplit(url)
    prefix = public.path.removesuffix("/")

    async def under_public_name(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            headers = MutableHeaders(scope=scope)
            if headers.get("host", "").lower().partition(":")[0] == public.hostname:
                headers["host"] = "localhost"
            if prefix and f"{scope['path']}/".startswith(f"{unquote(prefix)}/"):
                scope["path"] = scope["path"].removeprefix(unquote(prefix)) or "/"
            send = _adding_prefix(send, prefix) if prefix else send
        await app(scope, receive, send)

    return under_public_name


def _adding_prefix(send: Send, prefix: str) -> Send:
    """A page comes as one piece. Its headers wait for that, since its length changes."""
    waiting: list[Message] = []

    async def with_prefix(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            if headers.get("location", "").startswith("/"):
                headers["location"] = prefix + headers["location"]
            if headers.get("content-type", "").startswith("text/html"):
                return waiting.append(message)
        elif waiting:
            message["body"] = _BEFORE_OWN_ADDRESS.sub(lambda start: start[0] + prefix.encode(), message["body"])
            MutableHeaders(scope=waiting[0])["content-length"] = str(len(message["body"]))
            await send(waiting.pop())
        await send(message)

    return with_prefix
