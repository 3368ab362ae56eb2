"""A network with a label under each node, a colour for each cluster, and a legend."""

from collections.abc import Mapping, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from kg.export.networks import Link
from kg.report.drawing.canvas import WIDTH, as_svg, panel, sheet
from kg.report.drawing.lettering import LINE_HEIGHT, text_width, wrapped
from kg.report.drawing.placing import Point, layout, without_overlap

# Okabe and Ito's colours, which colour-blind readers can tell apart, and then some of Paul Tol's
_COLOURS = "#0072b2 #e69f00 #009e73 #cc79a7 #d55e00 #56b4e9 #332288 #999933 #882255 #44aa99 #ddcc77 #aa4499".split()  # noqa: SIM905
_GREY = "#9aa5b1"
_TEXT_SIZE, _LABEL_WIDTH, _MOST_LINES = 7.5, 92, 4
_LINE = _TEXT_SIZE * LINE_HEIGHT
_LARGEST_RADIUS, _SMALLEST_RADIUS, _GAP = 12, 1.5, 3
_LEGEND_COLUMNS, _LEGEND_LINES = 3, 3
# It dims the links, which would cross out the names in a close group.
_BEHIND_A_LABEL = {"facecolor": "white", "alpha": 0.65, "linewidth": 0, "pad": 0}


class Node(NamedTuple):
    label: str
    size: int
    cluster: int


@as_svg
def network_map(nodes: Mapping[int, Node], links: Sequence[Link]) -> Figure:
    """The nodes are given by their places, as the links name them, with the largest first."""
    largest = max(node.size for node in nodes.values())
    radii = [max(_SMALLEST_RADIUS, _LARGEST_RADIUS * sqrt(node.size / largest)) for node in nodes.values()]
    labels = [wrapped(node.label, _LABEL_WIDTH, _TEXT_SIZE, _MOST_LINES) for node in nodes.values()]
    boxes = list(map(_box, radii, labels))
    wanted = layout({place: node.cluster for place, node in nodes.items()}, links)
    middles = without_overlap([wanted[place] for place in nodes], boxes, WIDTH, height=120 + 6 * len(nodes))
    # A node's circle is at the top of its box.
    centres = [(x, y - height / 2 + _GAP + r) for (x, y), (_, height), r in zip(middles, boxes, radii, strict=True)]
    bottom = max(y + height / 2 for (_, y), (_, height) in zip(middles, boxes, strict=True)) + 16

    legend = _legend(nodes)
    row_height = _LINE * max(map(len, legend.values())) + _GAP
    height = bottom + row_height * ceil(len(legend) / _LEGEND_COLUMNS)
    axes = panel(figure := sheet(height), left=0, right=0, bottom=0, top=0)
    axes.set(xlim=(0, WIDTH), ylim=(height, 0))
    axes.set_axis_off()
    _draw_links(axes, nodes, dict(zip(nodes, centres, strict=True)), links)
    for node, (x, y), radius, lines in zip(nodes.values(), centres, radii, labels, strict=True):
        _draw_circle(axes, x, y, radius, node.cluster)
        _write(axes, x, y + radius + _TEXT_SIZE + 0.5, lines, "center")
    axes.axhline(bottom - 10, color="#d5dae0", linewidth=0.6)
    for number, (cluster, lines) in enumerate(legend.items()):
        row, column = divmod(number, _LEGEND_COLUMNS)
        x, y = column * WIDTH / _LEGEND_COLUMNS + 8, bottom + row * row_height
        _draw_circle(axes, x, y, 4, cluster)
        _write(axes, x + 8, y + _TEXT_SIZE / 3, lines, "left")
    return figure


def _box(radius: float, lines: list[str]) -> Point:
    width = max(2 * radius, *(text_width(line, _TEXT_SIZE) for line in lines))
    return width + 2 * _GAP, 2 * radius + len(lines) * _LINE + 2 * _GAP


def _colour(cluster: int) -> str:
    return _COLOURS[cluster - 1] if cluster <= len(_COLOURS) else _GREY


def _legend(nodes: Mapping[int, Node]) -> dict[int, list[str]]:
    """The lines for each cluster. Those for which no colour is left share one entry."""
    names: dict[int, str] = {}
    for node in nodes.values():
        has_colour = node.cluster <= len(_COLOURS)
        name = f"{node.cluster}: {node.label}" if has_colour else "Smaller clusters"
        names.setdefault(min(node.cluster, len(_COLOURS) + 1), name)
    width = WIDTH / _LEGEND_COLUMNS - 22
    return {cluster: wrapped(names[cluster], width, _TEXT_SIZE, _LEGEND_LINES) for cluster in sorted(names)}


def _draw_links(axes: Axes, nodes: Mapping[int, Node], centres: Mapping[int, Point], links: Sequence[Link]) -> None:
    """The more links there are, the fainter the weak ones get, so that labels can be read through them."""
    strongest = max(weight for _, _, weight in links)
    faintest = min(0.35, 25 / len(links))
    segments, widths, colours = [], [], []
    for one, other, weight in sorted(links, key=lambda link: link[2]):
        strength, cluster = weight / strongest, nodes[one].cluster
        segments.append([centres[one], centres[other]])
        widths.append(round(0.4 + 1.8 * strength, 2))
        colour = _colour(cluster) if cluster == nodes[other].cluster else _GREY
        colours.append(to_rgba(colour, round(faintest + (0.5 - faintest) * sqrt(strength), 2)))
    axes.add_collection(LineCollection(segments, linewidths=widths, colors=colours, zorder=1, clip_on=False))


def _draw_circle(axes: Axes, x: float, y: float, radius: float, cluster: int) -> None:
    axes.add_artist(Circle((x, y), radius, facecolor=_colour(cluster), edgecolor="white", linewidth=0.6, zorder=2))


def _write(axes: Axes, x: float, baseline: float, lines: list[str], alignment: str) -> None:
    for number, line in enumerate(lines):
        axes.text(x, baseline + number * _LINE, line, size=_TEXT_SIZE, ha=alignment, bbox=_BEHIND_A_LABEL)
