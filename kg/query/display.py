"""Text for people at a terminal: short IRIs, and tables that data cannot disturb."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from kg.model.namespaces import QUERY_PREFIXES

# Controls start escape sequences, and the direction overrides reorder the rest of the line.
_DISTURBING = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PREFIX_OF = {namespace: prefix for prefix, namespace in QUERY_PREFIXES.items()}
_NAMESPACES = re.compile("|".join(map(re.escape, _PREFIX_OF)))
_GAP = "  "
_NARROWEST = 12


def shorten(iri: str) -> str:
    namespace = _NAMESPACES.match(iri)
    return f"{_PREFIX_OF[namespace[0]]}:{iri[namespace.end() :]}" if namespace else iri


def expand(name: str) -> str:
    """Undo `shorten`, so that whatever a table shows can be typed back."""
    prefix, colon, rest = name.partition(":")
    return QUERY_PREFIXES[prefix] + rest if colon and prefix in QUERY_PREFIXES else name


def printable(text: str, keep: str = "") -> str:
    """The text with control characters, except those in `keep`, made visible."""

    def replace(found: re.Match[str]) -> str:
        return found[0] if found[0] in keep else " " if found[0] in "\t\r\n" else f"\\u{ord(found[0]):04X}"

    return _DISTURBING.sub(replace, text)


def closest(word: str, known: Iterable[str]) -> str:
    """The known word that this one may be a slip for, if there is one."""
    from difflib import get_close_matches

    spellings = {name.lower(): name for name in known}
    return "".join(spellings[near] for near in get_close_matches(word.lower(), spellings, n=1))


def did_you_mean(word: str, known: Iterable[str]) -> str:
    return f" Did you mean '{near}'?" if (near := closest(word, known)) else ""


def table(header: Sequence[str], rows: Sequence[Sequence[object]], width: int) -> Iterator[str]:
    """The lines of a table. Text wraps at spaces to fit the width, so an identifier is never cut."""
    cells = [["" if value is None else printable(str(value)) for value in row] for row in [header, *rows]]
    widths = _fit(list(zip(*cells, strict=True)), width)
    numeric = [
        all(type(row[column]) in (int, float) or row[column] is None for row in rows) for column in range(len(header))
    ]
    cells.insert(1, ["─" * room for room in widths])
    for row in cells:
        for line in zip_longest(*map(_wrap, row, widths), fillvalue=""):
            yield _GAP.join(map(_pad, line, widths, numeric)).rstrip()


def _fit(columns: list[tuple[str, ...]], width: int) -> list[int]:
    widths = [max(map(_width, column)) for column in columns]
    floors = [max([_NARROWEST, *(_width(word) for cell in column for word in cell.split())]) for column in columns]
    widths = [min(room, max(floor, width)) for room, floor in zip(widths, floors, strict=True)]
    for _ in range(sum(widths) + len(_GAP) * (len(widths) - 1) - width):
        if shrinkable := [column for column, floor in enumerate(floors) if widths[column] > floor]:
            widths[max(shrinkable, key=widths.__getitem__)] -= 1
    return widths


def _wrap(text: str, room: int) -> list[str]:
    if _width(text) <= room:
        return [text]
    lines: list[str] = []
    for word in text.split():
        if lines and _width(lines[-1]) + 1 + _width(word) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _pad(text: str, room: int, to_the_right: bool) -> str:
    spaces = " " * (room - _width(text))
    return spaces + text if to_the_right else text + spaces


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in visible)
