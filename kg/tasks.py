"""How a stage hands out its tasks, without knowing where they run."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Run(Protocol):
    """Like `map`, possibly in other processes: the function, its items and its results must pickle.

    Where there are workers, the first tasks start at once, beside whatever the caller does before it asks for results.
    """

    def __call__(self, function: Callable[[Item], Result], items: Iterable[Item], /) -> Iterator[Result]: ...


def in_batches(items: list[Item], size: int) -> list[list[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
