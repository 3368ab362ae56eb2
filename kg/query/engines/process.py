"""An engine's process. An engine that runs out of memory or stack aborts, and must not take its caller with it."""

import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

# The process finds its modules where this one does, and skips the slow search for installed packages.
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from kg.query.engines.host import serve; serve()"
_ROOT = Path(__file__).parents[3]  # An editable install may find the package without having it on the path.
_SECONDS_BETWEEN_LOOKS = 0.05
_PYTHON_FAILED = 1


class ExhaustedError(Exception):
    """The process took more memory than it was allowed, or than there was, and has ended."""


class EngineProcess:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-S", "-c", _PROGRAM, *sys.path, str(_ROOT)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            # Ctrl-C is for the caller, which may be a notebook that is busy with something else.
            start_new_session=True,
        )
        self.close = weakref.finalize(self, _end, self._process, os.getpid())
        # At the caller's exit the process ends by itself, and the caller need not wait for that.
        self.close.atexit = False

    @property
    def is_usable(self) -> bool:
        return self._process.poll() is None

    def call(self, function: Callable[..., Any], *arguments: object, opens: bool, allowance: Callable[[], int]) -> Any:
        """`allowance` gives the bytes by which the process may grow. A quick call is over before it is asked."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        done = threading.Event()
        threading.Thread(target=self._watch, args=(done, allowance), daemon=True).start()
        try:
            pickle.dump(pickle.dumps((function, arguments, opens)), requests)
            requests.flush()
            outcome = pickle.load(replies)
        except (EOFError, OSError, MemoryError, pickle.UnpicklingError):
            raise self._failure() from None
        except BaseException:
            # Ending the process is the only way to stop an engine.
            self.close()
            raise
        finally:
            done.set()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _watch(self, done: threading.Event, allowance: Callable[[], int]) -> None:
        if done.wait(_SECONDS_BETWEEN_LOOKS):
            return
        from kg.query.engines.memory import held_by

        most = held_by(self._process.pid) + allowance()
        while not done.wait(_SECONDS_BETWEEN_LOOKS):
            if held_by(self._process.pid) > most:
                self._process.kill()

    def _failure(self) -> Exception:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self._process.kill()
        assert self._process.stderr
        last_words = self._process.stderr.read().decode(errors="replace")
        self.close()
        # Rust reports a thread that it cannot start as a panic.
        is_exhausted = any(sign in last_words for sign in ("MemoryError", "PanicException", "failed to map segment"))
        if self._process.returncode == _PYTHON_FAILED and not is_exhausted:
            return RuntimeError(f"The query engine failed.\n{last_words}")
        return ExhaustedError()


def _end(process: "subprocess.Popen[bytes]", owner: int) -> None:
    # After a fork, the process still belongs to the one that started it.
    if owner == os.getpid():
        with suppress(OSError), process:
            process.kill()
