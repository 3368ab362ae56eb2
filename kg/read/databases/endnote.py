"""EndNote's XML, which Zotero and Mendeley write too, and its tagged lines. Both are read as RIS is."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.databases.managers import RIS_TYPES, record_from_tags
from kg.read.databases.ris import record_from_ris
from kg.read.fields import checked
from kg.read.syntax.tagged import Field, Fields
from kg.read.syntax.xml import text, texts
from kg.values.text import clean

# Attachments, research notes, captions and the library's path have no tag here, so they are never read.
_TAGS = {
    "contributors/authors/author": "AU",
    "contributors/secondary-authors/author": "A2",
    "contributors/tertiary-authors/author": "A3",
    "contributors/subsidiary-authors/author": "A4",
    "titles/title": "TI",
    "titles/tertiary-title": "T3",
    "titles/alt-title": "J2",
    "titles/short-title": "ST",
    "titles/translated-title": "TT",
    "periodical/abbr-1": "JA",
    "auth-address": "AD",
    "pages": "SP",
    "volume": "VL",
    "edition": "ET",
    "keywords/keyword": "KW",
    "dates/year": "PY",
    "dates/pub-dates/date": "DA",
    "pub-location": "CY",
    "publisher": "PB",
    "isbn": "SN",
    "accession-num": "AN",
    "rec-number": "ID",
    "abstract": "AB",
    "notes": "N1",
    "work-type": "M3",
    "urls/related-urls/url": "UR",
    "urls/web-urls/url": "UR",
    "electronic-resource-num": "DO",
    "remote-database-name": "DB",
    "remote-database-provider": "DP",
    "language": "LA",
    **{f"custom{number}": f"C{number}" for number in range(2, 8)},
}
_PATHS = {tag: path for path, tag in _TAGS.items()} | {"M1": "number", "IS": "number", "T2": "titles/secondary-title"}
_LINE_TAGS = {
    "%0": "TY",
    "%A": "AU",
    "%E": "A2",
    "%Y": "A3",
    "%?": "A4",
    "%+": "AD",
    "%T": "TI",
    "%Q": "TT",
    "%!": "ST",
    "%J": "JF",
    "%B": "T2",
    "%S": "T3",
    "%O": "J2",
    "%D": "PY",
    "%8": "DA",
    "%V": "VL",
    "%N": "IS",
    "%P": "SP",
    "%7": "ET",
    "%I": "PB",
    "%C": "CY",
    "%@": "SN",
    "%9": "M3",
    "%K": "KW",
    "%X": "AB",
    "%Z": "N1",
    "%G": "LA",
    "%R": "DO",
    "%U": "UR",
    "%M": "AN",
    "%F": "ID",
    "%2": "C2",
    "%~": "DB",
    "%W": "DP",
}
_NAMES_AND_ADDRESS = re.compile(r"\([^()]++\) \S++ ")


def from_tags(fields: Fields, log: Log) -> Record:
    return record_from_tags(fields, _LINE_TAGS, "endnote", log)


def to_record(element: Element, log: Log) -> Record | None:
    type_name = next((each.get("name", "") for each in element.iterfind("ref-type")), "")
    # Other programs number the types differently, so the name decides.
    ris_type = RIS_TYPES.get(type_name.lower() or text(element, "ref-type"), "GEN")
    fields = Fields([("TY", ris_type), *((tag, value.replace("\r", "\n")) for tag, value in _fields(element))])
    record = record_from_ris(fields, log)
    if not checked.names_a_work(record, log):
        return None
    record.format = "endnote-xml"
    if name := clean(type_name):
        record.original_types = tuple(name if each == ris_type else each for each in record.original_types)
    log.unmapped.update({_PATHS.get(tag, tag) for tag in fields.unread})
    return record


def _fields(element: Element) -> Iterator[Field]:
    for path, tag in _TAGS.items():
        yield from ((tag, value) for value in texts(element, path))
    yield "T2", text(element, "titles/secondary-title", "periodical/full-title")
    number = text(element, "issue", "number")
    # EndNote files Embase's "(King A.) Address" as the number.
    if _NAMES_AND_ADDRESS.match(number):
        yield from (("M1", line) for line in number.splitlines())
    else:
        yield "IS", number
