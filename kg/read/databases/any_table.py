"""A table that is no database's, such as a reviewer's own sheet. It is read from the usual headings."""

import re

from kg.read.databases.producer import Producer
from kg.read.databases.recognition import producers
from kg.read.fields import name_cells
from kg.read.fields.draft import Draft
from kg.read.standards.table import usual
from kg.read.standards.table.declaration import Table
from kg.read.standards.table.record import read_row
from kg.read.syntax.tables.cells import Cells
from kg.values import keywords

_LISTS = ("authors", "editors", "keywords", "index_keywords")
# Python writes a list as ['a', 'b'].
_PYTHON_LIST = re.compile(r"\[(?:['\"](.*)['\"])?\]", re.S)
_BETWEEN_QUOTED = re.compile(r"['\"], ?['\"]")
_LINE_BREAK = re.compile(r"(?<![,;])[ \t]*+\n")


def _from_row(cells: Cells, full: bool) -> Draft:
    for name in filter(cells.unread.__contains__, _LISTS):
        _mark_items(cells, name)
    # A reviewer's "Source" is as often the database that was searched as it is the journal.
    if _is_database(cells.unread.get("venue", "").lower()):
        del cells.unread["venue"]
    # "Year" may hold a whole date, or "2019a".
    if not cells.unread.get("publication_year", "0").replace(",", "").replace(".", "", 1).isdecimal():
        cells.unread["publication_date"] = cells.unread.pop("publication_year")
    return read_row(cells, TABLE)


def _mark_items(cells: Cells, name: str) -> None:
    """Puts semicolons between the items of a list that has each on a line, or in quotation marks."""
    text = cells.unread.pop(name)
    if listed := _PYTHON_LIST.fullmatch(text):
        text = _BETWEEN_QUOTED.sub(";", listed[1] or "")
    elif ";" not in text and text.count(",") <= text.count("\n") + 1:
        text = _LINE_BREAK.sub(";", text)
    if text:
        cells.unread[name] = text


def _is_database(text: str) -> bool:
    names = {producer.database.lower() for producer in producers()} | {"medline", "wos", "cinahl"}
    return bool(text) and all(part.strip() in names for part in re.split("[;,/]", text))


TABLE = Table(
    "table",
    own_headings=(),
    columns=usual.COLUMNS,
    kinds=usual.KINDS,
    separators={
        "authors": name_cells.divided,
        "editors": name_cells.divided,
        "keywords": lambda text: keywords.split(text.replace("|", ";")),
        "index_keywords": keywords.split,
    },
    convert=_from_row,
)
PRODUCERS = [Producer(table=TABLE)]
