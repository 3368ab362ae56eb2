from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from kg.pipeline.executor import _in_order


def test_only_a_few_tasks_start_before_their_results_are_asked_for():
    numbers = count()
    with ThreadPoolExecutor(2) as pool:
        results = _in_order(pool.submit, 3, str, numbers)
        assert next(numbers) == 3
        assert [next(results) for _ in range(4)] == ["0", "1", "2", "4"]
        assert next(numbers) == 8


def test_a_tasks_error_is_raised_in_its_turn():
    with ThreadPoolExecutor(2) as pool:
        results = _in_order(pool.submit, 3, int, ["1", "two", "3"])
        assert next(results) == 1
        with pytest.raises(ValueError, match="two"):
            next(results)
