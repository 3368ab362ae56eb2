"""NoteExpress's format, which CNKI, Wanfang and CQVIP write too."""

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.databases.managers import record_from_tags
from kg.read.syntax.tagged import Fields

_NAMES = {
    "TY": ("Reference Type",),
    "AU": ("Author", "Authors"),
    "A2": ("Secondary Author", "Editor"),
    "AD": ("Author Address", "Author Affiliation"),
    "TI": ("Title",),
    "TT": ("Translated Title",),
    "T2": ("Secondary Title",),
    "T3": ("Tertiary Title",),
    "JF": ("Journal",),
    "PY": ("Year",),
    "DA": ("Date", "TryDate"),
    "VL": ("Volume",),
    "IS": ("Issue",),
    "SP": ("Pages",),
    "ET": ("Edition",),
    "PB": ("Publisher",),
    "CY": ("Place Published",),
    "SN": ("ISBN/ISSN", "ISSN", "ISBN", "图书印刷版ISBN"),
    "M3": ("Type of Work",),
    "KW": ("Keywords",),
    "AB": ("Abstract",),
    "LA": ("Language",),
    "DO": ("DOI",),
    "UR": ("URL", "Url"),
    "AN": ("Accession Number",),
    "DP": ("Database Provider",),
}
_TAGS = {f"{{{name}}}": tag for tag, names in _NAMES.items() for name in names}


def from_tags(fields: Fields, log: Log) -> Record:
    # CNKI gives a patent's number as the type of work.
    is_patent = fields.unread.get("{Reference Type}") == ["Patent"]
    return record_from_tags(fields, _TAGS | {"{Type of Work}": "SN"} if is_patent else _TAGS, "noteexpress", log)
