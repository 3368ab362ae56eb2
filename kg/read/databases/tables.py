"""Tells whose table a header belongs to."""

import csv
import re
from functools import cache, lru_cache, partial
from itertools import islice
from typing import NamedTuple

from kg.read.databases import any_table
from kg.read.databases.producer import Producer
from kg.read.databases.recognition import producers
from kg.read.files.chunk import Buffer, Columns
from kg.read.standards.table import usual
from kg.read.standards.table.declaration import Table
from kg.read.syntax.tables.headers import Header, HeaderFinder, HeaderLine, heading_key

NO_TITLE_COLUMN = "this is a table, but no column is known to hold titles; name it with --column title=HEADING"

_NAMING_FIELDS = ("title", "authors", "doi", "pmid", "key")
_LINES_BEFORE_HEADER = 50
_FIELDS_OF_A_SURE_HEADER = 3  # A row may well have a cell or two such as "Title", but hardly three.
_ROWS_LOOKED_AT = 5


class KnownTable(NamedTuple):
    producer: Producer
    table: Table
    own_headings: frozenset[str]
    own_together: frozenset[str]
    fields: dict[str, str]  # by heading, in the order of the declaration

    def headings(self) -> frozenset[str]:
        return self.own_headings.union(self.fields)

    def evidence(self, given: set[str]) -> int:
        """How many of the headings are this producer's own. Those that are so only together count as one."""
        return len(given & self.own_headings) + bool(self.own_together and self.own_together <= given)


class Hints(NamedTuple):
    """What tells the headers of a file, besides their own headings."""

    signs: frozenset[bytes] = frozenset()  # those of the tables' signs that the file holds
    columns: Columns = ()
    first_headings: tuple[str, ...] | None = ()  # a header however few of them are known; with None, any such is


@cache
def known_tables() -> tuple[KnownTable, ...]:
    """`Header.table` is a position among these."""
    return tuple(
        KnownTable(
            producer,
            table,
            frozenset(map(heading_key, table.own_headings)),
            frozenset(map(heading_key, table.own_together)),
            {heading_key(heading): field for field in table.columns for heading in table.headings_of(field)},
        )
        for producer in producers()
        if (table := producer.table)
    )


def signs_in(data: Buffer) -> frozenset[bytes]:
    return frozenset(sign for known in known_tables() if (sign := known.table.sign) and re.search(sign, data))


@lru_cache(1 << 6)
def header_finder(hints: Hints) -> HeaderFinder:
    tables = known_tables()
    naming = {heading for known in tables for heading, field in known.fields.items() if field in _NAMING_FIELDS}
    headings, _ = _all_headings()
    return HeaderFinder(naming.union(heading for _, heading in hints.columns), headings, partial(_identify, hints))


def first_header(head: str, columns: Columns = ()) -> Header | None:
    """The first line that is surely a header, or else the likeliest. It may be that of a table without titles."""
    data = head.encode(errors="replace")
    finder = header_finder(Hints(signs_in(data), columns, None))
    lines = [line.decode() for line in data.splitlines()[: 2 * _LINES_BEFORE_HEADER]]
    headers = [
        header
        for number, header in enumerate(map(finder.header, lines[:_LINES_BEFORE_HEADER]))
        if header and (header.names_its_database or _heads_rows(header, lines, number))
    ]
    return max(headers, key=_sureness, default=None)


def _sureness(header: Header) -> int:
    if header.names_its_database and header.table is not None:
        return _FIELDS_OF_A_SURE_HEADER
    return min(len({name.partition(" ")[0] for name in header.names} - {""}), _FIELDS_OF_A_SURE_HEADER)


def _heads_rows(header: Header, lines: list[str], number: int) -> bool:
    """Prose, or a comment in another format, may list "author, title, year" too. But no rows stand under it."""
    is_first = not "".join(lines[:number]).strip("\ufeff \t")
    if is_first and _sureness(header) == _FIELDS_OF_A_SURE_HEADER and not lines[number].startswith("%"):
        return True
    below = csv.reader((line[:100_000] for line in lines[number + 1 :]), delimiter=header.delimiter)
    try:
        widths = [len(row) for row in islice(filter(any, below), _ROWS_LOOKED_AT)]
    except csv.Error:
        return False
    return 2 * widths.count(len(header.names)) > len(widths) and (is_first or len(header.names) > 1)


