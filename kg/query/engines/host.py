"""The program that runs in an engine's process. It holds one store, and calls the functions that it is sent."""

import os
import pickle
import sys
import threading
from queue import SimpleQueue
from typing import Any

from kg.errors import KgError


def serve() -> None:
    """A request is a function, its arguments, and whether it opens the store. Any other is given the store first."""
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    store: Any = None
    while True:
        function, arguments, opens = pickle.loads(requests.get())
        outcome = None
        try:
            if opens:
                store = None
                store = function(*arguments)
            else:
                outcome = function(store, *arguments)
        except (KgError, OSError, RuntimeError, SyntaxError, ValueError) as error:
            outcome = error
        pickle.dump(outcome, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _listen(requests: "SimpleQueue[bytes]") -> None:
    """The input ends when the caller does, however it ends, and then no query may go on."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)
