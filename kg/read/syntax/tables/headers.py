"""The header row: finding it among the lines of a file, and what the rows below it need to know."""

import csv
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

_LINE_END = re.compile(r"\r\n?|\n")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_HEADING = re.compile(r'\ufeff?("?)([A-Za-z][\w /]{1,30})\1[,;\t|]')
_LONGEST_HEADER = 50_000


class Header(NamedTuple):
    table: int | None  # the number of the declaration that the headings fit, or None if they fit none
    headings: tuple[str, ...]  # as `heading_key` gives them
    names: tuple[str, ...]  # the field that each column holds, or "" for a column that is not read
    delimiter: str
    further: tuple[tuple[str, str], ...] = ()  # for a field with several columns: a later column's name, and the field
    quotes_cells: bool = True  # false where a quotation mark at the start of a cell is text
    names_its_database: bool = True  # false if the columns are so few and so plain that anybody might have them
    written: tuple[str, ...] = ()  # the headings as they stand in the file


class HeaderLine(NamedTuple):
    headings: tuple[str, ...]
    delimiter: str
    has_quotes: bool
    written: tuple[str, ...]


def heading_key(heading: str) -> str:
    """A heading as it is compared: "Author(s) ID" gives "author_s_id"."""
    return _NOT_A_LETTER.sub("_", heading.lower()).strip("_")


class HeaderFinder:
    """Tells header lines from rows. What the headings mean is left to `identify`."""

    def __init__(
        self, naming: Iterable[str], known: Iterable[str], identify: Callable[[HeaderLine], Header | None]
    ) -> None:
        """Every header has one of the `naming` headings, such as that of the title. It starts with a `known` one."""
        spellings = "|".join(sorted(heading.replace("_", r"[\W_]{1,3}") for heading in naming))
        self._naming_column = re.compile(rf"""(?:^|[,;\t|])\W{{0,9}}+(?:{spellings})[)"?:.* ]*+(?:[,;\t|]|$)""", re.I)
        self._known = frozenset(known)
        self._identify = identify

    def header(self, line: str) -> Header | None:
        """The line as a header, if it is that of a table of works."""
        if "://" in line or len(line) > _LONGEST_HEADER or not self._naming_column.search(line := line.rstrip("\r\n")):
            return None
        delimiter = max(",;\t|", key=line.count)
        cells = next(csv.reader([line.lstrip("\ufeff")], delimiter=delimiter, skipinitialspace=True))
        return self._identify(HeaderLine(tuple(map(heading_key, cells)), delimiter, '"' in line, tuple(cells)))

    def has_headings(self, text: str) -> bool:
        """Whether this start of a line is that of a header, and not of a row."""
        return bool(self._naming_column.search(text)) or self._starts_with_heading(text, 0)

    def start_within(self, text: str, earliest: int, latest: int) -> int | None:
        """Where a header begins that follows other text on its line, as when an export ends without a line break."""
        for position in range(earliest, latest + 1):
            if self._starts_with_heading(text, position) and self.header(_LINE_END.split(text[position:], 1)[0]):
                return position
        return None

    def _starts_with_heading(self, text: str, position: int) -> bool:
        first = _HEADING.match(text, position)
        return bool(first and heading_key(first[2]) in self._known)