def _identify(hints: Hints, line: HeaderLine) -> Header | None:
    as_written, line = line, _respelled(line, hints.columns)
    given = set(line.headings) - {""}
    tables = {number: known for number, known in enumerate(known_tables()) if known.table.sign in {b"", *hints.signs}}
    # One heading of a producer's own is enough, unless the table has little else in common with that producer's.
    claims = [
        (evidence, shared, -number)
        for number, known in tables.items()
        if (evidence := known.evidence(given)) and 3 * (shared := len(given & known.headings())) >= max(len(given), 6)
    ]
    if claims:
        return header_of(-max(claims)[2], line, hints.columns)
    for number, known in tables.items():
        if known.table.recognize and (names := known.table.recognize(as_written.headings)):
            return Header(number, as_written.headings, names, line.delimiter)
    return _of_nobody(tables, line, hints)


def _respelled(line: HeaderLine, columns: Columns) -> HeaderLine:
    """An unknown heading is a known one if only the gaps between its words differ: "Store Id" is "StoreId"."""
    known, by_letters = _all_headings()
    kept = known.union(heading for _, heading in columns)
    headings = (each if each in kept else by_letters.get(each.replace("_", ""), each) for each in line.headings)
    return line._replace(headings=tuple(headings))


@cache
def _all_headings() -> tuple[frozenset[str], dict[str, str]]:
    headings = frozenset(heading for known in known_tables() for heading in known.headings())
    return headings, {heading.replace("_", ""): heading for heading in sorted(headings)}


def _of_nobody(tables: dict[int, KnownTable], line: HeaderLine, hints: Hints) -> Header | None:
    given = set(line.headings) - {""}
    number = next(number for number, known in tables.items() if known.table is any_table.TABLE)
    header = header_of(number, line, hints.columns)._replace(names_its_database=False)
    is_usual = "title" in header.names and given <= usual.FIELDS.keys()
    for number, known in tables.items():
        is_selection = known.table.takes_plain_headings and len(given) >= 3 and given <= known.headings()
        # A selection of one producer's columns is read best by that producer's rules, if some of them are unusual.
        if is_selection and not is_usual and given.isdisjoint(heading for _, heading in hints.columns):
            return header_of(number, line, ())._replace(names_its_database=False)
    is_sure = _sureness(header) == _FIELDS_OF_A_SURE_HEADER
    if "title" in header.names:
        return header if is_sure or hints.first_headings in (None, line.headings) else None
    return Header(None, line.headings, ("",) * len(line.headings), line.delimiter) if is_sure else None


def header_of(number: int, line: HeaderLine, columns: Columns) -> Header:
    known = known_tables()[number]
    names, further = [""] * len(line.headings), []
    for heading, field in _fields(known, line.headings, columns).items():
        # A table may have one heading twice.
        for position in (position for position, each in enumerate(line.headings) if each == heading):
            is_first = field not in names
            names[position] = field if is_first else f"{field} ({heading})"
            if not is_first:
                further.append((names[position], field))
    quotes_cells = known.table.quotes_tabs or line.delimiter != "\t" or line.has_quotes
    return Header(number, line.headings, tuple(names), line.delimiter, tuple(further), quotes_cells, True, line.written)


def _fields(known: KnownTable, headings: tuple[str, ...], columns: Columns) -> dict[str, str]:
    """The field of each heading that is read."""
    by_letters = {heading.replace("_", ""): heading for heading in headings}
    declared = ((key if key in headings else by_letters.get(key.replace("_", "")), key) for key in known.fields)
    fields = {heading: known.fields.get(heading, known.fields[key]) for heading, key in declared if heading}
    named = {heading: field for field, heading in columns if heading in headings}
    if known.table is any_table.TABLE:
        fields = any_table.without_source(fields)
        return named | {key: field for key, field in fields.items() if key not in named and field not in named.values()}
    # A name that the user gave for one table must not change what a database's columns mean in another.
    others = {heading: field for heading, field in named.items() if field in known.table.columns}
    if known.table.takes_usual_headings:
        others = {heading: field for heading, field in usual.FIELDS.items() if heading in headings} | named
    return fields | {key: field for key, field in others.items() if key not in fields and field not in fields.values()}
