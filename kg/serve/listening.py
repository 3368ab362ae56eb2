"""The socket on which a server listens, and the server that answers on it."""

import os
import socket
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from kg.errors import InputError, KgError

if TYPE_CHECKING:
    from starlette.types import ASGIApp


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

    with suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1)).run([listener])
