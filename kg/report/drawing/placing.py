"""Where the nodes of a map go: near the nodes that they are linked to, and never on top of each other."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from math import sqrt

import networkx
import numpy

from kg.export.clusters import SEED
from kg.export.networks import Link

Point = tuple[float, float]

_PULL_WITHIN_A_CLUSTER = 4
_PULL_BETWEEN_ANY_TWO = 0.004  # It keeps the parts of a network that no link joins from flying apart.
_EVENNESS = 0.6
_GRID_STEP = 3


def layout(clusters: Mapping[int, int], links: Sequence[Link]) -> dict[int, Point]:
    """A point in the unit square for each node, by the method of Fruchterman and Reingold."""
    strengths: Counter[int] = Counter()
    for one, other, weight in links:
        strengths.update({one: weight, other: weight})
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_edges_from(combinations(clusters, 2), weight=_PULL_BETWEEN_ANY_TWO)
    for one, other, weight in links:
        # Without this division, the most frequent nodes would all be drawn into the middle.
        closeness = weight / sqrt(strengths[one] * strengths[other])
        graph[one][other]["weight"] += closeness * (_PULL_WITHIN_A_CLUSTER if clusters[one] == clusters[other] else 1)
    points = networkx.spring_layout(graph, iterations=200, seed=SEED)
    xs, ys = (_spread([point[axis] for point in points.values()]) for axis in (0, 1))
    return dict(zip(points, zip(xs, ys, strict=True), strict=True))


def _spread(values: list[float]) -> list[float]:
    """The values from 0 to 1, moved towards even steps, so that one outlier does not crowd the rest together."""
    array = numpy.array(values)
    scaled = (array - array.min()) / (numpy.ptp(array) or 1)
    ranks = array.argsort(kind="stable").argsort() / (len(values) - 1)
    return [float(value) for value in (_EVENNESS * ranks + (1 - _EVENNESS) * scaled).round(4)]


def without_overlap(wanted: Sequence[Point], boxes: Sequence[Point], width: float, height: float) -> list[Point]:
    """The middle of each box, which has a width and a height. In turn, each takes the nearest free place.

    `wanted` is in the unit square. If the area is full, boxes go below it.
    """
    room_below = sum(box_height + _GRID_STEP for _, box_height in boxes)
    xs, ys = numpy.arange(0, width, _GRID_STEP)[:, None], numpy.arange(0, height + room_below, _GRID_STEP)[None, :]
    placed: list[Point] = []
    for (x, y), (box_width, box_height) in zip(wanted, boxes, strict=True):
        goal = box_width / 2 + x * (width - box_width), box_height / 2 + y * (height - box_height)
        is_taken = (xs < box_width / 2) | (xs > width - box_width / 2) | (ys < box_height / 2)
        for (other_x, other_y), (other_width, other_height) in zip(placed, boxes, strict=False):
            columns = abs(xs[:, 0] - other_x) < (box_width + other_width) / 2
            rows = abs(ys[0] - other_y) < (box_height + other_height) / 2
            is_taken[numpy.ix_(columns, rows)] = True
        distances = numpy.where(is_taken, numpy.inf, (xs - goal[0]) ** 2 + (ys - goal[1]) ** 2)
        column, row = numpy.unravel_index(distances.argmin(), distances.shape)
        placed.append((float(xs[column, 0]), float(ys[0, row])))
    return placed
