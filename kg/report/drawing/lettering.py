"""How wide a label is, and where it breaks. The font ships with matplotlib, so every machine measures alike."""

import re
from functools import cache
from pathlib import Path

import matplotlib
from matplotlib.font_manager import get_font

from kg.query.display import printable

FONT = "DejaVu Sans"
LINE_HEIGHT = 1.2  # times the size of the text

_FONT_FILE = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
_MEASURING_SIZE = 100
# A line may end after a space, a hyphen or a slash.
_PIECE = re.compile(r"[^ /-]*[ /-]+|[^ /-]+")


def text_width(text: str, size: float) -> float:
    return size * sum(map(_character_width, text))


def wrapped(text: str, width: float, size: float, most_lines: int) -> list[str]:
    """The lines of a label. Only one that does not fit in so many ends with an ellipsis."""
    lines = [""]
    for piece in _PIECE.findall(printable(text)):
        # A word that is too long for any line breaks anywhere, as Chinese does.
        for part in piece if text_width(piece.rstrip(), size) > width else [piece]:
            if lines[-1] and text_width((lines[-1] + part).rstrip(), size) > width:
                lines.append("")
            lines[-1] += part
    if len(lines) > most_lines:
        lines[most_lines - 1 :] = [lines[most_lines - 1][:-2] + "…"]
    return [line.strip() for line in lines]


@cache
def _character_width(character: str) -> float:
    """One that the font lacks is taken for a square, as Chinese characters are."""
    font = get_font(_FONT_FILE)
    if not font.get_char_index(ord(character)):
        return 1.0
    font.set_size(_MEASURING_SIZE, 72)
    return float(font.load_char(ord(character)).linearHoriAdvance / 65536 / _MEASURING_SIZE)
