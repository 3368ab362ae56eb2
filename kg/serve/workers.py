"""Answers every request in a child process, because ending it, and its engine with it, is how a query is stopped."""

import asyncio
import faulthandler
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from multiprocessing.connection import Connection
from queue import LifoQueue

from kg.errors import KgError, QueryMemoryError
from kg.serve.limits import LimitedGraph, Limits
from kg.serve.rendering import offer_review
from kg.serve.replies import Reply

Job = Callable[[LimitedGraph], Reply]

WORKERS = 4
_WATCHDOG_EXIT = 1
# Seconds between looks at whether a job is still wanted. A quicker job ends by itself, and its process stays warm.
_PATIENCE = 0.25


class StoppedError(KgError):
    """A query ran into the time limit or the memory limit."""


class Workers:
    def __init__(self, path: str, limits: Limits) -> None:
        self._all = [_Worker(path, limits) for _ in range(WORKERS)]
        # The last one used has the warmest caches, and the others start only when needed.
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for worker in self._all:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(WORKERS)
        self._written_by_users = asyncio.Semaphore(WORKERS - 1)

    async def run(self, job: Job, *, may_run_away: bool = False) -> Reply:
        """Queries that may run away never take the last worker, so pages are answered meanwhile.

        Cancelling this call stops the job.
        """
        abandoned = threading.Event()
        async with self._written_by_users if may_run_away else nullcontext():
            try:
                return await asyncio.get_running_loop().run_in_executor(self._threads, self._run, job, abandoned)
            finally:
                abandoned.set()

    def stop(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._all:
            worker.kill()

    def _run(self, job: Job, abandoned: threading.Event) -> Reply:
        worker = self._idle.get()
        try:
            return worker.run(job, abandoned)
        finally:
            self._idle.put(worker)


class _Worker:
    def __init__(self, path: str, limits: Limits) -> None:
        self._path, self._limits = path, limits
        self._process: multiprocessing.context.SpawnProcess | None = None

    def run(self, job: Job, abandoned: threading.Event) -> Reply:
        if not self._process or not self._process.is_alive():
            context = multiprocessing.get_context("spawn")
            self._connection, theirs = context.Pipe()
            self._process = context.Process(target=_work, args=(theirs, self._path, self._limits), daemon=True)
            with theirs:
                self._process.start()
        try:
            self._connection.send(job)
            outcome = self._outcome(abandoned)
        except (EOFError, OSError):
            self._process.join()
            if self._process.exitcode == _WATCHDOG_EXIT:
                limit = f"{self._limits.seconds:g} s"
                raise StoppedError(f"The query was stopped at the time limit of {limit} (--time-limit).") from None
            raise StoppedError("The query was stopped: it needs too much memory.") from None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _outcome(self, abandoned: threading.Event) -> Reply | Exception:
        """Before its outcome, the process sends whether it may be stopped. A load is never stopped: all need it."""
        may_be_stopped = False
        while True:
            if self._connection.poll(_PATIENCE):
                message: Reply | Exception | bool = self._connection.recv()
                if not isinstance(message, bool):
                    return message
                may_be_stopped = message
            elif may_be_stopped and abandoned.is_set():
                self.kill()
                raise EOFError

    def kill(self) -> None:
        if self._process:
            self._process.kill()


def _work(connection: Connection, path: str, limits: Limits) -> None:
    # Ctrl-C reaches every process of the terminal, and the server ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    offer_review(limits.may_write)
    graph, in_force = None, ExitStack()

    def impose_limits() -> None:
        connection.send(True)
        in_force.enter_context(_time_limit(limits.seconds))

    @contextmanager
    def loading() -> Iterator[None]:
        """Loading a store is not the query's fault, so the limits start again after it."""
        in_force.close()
        connection.send(False)
        yield
        impose_limits()

    with suppress(EOFError, ConnectionError):
        while job := connection.recv():
            outcome: Reply | Exception
            try:
                graph = graph or LimitedGraph(path, limits.rows, loading)
                with in_force:
                    impose_limits()
                    outcome = job(graph)
            except QueryMemoryError as error:
                outcome = StoppedError(str(error))
            except KgError as error:
                outcome = error
            except MemoryError:
                outcome = StoppedError("The query was stopped: it needs too much memory.")
            except Exception:
                outcome = RuntimeError(traceback.format_exc())
            connection.send(outcome)


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """This watchdog needs neither the interpreter nor the server: it ends the process even if both are stuck."""
    with open(os.devnull, "w") as nowhere:
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
