"""EndNote's XML, which Zotero and Mendeley write too.

Its elements are given the tags that EndNote has for them in RIS, because a library keeps the habits of the databases
that it was filled from, and the RIS reader knows those.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from kg.model.problems import Log
from kg.model.records import Record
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
# EndNote's name and number for each type. Other programs number them differently, so the name decides.
_TYPES = {
    "AGGR": ("aggregated database", "55"),
    "BLOG": ("blog", "56"),
    "BOOK": ("book", "6"),
    "CHAP": ("book section", "5"),
    "COMP": ("computer program", "9"),
    "CONF": ("conference proceedings", "10"),
    "CPAPER": ("conference paper", "47"),
    "DATA": ("dataset", "59"),
    "DBASE": ("online database", "45"),
    "DICT": ("dictionary", "52"),
    "EBOOK": ("electronic book", "44"),
    "ECHAP": ("electronic book section", "60"),
    "EDBOOK": ("edited book", "28"),
    "EJOUR": ("electronic article", "43"),
    "ELEC": ("web page", "12"),
    "ENCYC": ("encyclopedia", "53"),
    "GOVDOC": ("government document", "46"),
    "JOUR": ("journal article", "17"),
    "MANSCPT": ("manuscript", "36"),
    "MGZN": ("magazine article", "19"),
    "NEWS": ("newspaper article", "23"),
    "PAMP": ("pamphlet", "24"),
    "PAT": ("patent", "25"),
    "PCOMM": ("personal communication", "26"),
    "RPRT": ("report", "27"),
    "SER": ("serial", "57"),
    "STAND": ("standard", "58"),
    "THES": ("thesis", "32"),
    "UNPB": ("unpublished work", "34"),
}
_RIS_TYPES = {spelling: name for name, spellings in _TYPES.items() for spelling in spellings}
_NAMES_AND_ADDRESS = re.compile(r"\([^()]++\) \S++ ")


def to_record(element: Element, log: Log) -> Record | None:
    type_name = next((each.get("name", "") for each in element.iterfind("ref-type")), "")
    ris_type = _RIS_TYPES.get(type_name.lower() or text(element, "ref-type"), "GEN")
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
