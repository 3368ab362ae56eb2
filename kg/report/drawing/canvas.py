"""What all figures share: their style, their size in points, and the way to SVG."""

import io
import re
import warnings
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from kg.report.drawing.lettering import FONT

Arguments = ParamSpec("Arguments")

WIDTH = 500  # points, which is the width of a journal's page
TEXT_SIZE = 8.5
INK, FAINT = "#1f2933", "#e2e6ea"
BLUE, ORANGE, PALE_BLUE = "#2f6690", "#e08a2e", "#c5d8e8"

_POINTS_IN_AN_INCH = 72
_STYLE: dict[Any, Any] = {
    "font.family": FONT,
    "font.size": TEXT_SIZE,
    # Text stays text, so that it can be found and edited, and so that a viewer draws any script with its own fonts.
    "svg.fonttype": "none",
    "text.parse_math": False,
    "svg.hashsalt": "bibkg",
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor"], INK),
    **dict.fromkeys(["axes.edgecolor", "xtick.color", "ytick.color"], "#8a949e"),
    **dict.fromkeys(["axes.spines.top", "axes.spines.right", "legend.frameon"], False),
    "axes.axisbelow": True,
    "grid.color": FAINT,
}
# These are narrower than the font that labels are measured in, and every system has one of them.
_SHOWN_FONTS = "Arial, Helvetica, 'Liberation Sans', sans-serif"
_UNUSED_ID = re.compile(r'(?<=<g) id="[^"]*"')
_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


def as_svg(draw: Callable[Arguments, Figure]) -> Callable[Arguments, str]:
    """Draws in our style, whatever the user's own settings are, and gives the same text each time."""

    @wraps(draw)
    def svg(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> str:
        with matplotlib.style.context(_STYLE, after_reset=True), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
            draw(*arguments, **keywords).savefig(written := io.StringIO(), format="svg", metadata=_NO_METADATA)
        text = written.getvalue()
        # The figures of a page would all have the same ids for their groups.
        return _UNUSED_ID.sub("", text[text.index("<svg") :]).replace(f"'{FONT}'", _SHOWN_FONTS)

    return svg


def sheet(height: float) -> Figure:
    return Figure(figsize=(WIDTH / _POINTS_IN_AN_INCH, height / _POINTS_IN_AN_INCH))


def panel(figure: Figure, *, left: float = 62, right: float = 16, bottom: float = 36, top: float = 22) -> Axes:
    """Axes with these margins, in points."""
    height = figure.get_figheight() * _POINTS_IN_AN_INCH
    return figure.add_axes((left / WIDTH, bottom / height, 1 - (left + right) / WIDTH, 1 - (bottom + top) / height))


def mark_counts(axis: Any, most_ticks: int = 6) -> None:
    axis.set_major_locator(MaxNLocator(most_ticks, integer=True, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}".replace("-", "−")))
    axis.grid(True)


def mark_years(axes: Axes, first: int, last: int, most_ticks: int = 14) -> None:
    margin = max(0.7, (last - first) / 60)
    axes.set_xlim(first - margin, last + margin)
    axes.xaxis.set_major_locator(MaxNLocator(most_ticks, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.xaxis.set_major_formatter("{x:.0f}")


def legend_above(axes: Axes) -> None:
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3, borderaxespad=0.2, borderpad=0.2)
