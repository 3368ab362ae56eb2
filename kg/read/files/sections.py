"""Finds where one export ends and another begins, in a file that was joined from several."""

import heapq
import re
from collections.abc import Iterator
from typing import NamedTuple

from kg.read.files.chunk import Buffer, line_start
from kg.read.files.other_files import is_web_page
from kg.read.formats import Format


class _Opening(NamedTuple):
    """How an export begins. Each pattern starts with fixed text, which is searched for many times as fast."""

    pattern: bytes
    family: str  # as in `Format.family`
    is_header: bool = False  # the match is somewhere within a table's first line


_CELL = rb'"?[,;\t]"?\w[^,;\t\r\n]{0,80}+'
_TO_DBLP = rb"[^<>]*+>\s*+<(?:!DOCTYPE )?dblp"
_OPENINGS = [
    _Opening(rb"@[A-Za-z]++[ \t]*+[{(]\s*+(?:[^\s,{}]{0,300}+\s*+,\s*+)?[A-Za-z][\w.:-]*+\s*+=", "bibtex"),
    _Opening(rb"TY  ?- ++[A-Za-z]++[ \t]*+[\r\n]++[ \t]*+[A-Z][A-Z0-9]  ?-", "ris"),
    _Opening(rb"PMID- ++\d++[ \t]*+[\r\n]++[A-Z][A-Z ]{3}- ", "medline"),
    _Opening(rb'\{\s*+"[A-Za-z][\w-]{1,40}+"\s*+:\s*+["\d\[{]', "json"),
    _Opening(rb"itles?(?:%b){3}" % _CELL, "table", is_header=True),
    _Opening(rb"PT\t[A-Z][A-Z0-9]\t[A-Z][A-Z0-9]\t", "table", is_header=True),
    _Opening(rb"isplay_name(?:%b){1}" % _CELL, "table", is_header=True),
    _Opening(rb"FN (?:Clarivate|Thomson|ISI)", "web-of-science"),
    _Opening(rb"PT [A-Z][ \t]*+[\r\n]++(?:AU|AF|TI|CA|GP|BE) [^ -]", "web-of-science"),
    _Opening(rb"%0 [A-Z][a-z]++[A-Za-z ]*+[\r\n]++%[A-Z] ", "endnote"),
    _Opening(rb"RT [A-Z][a-z]++[A-Za-z ,/]*+[\r\n]++(?:SR|ID|A1|T1) ", "refworks"),
    _Opening(rb"\{Reference Type\}:", "noteexpress"),
    _Opening(rb'"TITLE",[^\r\n]++[\r\n]++"AUTHOR NAMES",', "embase"),
    _Opening(rb"OWN - ERIC[ \t]*+[\r\n]++[A-Z][A-Z ]{3}- ", "medline"),
    _Opening(rb"<(?:\?xml (?!%b)|(?:!DOCTYPE )?PubmedArticleSet|xml>\s*+<records)" % _TO_DBLP, "xml"),
    _Opening(rb"<\?xml %b" % _TO_DBLP, "dblp"),
    _Opening(rb"<(?:!(?i:doctype html)|html[ >])", "markup"),
    _Opening(rb"\{\\rtf1", "rtf"),
    _Opening(rb"\xff\xfe[ -~\r\n]\0", "utf-16"),
]
_TAIL_BYTES = 1 << 14
_BLANK = b"\xef\xbb\xbf \t\r\n"
_LEAD = re.compile(rb"(?:\xef\xbb\xbf|\[)[\[\s]*+\Z")


def next_export(data: Buffer, start: int, form: Format | None) -> int:
    """Where the export that begins at `start` gives way to another, or else the end of the file."""
    family, openings = form.family if form else None, _OPENINGS
    if form and not form.needs_own_line:
        openings = [opening for opening in _OPENINGS if opening.family != family]
    if is_web_page(data[start : start + 1000].decode(errors="replace")):
        openings = [opening for opening in openings if opening.family not in ("json", "markup", "xml", "dblp")]
    if family == "json" and _ends_as_json(data, openings):
        return len(data)
    for position, opening in heapq.merge(*(_matches(data, start, opening) for opening in openings)):
        first = line_start(data, start, position)
        if opening.family == family and not (form and data[first:position].strip(_BLANK)):
            continue
        gap = form.reader().gap_start(data, start, position) if form else first
        if gap is None:
            continue
        seam = _header_start(data, first, gap) if opening.is_header else _with_lead(data, start, position)
        if data[start:seam][:100].strip(_BLANK):
            return seam
        if opening.family != family:
            # The file starts with an export that cannot be read, and the format that was told belongs to a later one.
            if form:
                return next_export(data, start, None)
            family = opening.family
    return len(data)


def _header_start(data: Buffer, first: int, gap: int) -> int:
    """A header that shares its line with the last value of another export must keep its first columns."""
    if gap <= first:
        return first
    from kg.read.databases.tables import Hints, header_finder, signs_in

    line = data[first : gap + _TAIL_BYTES].splitlines()[0].decode("latin-1")
    found = header_finder(Hints(signs_in(data))).start_within(line, max(0, gap - first - 200), gap - first)
    return gap if found is None else first + found


def _with_lead(data: Buffer, start: int, position: int) -> int:
    """An export begins at its byte-order mark, and an array at its bracket, a little before the first record."""
    reach = max(start, position - 200)
    lead = _LEAD.search(data[reach:position])
    return reach + lead.start() if lead else position


def _matches(data: Buffer, start: int, opening: _Opening) -> Iterator[tuple[int, _Opening]]:
    return ((match.start(), opening) for match in re.compile(opening.pattern).finditer(data, start))


def _ends_as_json(data: Buffer, openings: list[_Opening]) -> bool:
    """Searching all of a JSON file would take as long as reading it. Other text amid JSON is a syntax error anyway."""
    tail = data[-_TAIL_BYTES:]
    return tail.rstrip().endswith((b"}", b"]")) and not any(re.search(opening.pattern, tail) for opening in openings)
