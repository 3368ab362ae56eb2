"""Web of Science's RIS, translated into its tags."""

import re

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.databases.web_of_science.record import ACCESSION, add_accession, as_record
from kg.read.databases.web_of_science.tags import LIST_TAGS, Tagged
from kg.read.syntax.tagged import Fields
from kg.values.text import plain

_TAGS = {
    "AU": "AU",
    "A1": "CA",
    "A2": "BE",
    "ED": "BE",
    "AD": "C1",
    "TI": "TI",
    "T2": "SO",
    "T3": "SE",
    "CP": "CT",
    "JI": "JI",
    "J9": "J9",
    "LA": "LA",
    "PY": "PY",
    "DA": "PD",
    "C6": "EA",
    "VL": "VL",
    "IS": "IS",
    "SP": "BP",
    "EP": "EP",
    "C7": "AR",
    "MA": "MA",
    "AB": "AB",
    "KW": "DE",  # Keywords Plus follow the authors' keywords, with nothing to tell them apart
    "FU": "FU",
    "PU": "PU",
    "PI": "PI",
    "SN": "SN",
    "DO": "DI",
    "AN": "UT",
}
_PUBLICATION_TYPES = {"JOUR": "J", "CPAPER": "C", "CHAP": "S", "BOOK": "B"}
# A reference manager keeps the accession number, but uses the tags in its own way. These give it away.
_FOREIGN_TAGS = frozenset(["UR", "ID", "DB", "DP", "ST", "J2", "JO", "JF", "T1", "Y1", "M3", "PB", "CY", "L1", "N2"])
_TIMES_CITED = re.compile(r"Times Cited(?: in Web of Science Core Collection)?:\s*+(\d{1,9})\b")


def is_export(fields: Fields) -> bool:
    unread = fields.unread
    return (
        "AN" in unread
        and ACCESSION.fullmatch(unread["AN"][0]) is not None
        and unread.get("TY", [""])[0] in _PUBLICATION_TYPES
        and _FOREIGN_TAGS.isdisjoint(unread)
    )


def to_record(fields: Fields, log: Log) -> Record:
    type_name = fields.text("TY")
    tagged: Tagged = {"PT": [_PUBLICATION_TYPES[type_name]]}
    for name, tag in _TAGS.items():
        if values := fields.take(name):
            if tag in LIST_TAGS:
                tagged[tag] = [line for value in values for line in value.split("\n")]
            else:
                tagged[tag] = ["; ".join(values).replace("\n", "; " if name == "KW" else " ")]
    record = as_record(tagged, log)
    record.format, record.original_types = "ris", (type_name,)
    return record


def add_origin(fields: Fields, record: Record) -> None:
    """The accession number and the citation count, which also survive a reference manager."""
    add_accession(record, record.key)
    if ACCESSION.fullmatch(record.key) and (found := _TIMES_CITED.search(plain(" ".join(fields.unread.get("N1", ()))))):
        record.cited_by_count = int(found[1])
