"""What the formats of reference managers share: their names for types, and the way to a record through RIS's tags.

A library keeps the habits of the databases that it was filled from, and the RIS reader knows those.
"""

import re
from collections.abc import Iterator, Mapping

from kg.model.problems import Log
from kg.model.records import Kind, Record
from kg.read.databases.ris import record_from_ris
from kg.read.fields import name_cells
from kg.read.syntax.tagged import Field, Fields
from kg.values import keywords
from kg.values.text import clean

# EndNote's name and number for each type, and then RefWorks' and CNKI's names
_TYPES = {
    "AGGR": ("aggregated database", "55"),
    "BLOG": ("blog", "56"),
    "BOOK": ("book", "6", "book, whole", "monograph"),
    "CHAP": ("book section", "5", "book, section", "book, chapter", "book chapter"),
    "COMP": ("computer program", "9"),
    "CONF": ("conference proceedings", "10", "conference proceeding"),
    "CPAPER": ("conference paper", "47"),
    "DATA": ("dataset", "59"),
    "DBASE": ("online database", "45"),
    "DICT": ("dictionary", "52"),
    "EBOOK": ("electronic book", "44"),
    "ECHAP": ("electronic book section", "60"),
    "EDBOOK": ("edited book", "28", "book, edited"),
    "EJOUR": ("electronic article", "43", "journal, electronic"),
    "ELEC": ("web page", "12"),
    "ENCYC": ("encyclopedia", "53"),
    "GOVDOC": ("government document", "46"),
    "JOUR": ("journal article", "17", "journal"),
    "MANSCPT": ("manuscript", "36"),
    "MGZN": ("magazine article", "19"),
    "NEWS": ("newspaper article", "23", "newspaper"),
    "PAMP": ("pamphlet", "24"),
    "PAT": ("patent", "25"),
    "PCOMM": ("personal communication", "26"),
    "RPRT": ("report", "27"),
    "SER": ("serial", "57"),
    "STAND": ("standard", "58"),
    "THES": ("thesis", "32", "dissertation", "dissertation/thesis", "dissertation/thesis, unpublished"),
    "UNPB": ("unpublished work", "34", "unpublished material"),
}
RIS_TYPES = {spelling: name for name, spellings in _TYPES.items() for spelling in spellings}

_CHINESE = re.compile(r"[\u3400-\u9fff]")
_ADDRESS_NUMBERS = re.compile(r"\[[\d,; ]+\]")
_ARTICLE_NUMBER = re.compile(r"Article (\w+)")
_PARAGRAPH_END = re.compile(r"\n\s*\n")
_PROSE = ("AB", "N1")


def record_from_tags(fields: Fields, ris_tags: Mapping[str, str], format_name: str, log: Log) -> Record:
    """Takes from the fields those that it reads."""
    known = [(ris_tags[tag], value) for tag, value in fields.in_order if ris_tags.get(tag) and value]
    type_name = clean(next((value for tag, value in known if tag == "TY"), ""))
    ris_type, tags = RIS_TYPES.get(type_name.lower(), "GEN"), [tag for tag, _ in known]
    # Some exporters call a paper "Conference Proceedings". The volume itself has no author, venue or pages.
    is_whole_volume = ris_type == "CONF" and {"AU", "T2", "JF", "SP"}.isdisjoint(tags)
    values = (each for tag, value in known if tag != "TY" for each in _as_in_ris(tag, value, tags.count(tag)))
    in_ris = Fields([("TY", "BOOK" if is_whole_volume else ris_type), *values])
    written_type = in_ris.unread["TY"][0]
    record = record_from_ris(in_ris, log)
    record.format, record.kind = format_name, Kind.PROCEEDINGS if is_whole_volume else record.kind
    record.original_types = tuple(filter(None, (type_name if t == written_type else t for t in record.original_types)))
    fields.take(*(tag for tag in list(fields.unread) if ris_tags.get(tag) and ris_tags[tag] not in in_ris.unread))
    return record


def _as_in_ris(tag: str, value: str, count: int) -> Iterator[Field]:
    if tag not in _PROSE:
        value = _PARAGRAPH_END.split(value)[0]  # What follows an empty line stands between the records.
    if tag in ("AU", "A2") and _CHINESE.search(value):
        yield from ((tag, name) for name in name_cells.divided(clean(_ADDRESS_NUMBERS.sub("", value))))
    elif tag == "KW" and count == 1 and "\n" not in value:
        yield from ((tag, word) for word in keywords.split(value))
    elif tag == "SP" and (number := _ARTICLE_NUMBER.fullmatch(value)):
        yield "C7", number[1]
    else:
        yield tag, value
