"""The arithmetic of bibliometrics."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import log10
from statistics import correlation, linear_regression, median
from typing import NamedTuple

_LEAST_POINTS_TO_FIT = 3


def annual_growth(works: Mapping[int, int], first: int, last: int) -> float:
    return float((works[last] / works[first]) ** (1 / (last - first)) - 1)


def bradford_zones(works: Sequence[int]) -> list[int]:
    """The zone of each source in a ranking: 1, 2 or 3, by the third of all works in which its first work falls."""
    total = sum(works)
    return [3 * before // total + 1 for before in accumulate(works[:-1], initial=0)]


class PowerLaw(NamedTuple):
    constant: float
    exponent: float
    r_squared: float


def lotka_fit(authors: Mapping[int, int]) -> PowerLaw | None:
    """Fits authors = constant / works^exponent by least squares on the logarithms, if the points allow it."""
    if len(authors) < _LEAST_POINTS_TO_FIT or len(set(authors.values())) == 1:
        return None
    xs, ys = list(map(log10, authors)), list(map(log10, authors.values()))
    slope, intercept = linear_regression(xs, ys)
    return PowerLaw(10**intercept, -slope, correlation(xs, ys) ** 2)


def quartile_years(works: Mapping[int, int]) -> tuple[int, int, int]:
    """The years by which a quarter, a half and three quarters of the works had appeared."""
    years = sorted(works)
    so_far = list(accumulate(works[year] for year in years))
    first, middle, third = (years[bisect_left(so_far, so_far[-1] * quarters / 4)] for quarters in (1, 2, 3))
    return first, middle, third


def above_median(counts: Mapping[int, int], year: int) -> int:
    """How far a year's count lies above the median of the five years around it."""
    return counts.get(year, 0) - int(median(counts.get(each, 0) for each in range(year - 2, year + 3)))
