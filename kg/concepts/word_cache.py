"""A cache for the functions that are called on every word of every abstract."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
_MAX_WORDS = 1 << 17


class _Results(dict[str, T]):
    def __init__(self, function: Callable[[str], T]) -> None:
        self._function = function

    def __missing__(self, word: str) -> T:
        if len(self) >= _MAX_WORDS:
            self.clear()
        result = self[word] = self._function(word)
        return result


def word_cache(function: Callable[[str], T]) -> Callable[[str], T]:
    """Quicker than `lru_cache`, because it keeps no order of use. When it is full, it starts afresh."""
    return _Results(function).__getitem__
