"""Charts with a number on each axis."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullLocator

from kg.report.drawing.canvas import (
    BLUE,
    INK,
    ORANGE,
    PALE_BLUE,
    as_svg,
    legend_above,
    mark_counts,
    mark_years,
    panel,
    sheet,
)

_HEIGHT, _FURTHER_PANEL = 220, 130
_ZONE_COLOURS = "#8fb5d5", "#bdd3e6", "#e2ebf3"
_LEAST_YEARS = 6  # With fewer on the axis, a column of the usual width would be a slab.


@as_svg
def year_columns(series: Mapping[str, Mapping[int, float]], open_year: int | None) -> Figure:
    """A panel for each series. The column of a year that may be incomplete is pale."""
    height = _HEIGHT + _FURTHER_PANEL * (len(series) - 1)
    figure, step = sheet(height), (height - 36) / len(series)
    for number, (name, values) in enumerate(series.items()):
        axes = panel(figure, top=22 + number * step, bottom=height - (number + 1) * step)
        whole = {year: value for year, value in values.items() if year != open_year}
        width = 0.8 * min(1, (max(values) - min(values) + 1) / _LEAST_YEARS)
        axes.bar(list(whole), list(whole.values()), width, color=BLUE)
        if open_year and open_year in values:
            style: dict[str, Any] = {"color": PALE_BLUE, "edgecolor": BLUE, "linewidth": 0.6}
            axes.bar(open_year, values[open_year], width, label="May be incomplete", **style)
            if not number:
                legend_above(axes)
        mark_years(axes, min(values), max(values))
        mark_counts(axes.yaxis)
        axes.set(ylabel=name, ylim=(0, max(1, *values.values()) * 1.05))
    axes.set_xlabel("Year of publication")
    return figure


@as_svg
def bradford_curve(works: Sequence[int], zones: Sequence[int]) -> Figure:
    axes = panel(figure := sheet(_HEIGHT))
    start = 0.9
    for zone in sorted(set(zones)):
        end = zones.index(zone) + zones.count(zone) + 0.5
        axes.axvspan(start, end, color=_ZONE_COLOURS[zone - 1], linewidth=0, label=f"Zone {zone}")
        start = end
    axes.plot(range(1, len(works) + 1), list(accumulate(works)), color=INK, linewidth=1.5)
    mark_counts(axes.yaxis)
    axes.yaxis.grid(False)
    axes.set(xscale="log", xlim=(0.9, start), ylim=(0, sum(works) * 1.04))
    axes.set(xlabel="Rank of the source (logarithmic)", ylabel="Cumulative works")
    _mark_logarithms(axes.xaxis)
    legend_above(axes)
    return figure


@as_svg
def lotka_points(authors: Mapping[int, int], constant: float, exponent: float) -> Figure:
    axes = panel(figure := sheet(_HEIGHT + 20))
    ends = [min(authors), max(authors)]
    axes.plot(list(authors), list(authors.values()), "o", color=BLUE, markersize=4.5, label="Observed", zorder=3)
    axes.plot(ends, [constant / end**exponent for end in ends], color=ORANGE, label=f"Fitted, exponent {exponent:.2f}")
    lotka = [authors[ends[0]] * (ends[0] / end) ** 2 for end in ends]
    axes.plot(ends, lotka, "--", color="#8a949e", linewidth=1, label="Lotka's exponent 2")
    axes.set(xscale="log", yscale="log", xlabel="Works (logarithmic)", ylabel="Authors (logarithmic)")
    axes.set_ylim(bottom=0.7)
    _mark_logarithms(axes.xaxis)
    _mark_logarithms(axes.yaxis)
    axes.grid(True)
    legend_above(axes)
    return figure


@as_svg
def spectrogram(references: Mapping[int, int], above_median: Mapping[int, int]) -> Figure:
    axes = panel(figure := sheet(_HEIGHT))
    edges = [year - 0.5 for year in [*references, max(references) + 1]]
    axes.stairs(list(references.values()), edges, fill=True, color=PALE_BLUE, label="References")
    axes.plot(list(above_median), list(above_median.values()), color=ORANGE, label="Difference from the median")
    mark_years(axes, min(references), max(references))
    mark_counts(axes.yaxis)
    axes.set(xlabel="Year of the cited work", ylabel="References")
    legend_above(axes)
    return figure


def _mark_logarithms(axis: Any) -> None:
    low, high = axis.get_view_interval()
    axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high / low < 3000 else (1,), numticks=20))
    axis.set_major_formatter("{x:,.10g}")
    axis.set_minor_locator(NullLocator())
