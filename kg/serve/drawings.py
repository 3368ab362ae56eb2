"""Where the marks of the chart and the network go. The templates turn them into SVG."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import median_low
from typing import Any, NamedTuple

Row = Mapping[str, Any]

_MOST_TICKS = 7
_STRAY_YEARS = 70
_LINE_HEIGHT = 30
_HALF_WIDTH = 135


class Bar(NamedTuple):
    """Lengths are percentages of the chart."""

    year: int
    works: int
    left: float
    width: float
    height: float


class Chart(NamedTuple):
    bars: list[Bar]
    ticks: dict[int, float]
    top: int
    left_out: int
    dated: int
    span: tuple[int, int]


class Node(NamedTuple):
    iri: str
    name: str
    works: int
    x: int
    y: int
    radius: float


class Network(NamedTuple):
    """The person is at the origin."""

    nodes: list[Node]
    links: list[tuple[Node, Node, int]]
    height: int


def bar_chart(rows: Iterable[Row]) -> Chart | None:
    """A row is one work, unless it has a count of `works`."""
    counts: Counter[int] = Counter()
    for row in rows:
        if isinstance(row["year"], int):
            counts[row["year"]] += row.get("works", 1)
    if not counts:
        return None
    total, span, counts = counts.total(), (min(counts), max(counts)), _without_strays(counts)
    # A few years would give bars as wide as the page.
    margin = max(0, 9 - (max(counts) - min(counts))) // 2
    first, last = min(counts) - margin, max(counts) + margin
    slot = 100 / (last - first + 1)
    highest = max(counts.values())
    unit = 2 * _round_step(highest / 10)
    top = math.ceil(highest / unit) * unit
    bars = [
        Bar(year, works, round((year - first + 0.1) * slot, 3), round(0.8 * slot, 3), round(100 * works / top, 2))
        for year, works in sorted(counts.items())
    ]
    step = _round_step((last - first + 1) / _MOST_TICKS)
    ticks = {year: round((year - first + 0.5) * slot, 3) for year in range(first + -first % step, last + 1, step)}
    return Chart(bars, ticks, top, total - counts.total(), total, span)


def _without_strays(counts: Counter[int]) -> Counter[int]:
    """One mistyped year, or one work by Aristotle, would squeeze all others into a line."""
    middle = median_low(counts.elements())
    near = Counter({year: works for year, works in counts.items() if abs(year - middle) <= _STRAY_YEARS})
    return near if near.total() >= 0.9 * counts.total() else counts


def _round_step(least: float) -> int:
    steps = (digit * int(10**power) for power in range(20) for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def ego_network(coauthors: Sequence[Row], pairs: Iterable[Row]) -> Network:
    """Co-authors stand on two arcs, one to a line of text, so that no names overlap."""
    people = {row["coauthor"]: row for row in coauthors}
    shared = {(row["one"], row["other"]): row["works"] for row in pairs if {row["one"], row["other"]} <= people.keys()}
    order = _in_groups(list(people), shared)
    right, left = order[: (len(order) + 1) // 2], order[(len(order) + 1) // 2 :]
    height = max(len(right) + 1, 6) * _LINE_HEIGHT
    most = max((row["works"] for row in coauthors), default=1)
    nodes = {}
    for side, arc in (1, right), (-1, left):
        for place, iri in enumerate(arc):
            down = (2 * place + 1) / len(arc) - 1
            x, y = side * _HALF_WIDTH * math.sqrt(1 - 0.85 * down**2), side * down * height / 2
            works = people[iri]["works"]
            radius = round(4 + 6 * math.sqrt(works / max(most, 4)), 1)
            nodes[iri] = Node(iri, str(people[iri]["name"]), works, round(x), round(y), radius)
    links = [(nodes[one], nodes[other], works) for (one, other), works in shared.items()]
    return Network(list(nodes.values()), links, height)


def _in_groups(waiting: list[str], shared: Mapping[tuple[str, str], int]) -> list[str]:
    """Each person is followed by whoever wrote most with the last few, which keeps teams together."""
    order: list[str] = []

    def closeness(iri: str) -> int:
        return sum(shared.get((iri, near), 0) + shared.get((near, iri), 0) for near in order[-3:])

    while waiting:
        order.append(max(waiting, key=closeness))
        waiting.remove(order[-1])
    return order
