"""Asks one endpoint about many keys, in batches that shrink when it cannot cope."""

import hashlib
from collections.abc import Iterable

from kg.errors import ServiceError
from kg.progress import Progress
from kg.services.remote.retry import Overloaded
from kg.services.remote.sparql import Endpoint
from kg.services.wikidata.cache import Cache
from kg.services.wikidata.questions import Facts, Question

_LARGEST_BATCH = 400
_SUCCESSES_BEFORE_GROWING = 5


class Asker:
    def __init__(self, endpoint: Endpoint, cache: Cache, progress: Progress) -> None:
        self._endpoint, self._cache, self._progress = endpoint, cache, progress
        # An address's parameters may hold a key, so the cache tells such addresses apart by a digest.
        is_plain = endpoint.url == endpoint.shown
        self._cache_name = endpoint.url if is_plain else hashlib.sha256(endpoint.url.encode()).hexdigest()
        self._is_failing = False
        self.unanswered: set[str] = set()

    def ask(self, question: Question, keys: Iterable[str]) -> dict[str, Facts]:
        """The facts of each key. One that the server fails on, even alone, is left out and is not cached."""
        wanted = set(keys)
        known = self._cache.answers(self._cache_name, question.name)
        waiting = sorted(wanted - known.keys())
        size, successes = _LARGEST_BATCH, 0
        while batch := waiting[:size]:
            self._progress(f"Asking by {question.name}", len(wanted) - len(waiting), len(wanted))
            try:
                self._ask_batch(question, batch)
            except Overloaded as error:
                if len(batch) > 1:
                    self._endpoint.policy.wait(error)
                    size, successes = len(batch) // 2, 0
                    continue
                # One key may be too hard. Two in a row mean that the server is down.
                if self._is_failing:
                    raise
                self._is_failing = True
                self.unanswered.update(batch)
            del waiting[: len(batch)]
            successes += 1
            if successes % _SUCCESSES_BEFORE_GROWING == 0:
                size = min(2 * size, _LARGEST_BATCH)
        return {key: known[key] for key in wanted & known.keys()}

    def _ask_batch(self, question: Question, batch: list[str]) -> None:
        result = self._endpoint.query(question.sparql(batch), can_shrink=len(batch) > 1)
        if set(result.columns) != {"key", "fact", "value"}:
            raise ServiceError(f"{self._endpoint.shown} answered, but not the query that it was sent.")
        self._cache.add(self._cache_name, question.name, question.answers(batch, result))
        self._is_failing = False
