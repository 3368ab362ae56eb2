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
from kg.values import dates, keywords

_LISTS = ("authors", "editors", "keywords", "index_keywords")
# Python writes a list as ['a', 'b'].
_PYTHON_LIST = re.compile(r"\[(?:['\"](.*)['\"])?\]", re.S)
_BETWEEN_QUOTED = re.compile(r"['\"], ?['\"]")
_BLANK = re.compile(r"(?i:n/a|n\.a\.|not (?:reported|available|applicable|stated)|unknown)|NR|[-–—?]+")
# Where reviewers search, besides the databases whose exports are known: libraries, publishers' sites, and by hand
_SEARCHED = re.compile(
    r"(?:acm|ieee|springer|wiley|elsevier|science ?direct|cochrane|jstor|medline|cinahl|ebsco|ovid|wos|google|scholar)"
    r" ?(?:(?:digital |online )?library|dl|e?xplore|link)?"
    r"|(?:\w+[ -]?)?(?:snowball(?:ing)?|(?<!re)search(?:ing)?)"
)
_LINE_BREAK = re.compile(r"(?<![,;])[ \t]*+\n")


def _from_row(cells: Cells, full: bool) -> Draft:
    cells.unread = {name: cell for name, cell in cells.unread.items() if name == "title" or not _BLANK.fullmatch(cell)}
    for name in filter(cells.unread.__contains__, _LISTS):
        _mark_items(cells, name)
    if _is_where_it_was_found(cells.unread.get("venue", "").lower()):
        del cells.unread["venue"]
    # "Year" may hold a whole date, "2019a" or "in press".
    if not cells.unread.get("publication_year", "0").replace(",", "").replace(".", "", 1).isdecimal():
        year = cells.unread.pop("publication_year")
        if "publication_date" not in cells.unread or dates.from_text(year):
            cells.unread["publication_date"] = year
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


def without_source(fields: dict[str, str]) -> dict[str, str]:
    """Leaves out a column "Source" if another holds the journal, since it then names the database searched."""
    others = {heading: field for heading, field in fields.items() if heading not in usual.SOURCE_HEADINGS}
    return others if "venue" in others.values() else fields


def _is_where_it_was_found(text: str) -> bool:
    names = {producer.database.lower() for producer in producers()}
    parts = [part.strip() for part in re.split("[;,/]", text)]
    return bool(text) and all(part in names or _SEARCHED.fullmatch(part) for part in parts)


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
