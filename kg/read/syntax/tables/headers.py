"""The header row, which tells whose table it is."""

import csv
import re
from typing import NamedTuple

from kg.read.databases.columns import COLUMNS, OWN_TABLE
from kg.read.databases.openalex import columns as openalex_columns

OPENALEX, WEB_OF_SCIENCE = "kg.read.databases.openalex.from_table", "kg.read.databases.web_of_science.from_table"
UNKNOWN_TABLE = (
    "this is a table, but its columns are not those of OpenAlex, Scopus, Web of Science, PubMed, Lens, IEEE Xplore"
    " or Zotero; keep the exporter's own headings, or export as RIS or BibTeX"
)

_NOT_A_LETTER = re.compile(r"[^a-z0-9]+")
_NAMING_COLUMN = re.compile(
    r"(?:^|[,;\t|])\W{0,9}"
    r"(?:(?:article.|document.|source.)?title|display.name|doi|authors|eid|pmid|lens.id|(?-i:TI|AU|DI|UT))"
    r"""[" ]*+(?:[,;\t|]|$)""",
    re.I | re.A,
)
_USUAL_HEADING = re.compile(r"(?:\w+_)?(?:title|authors?|year|doi|journal|abstract|volume)")
_HEADING = re.compile(r'\ufeff?("?)([A-Za-z][\w /]{1,30})\1[,;\t|]')
_FIRST_HEADINGS = {"id", "work_id", "display_name", "pt"}.union(*(columns.fields for columns in COLUMNS.values()))
_LINE_END = re.compile(r"\r\n?|\n")
_WORK_ID = re.compile(r"\bW\d")
_LINES_BEFORE_HEADER = 50


class Header(NamedTuple):
    exporter: str  # the module that converts its rows, or nothing for a table of works that cannot be read
    names: tuple[str, ...]  # each column's, as that module knows it
    delimiter: str
    names_its_database: bool = True  # false if the columns are an exporter's, but so few that anybody might have them


def header(line: str) -> Header | None:
    """The line as a header, if it is that of a table of works."""
    if "://" in line or len(line) > 50_000 or not _NAMING_COLUMN.search(line := line.rstrip("\r\n")):
        return None
    delimiter = max(",;\t|", key=line.count)
    cells = next(csv.reader([line.lstrip("\ufeff")], delimiter=delimiter, skipinitialspace=True))
    written = [_NOT_A_LETTER.sub("_", cell.lower()).strip("_") for cell in cells]
    headings = set(written) - {""}

    def of(exporter: str, is_sure: bool) -> Header:
        return Header(exporter, tuple(COLUMNS[exporter].fields.get(each, each) for each in written), delimiter, is_sure)

    for exporter, columns in COLUMNS.items():
        if headings & columns.telling and 3 * len(headings & columns.fields.keys()) >= max(len(headings), 6):
            return of(exporter, True)
    if names := openalex_columns.names(written):
        return Header(OPENALEX, names, delimiter)
    from kg.read.databases.web_of_science.record import is_header

    if is_header(as_written := [cell.strip() for cell in cells]):
        return Header(WEB_OF_SCIENCE, tuple(as_written), delimiter)
    for exporter, columns in COLUMNS.items():
        # Our own headings are the plainest, and any table may have some of them.
        if exporter != OWN_TABLE and len(headings) >= 3 and headings <= columns.fields.keys():
            return of(exporter, False)
    if sum(bool(_USUAL_HEADING.fullmatch(each)) for each in headings if len(each) < 25) >= 3:
        return Header("", tuple(written), delimiter)
    return None


def has_headings(text: str) -> bool:
    """Whether this start of a line is that of a header, and not of a row."""
    first = _HEADING.match(text)
    return bool(_NAMING_COLUMN.search(text) or (first and _is_first_heading(first[2])))


def _is_first_heading(text: str) -> bool:
    return _NOT_A_LETTER.sub("_", text.lower()) in _FIRST_HEADINGS


def start_within(text: str, earliest: int, latest: int) -> int | None:
    """Where a header begins that follows other text on its line, as when an export ends without a line break."""
    for position in range(earliest, latest + 1):
        heading = _HEADING.match(text, position)
        if heading and _is_first_heading(heading[2]) and header(_LINE_END.split(text[position:], 1)[0]):
            return position
    return None


def first_exporter(head: str) -> str | None:
    """That of the first table that can be read. Gives "" if there are only other tables, and None if there is none."""
    lines = _LINE_END.split(head, maxsplit=_LINES_BEFORE_HEADER)[:_LINES_BEFORE_HEADER]
    exporter = None
    for found in filter(None, map(header, lines)):
        # Any table may have an id and a year.
        is_other = found.exporter == OPENALEX and "id" in found.names and not _WORK_ID.search(head)
        if exporter := "" if is_other else found.exporter:
            break
    return exporter
