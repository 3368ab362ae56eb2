"""RefWorks' tagged format, which CNKI writes too."""

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.databases.managers import record_from_tags
from kg.read.syntax.tagged import Fields

_AS_IN_RIS = "ID JF JO IS SP AB A2 A3 T2 T3 PB SN AD AN LA DO DB ST PMID PMCID"
# Call numbers, folders, attachments and the user's own fields
_NOT_READ = "SR A4 A5 A6 AV CL CN SF IP RD SL LL CR WT WV WP OL FO CA TA PA ER L1 L2 C1 C2 C3 FI"
TAGS = {
    "RT": "TY",
    "A1": "AU",
    "T1": "TI",
    "OT": "TT",
    "YR": "PY",
    "FD": "DA",
    "VO": "VL",
    "vo": "VL",
    "OP": "EP",
    "K1": "KW",
    "NO": "N1",
    "ED": "ET",
    "PP": "CY",
    "LK": "UR",
    "UL": "UR",
    "DS": "DP",
    **{tag: tag for tag in _AS_IN_RIS.split()},
    **dict.fromkeys([*_NOT_READ.split(), *(f"U{number}" for number in range(1, 16))], ""),
}


def from_tags(fields: Fields, log: Log) -> Record:
    # "Other pages" is the last page, unless it is all that there is.
    tags = TAGS if "SP" in fields.unread else TAGS | {"OP": "SP"}
    if fields.unread.get("RT", [""])[0].startswith("Dissertation"):
        tags = tags | {"CL": "M3", "VO": "M3", "A2": ""}  # the degree, and the supervisor
    return record_from_tags(fields, tags, "refworks", log)
