"""Charts with a row for each named thing."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from operator import add

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from kg.report.drawing.canvas import (
    BLUE,
    ORANGE,
    PALE_BLUE,
    TEXT_SIZE,
    WIDTH,
    as_svg,
    legend_above,
    mark_counts,
    mark_years,
    panel,
    sheet,
)
from kg.report.drawing.lettering import LINE_HEIGHT, text_width, wrapped

_LABEL_WIDTH, _MOST_LINES = 210, 4
_LINE, _GAP = TEXT_SIZE * LINE_HEIGHT, 3
_TOP, _BOTTOM = 22, 36


@as_svg
def stacked_bars(names: Sequence[str], series: Mapping[str, Sequence[int]]) -> Figure:
    figure, axes, rows = _rows(names)
    totals = [0] * len(names)
    for (label, values), colour in zip(series.items(), (BLUE, ORANGE), strict=True):
        axes.barh(rows, values, _LINE, left=totals, color=colour, label=label)
        totals = list(map(add, totals, values))
    sums = [" + ".join(f"{value:,}" for value in values) for values in zip(*series.values(), strict=True)]
    for row, total, text in zip(rows, totals, sums, strict=True):
        axes.annotate(text, (total, row), (3, 0), textcoords="offset points", va="center_baseline")
    room = max(text_width(text, TEXT_SIZE) for text in sums) / (axes.get_position().width * WIDTH)
    mark_counts(axes.xaxis)
    axes.set(xlabel="Works", xlim=(0, max(totals) / (1 - room)))
    legend_above(axes)
    return figure


@as_svg
def year_spans(spans: Sequence[tuple[str, int, int, int, int]]) -> Figure:
    """Each span is a name, its number of works, and the years of its first quartile, median and third quartile."""
    names, works, starts, middles, ends = zip(*spans, strict=True)
    figure, axes, rows = _rows([f"{name} ({count:,})" for name, count in zip(names, works, strict=True)])
    axes.hlines(rows, starts, ends, color=PALE_BLUE, linewidth=4, capstyle="round", label="Middle half of the works")
    axes.plot(middles, rows, "o", color=BLUE, markersize=5.5, label="Median year")
    mark_years(axes, min(starts), max(ends), most_ticks=8)
    axes.xaxis.grid(True)
    axes.set_xlabel("Year of publication")
    legend_above(axes)
    return figure


def _rows(names: Sequence[str]) -> tuple[Figure, Axes, list[float]]:
    """Axes with the names down their left side, and the middle of each row. A row is as high as its name needs."""
    labels = [wrapped(name, _LABEL_WIDTH, TEXT_SIZE, _MOST_LINES) for name in names]
    heights = [len(lines) * _LINE + _GAP for lines in labels]
    middles = [end - height / 2 for end, height in zip(accumulate(heights), heights, strict=True)]
    widest = max(text_width(line, TEXT_SIZE) for lines in labels for line in lines)
    figure = sheet(_TOP + sum(heights) + _BOTTOM)
    axes = panel(figure, left=widest + 12, top=_TOP, bottom=_BOTTOM)
    axes.set(ylim=(sum(heights), 0), yticks=[])
    for lines, middle in zip(labels, middles, strict=True):
        # Each line is a text of its own, so that it ends at the axis in any font.
        for number, line in enumerate(lines):
            level = middle + (number - (len(lines) - 1) / 2) * _LINE + TEXT_SIZE / 3
            axes.text(-0.015, level, line, ha="right", transform=axes.get_yaxis_transform())
    return figure, axes, middles
