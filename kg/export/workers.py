"""Shares a long list among processes."""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing
from functools import partial
from itertools import chain
from typing import Any

from kg.tasks import Item, Result, Run

Pool = Callable[[], AbstractContextManager[Run]]

_ITEMS_IN_A_TASK = 250
_LEAST_ITEMS = 2000  # For fewer, starting the processes takes as long as they save.
_inherited: dict[int, Callable[[int], list[Any]]] = {}


class Workers(ExitStack):
    """They are forked for each list, so they inherit all that has been loaded, and only their results must pickle."""

    def __init__(self, pool: Pool | None = None) -> None:
        super().__init__()
        self._pool = pool

    def map(self, function: Callable[[Sequence[Item]], Iterable[Result]], items: Sequence[Item]) -> Iterator[Result]:
        """The function's results for one stretch of the items after another. A stretch may be the whole list."""
        if not self._pool or len(items) < _LEAST_ITEMS or not _can_fork():
            return iter(function(items))

        def task(start: int) -> list[Result]:
            return list(function(items[start : start + _ITEMS_IN_A_TASK]))

        return self.enter_context(closing(_results(self._pool, task, range(0, len(items), _ITEMS_IN_A_TASK))))


def _results(pool: Pool, task: Callable[[int], list[Result]], starts: range) -> Generator[Result, None, None]:
    _inherited[id(task)] = task
    try:
        with pool() as run:
            yield from chain.from_iterable(run(partial(_do_task, id(task)), starts))
    finally:
        del _inherited[id(task)]


def _do_task(key: int, start: int) -> list[Any]:
    return _inherited[key](start)


def _can_fork() -> bool:
    """Pools fork only on Linux, and a worker of the caller's own pool may start no processes."""
    from multiprocessing import current_process

    return sys.platform == "linux" and not current_process().daemon
