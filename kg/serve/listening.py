"""The socket on which a server listens, and the server that answers on it."""

import os
import socket
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from kg.errors import InputError, KgError

if TYPE_CHECKING:
    from starlette.types import ASGIApp

_LONGEST_HEAD = 4 << 20  # in bytes, which is more than any browser sends


def require_packages(command: str) -> None:
    if not all(map(find_spec, ["jinja2", "starlette", "uvicorn"])):
        raise KgError(f"`{command}` needs more packages. In bibkg's folder, run `pip install '.[serve]'`.")


def listen(host: str, port: int, options: str = "--port or --host") -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        reason = os.strerror(number) if number > 0 else "Unknown address"
        raise InputError(f"Cannot listen on {host}, port {port}: {reason}. Try another {options}.") from error
    # Otherwise each answer on a kept connection waits 40 ms between its header and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve_until_interrupted(app: "ASGIApp", listener: socket.socket) -> None:
    import uvicorn

    # The address of the query page holds the query. Of uvicorn's two parsers, only h11 can be told to take a long one.
    config = uvicorn.Config(
        app, http="h11", h11_max_incomplete_event_size=_LONGEST_HEAD, log_level="warning", timeout_graceful_shutdown=1
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
