"""Where the stages' functions run."""

import gc
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any

from kg.collector import without_collecting
from kg.errors import KgError, ServiceError
from kg.tasks import Item, Result, Run


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def executor(jobs: int, scheduler: str | None, folder: str) -> Iterator[Run]:
    with without_collecting():
        if scheduler:
            with _cluster(scheduler, folder) as run:
                yield run
        elif jobs == 1:
            yield map
        else:
            with _process_pool(jobs) as run:
                yield run


def _in_order(
    submit: Callable[..., Any], ahead: int, function: Callable[[Item], Result], items: Iterable[Item], /
) -> Iterator[Result]:
    """Submits the first `ahead` tasks at once, and one more whenever the caller asks for a result.

    So memory does not grow with the input, even if the caller leaves the results waiting. A task's error is raised
    when its result is asked for.
    """
    remaining = iter(items)
    waiting = deque(submit(function, item) for item in islice(remaining, ahead))

    def results() -> Iterator[Result]:
        for item in remaining:
            waiting.append(submit(function, item))
            yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

    return results()


@contextmanager
def _cluster(address: str, folder: str) -> Iterator[Run]:
    from concurrent.futures import CancelledError

    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise KgError("a scheduler needs the cluster extra: pip install '.[cluster]'") from None

    def submit(function: Callable[[Item], Result], item: Item) -> Any:
        # One opaque value, which Dask does not search for tasks. It runs a lost worker's tasks again.
        return client.submit(_call, pickle.dumps((function, item)), key=f"kg-{os.urandom(12).hex()}")

    try:
        client = Client(address, timeout=20, set_as_default=False)
        client.wait_for_workers(1, timeout=60)
    except (OSError, ValueError) as error:
        raise ServiceError(f"no Dask scheduler with a worker answers at {address}: {error}") from error
    with client:
        if not all(client.run(os.path.isdir, folder).values()):
            raise KgError(f"the workers cannot see {folder}; give --temp-dir or --work-dir on storage that all share")
        try:
            yield partial(_in_order, submit, 4 * sum(client.nthreads().values()))
        except (KilledWorker, CancelledError) as error:
            raise ServiceError(f"the cluster could not finish a task: {error}") from error


def _call(task: bytes) -> Any:
    function, item = pickle.loads(task)
    return function(item)


@contextmanager
def _process_pool(jobs: int) -> Iterator[Run]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # Forking spares a calling script the `__main__` guard. It happens now, before DuckDB starts its threads.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    pool = ProcessPoolExecutor(jobs, context, _start_worker)
    try:
        pool.submit(int)
        yield partial(_in_order, pool.submit, 3 * jobs)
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
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or NumPy starts a thread for each core, and none is used
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the parent cleans up, and ends the workers
    threading.Thread(target=leave_with_parent, daemon=True).start()
