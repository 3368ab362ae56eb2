"""Tells whose table a header belongs to."""

import re
from functools import cache, partial
from typing import NamedTuple

from kg.read.databases.producer import Producer
from kg.read.databases.recognition import producers
from kg.read.files.chunk import Buffer
from kg.read.standards.table.declaration import Table
from kg.read.syntax.tables.headers import LINE_END, Header, HeaderFinder, HeaderLine, heading_key

_NAMING_FIELDS = ("title", "authors", "doi", "pmid", "key")
_USUAL_HEADING = re.compile(r"(?:\w{1,15}_)?(?:title|authors?|year|doi|journal|abstract|volume)")
_LINES_BEFORE_HEADER = 50


class KnownTable(NamedTuple):
    producer: Producer
    table: Table
    own_headings: frozenset[str]
    fields: dict[str, str]  # by heading, in the order of the declaration

    def headings(self) -> frozenset[str]:
        return self.own_headings.union(self.fields)


@cache
def known_tables() -> tuple[KnownTable, ...]:
    """`Header.table` is a position among these."""
    return tuple(
        KnownTable(
            producer,
            table,
            frozenset(map(heading_key, table.own_headings)),
            {heading_key(heading): field for field in table.columns for heading in table.headings_of(field)},
        )
        for producer in producers()
        if (table := producer.table)
    )


def unknown_table_message() -> str:
    *names, last = sorted({known.producer.database for known in known_tables()} - {""})
    return (
        f"this is a table, but its columns are not those of {', '.join(names)}, {last} or Zotero;"
        " keep the exporter's own headings, or export as RIS or BibTeX"
    )


def signs_in(data: Buffer) -> frozenset[bytes]:
    """Those of the tables' signs that the file holds."""
    return frozenset(sign for known in known_tables() if (sign := known.table.sign) and re.search(sign, data))


@cache
def header_finder(signs: frozenset[bytes] = frozenset()) -> HeaderFinder:
    tables = known_tables()
    naming = {heading for known in tables for heading, field in known.fields.items() if field in _NAMING_FIELDS}
    headings = {heading for known in tables for heading in known.headings()}
    return HeaderFinder(naming, headings, partial(_identify, signs))


def first_header(head: str) -> Header | None:
    """That of the first table that can be read, or else that of another table of works."""
    finder = header_finder(signs_in(head.encode(errors="replace")))
    lines = LINE_END.split(head, maxsplit=_LINES_BEFORE_HEADER)[:_LINES_BEFORE_HEADER]
    return min(filter(None, map(finder.header, lines)), key=lambda header: header.table is None, default=None)


def _identify(signs: frozenset[bytes], line: HeaderLine) -> Header | None:
    given = set(line.headings) - {""}
    tables = {number: known for number, known in enumerate(known_tables()) if known.table.sign in {b"", *signs}}
    # One heading of a producer's own is enough, unless the table has little else in common with that producer's.
    claims = [
        (len(given & known.own_headings), shared, -number)
        for number, known in tables.items()
        if given & known.own_headings and 3 * (shared := len(given & known.headings())) >= max(len(given), 6)
    ]
    if claims:
        return _header(-max(claims)[2], line)
    for number, known in tables.items():
        if known.table.recognize and (names := known.table.recognize(line.headings)):
            return Header(number, line.headings, names, line.delimiter)
    for number, known in tables.items():
        if known.table.takes_plain_headings and len(given) >= 3 and given <= known.headings():
            return _header(number, line)._replace(names_its_database=False)
    if sum(bool(_USUAL_HEADING.fullmatch(heading)) for heading in given) >= 3:
        return Header(None, line.headings, ("",) * len(line.headings), line.delimiter)
    return None


def _header(number: int, line: HeaderLine) -> Header:
    known = known_tables()[number]
    names, further = [""] * len(line.headings), []
    for heading, field in known.fields.items():
        # A table may have one heading twice.
        for position in (position for position, each in enumerate(line.headings) if each == heading):
            is_first = field not in names
            names[position] = field if is_first else f"{field} ({heading})"
            if not is_first:
                further.append((names[position], field))
    quotes_cells = known.table.quotes_tabs or line.delimiter != "\t" or line.has_quotes
    return Header(number, line.headings, tuple(names), line.delimiter, tuple(further), quotes_cells)
