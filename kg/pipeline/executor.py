"""Where the stages' functions run."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from kg.errors import KgError
from kg.read.chunk import Item, Result, Run


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def executor(jobs: int) -> Iterator[Run]:
    # The stages make millions of objects and no cycles, so collecting would only cost time.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        if jobs == 1:
            yield map
        else:
            with _process_pool(jobs) as run:
                yield run
    finally:
        if was_collecting:
            gc.enable()


@contextmanager
def _process_pool(jobs: int) -> Iterator[Run]:
    import multiprocessing
    from concurrent.futures import Future
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    def run(function: Callable[[Item], Result], items: Iterable[Item], /) -> Iterator[Result]:
        # Only a few tasks wait at a time, so that memory does not grow with the input.
        waiting: deque[Future[Any]] = deque()
        for item in items:
            waiting.append(pool.submit(function, item))
            if len(waiting) > 3 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

    # Forking spares a calling script the `__main__` guard. It happens now, before DuckDB starts its threads.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    pool = ProcessPoolExecutor(jobs, context, _start_worker)
    try:
        pool.submit(int)
        yield run
    except BrokenProcessPool:
        raise KgError("a worker process died, most likely for lack of memory; try fewer with -j") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    import multiprocessing

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=leave_with_parent, daemon=True).start()
