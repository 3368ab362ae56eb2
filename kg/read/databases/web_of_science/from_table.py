"""Web of Science's tab-delimited and Excel forms, whose columns are named by its tags or by headings for them."""

import re

from kg.read.databases.web_of_science import record
from kg.read.databases.web_of_science.tags import LIST_TAGS, Tagged
from kg.read.fields.draft import Draft
from kg.read.standards.table.declaration import Table
from kg.read.syntax.tables.cells import Cells

_HEADINGS = {
    "PT": "Publication Type",
    "AU": "Authors",
    "BA": "Book Authors",
    "BE": "Book Editors",
    "GP": "Book Group Authors",
    "AF": "Author Full Names",
    "BF": "Book Author Full Names",
    "CA": "Group Authors",
    "TI": "Article Title",
    "SO": "Source Title",
    "SE": "Book Series Title",
    "BS": "Book Series Subtitle",
    "LA": "Language",
    "DT": "Document Type",
    "CT": "Conference Title",
    "CY": "Conference Date",
    "CL": "Conference Location",
    "SP": "Conference Sponsor",
    "HO": "Conference Host",
    "DE": "Author Keywords",
    "ID": "Keywords Plus",
    "AB": "Abstract",
    "C1": "Addresses",
    "C3": "Affiliations",
    "RP": "Reprint Addresses",
    "EM": "Email Addresses",
    "RI": "Researcher Ids",
    "OI": "ORCIDs",
    "FU": "Funding Orgs",
    "FP": "Funding Name Preferred",
    "FX": "Funding Text",
    "CR": "Cited References",
    "NR": "Cited Reference Count",
    "TC": "Times Cited, WoS Core",
    "Z9": "Times Cited, All Databases",
    "U1": "180 Day Usage Count",
    "U2": "Since 2013 Usage Count",
    "PU": "Publisher",
    "PI": "Publisher City",
    "PA": "Publisher Address",
    "SN": "ISSN",
    "EI": "eISSN",
    "BN": "ISBN",
    "J9": "Journal Abbreviation",
    "JI": "Journal ISO Abbreviation",
    "PD": "Publication Date",
    "PY": "Publication Year",
    "VL": "Volume",
    "IS": "Issue",
    "PN": "Part Number",
    "SU": "Supplement",
    "SI": "Special Issue",
    "MA": "Meeting Abstract",
    "BP": "Start Page",
    "EP": "End Page",
    "AR": "Article Number",
    "DI": "DOI",
    "DL": "DOI Link",
    "D2": "Book DOI",
    "EA": "Early Access Date",
    "PG": "Number of Pages",
    "WC": "WoS Categories",
    "WE": "Web of Science Index",
    "SC": "Research Areas",
    "GA": "IDS Number",
    "PM": "Pubmed Id",
    "OA": "Open Access Designations",
    "HC": "Highly Cited Status",
    "HP": "Hot Paper Status",
    "DA": "Date of Export",
    "UT": "UT (Unique WOS ID)",
}
# Other databases use the remaining headings too, so those do not tell whose table it is.
_OWN_TAGS = ("GP", "BF", "ID", "RP", "RI", "FU", "NR", "TC", "Z9", "U1", "U2", "JI", "WC", "WE", "GA", "OA", "UT")
# The reader of tables knows the title and the key by these names.
_TAGS = {"title": "TI", "key": "UT"}
_NAMES = {tag: name for name, tag in _TAGS.items()}
# A spreadsheet takes these for numbers or dates.
_LABELS, _NUMBERS = ("VL", "IS", "BP", "EP", "AR"), ("PM", "PY", "TC", "Z9", "PG")
# A semicolon does not separate the names in brackets before an address, nor the parts of an old DOI: "3.0.CO;2-X".
_ADDRESS = re.compile(r"(?:\[[^\[\]]*+\]|[^;]|;(?! ))++")


def _to_draft(cells: Cells, full: bool) -> Draft:
    has_open_access_field = _has_open_access_field(cells)
    fields: Tagged = {}
    for name in list(cells.unread):
        read = cells.label if name in _LABELS else cells.number if name in _NUMBERS else cells.listed
        if cell := (read(name) or "").strip():
            tag = _TAGS.get(name, name)
            fields[tag] = _ADDRESS.findall(cell) if tag == "C1" else cell.split("; ") if tag in LIST_TAGS else [cell]
    draft = record.to_draft(fields, cells.log)
    cells.log.unmapped.update(fields.keys())
    draft.record.authors_incomplete |= not cells.is_cut.isdisjoint(("AU", "AF"))
    if not has_open_access_field:
        draft.record.open_access = None
    return draft


def _has_open_access_field(cells: Cells) -> bool:
    """A brief export has every column too, but leaves those that were not asked for blank, the language among them."""
    is_brief = "LA" in cells.columns and "LA" not in cells.unread
    return "OA" in cells.columns and ("OA" in cells.filled_columns or not is_brief)


TABLE = Table(
    "web-of-science",
    own_headings=("TI", "UT", "UT (Unique ID)", *(_HEADINGS[tag] for tag in _OWN_TAGS)),
    columns={
        **{_NAMES.get(tag, tag): (tag, heading) for tag, heading in _HEADINGS.items()},
        **{tag: tag for tag in (*record.TRANSLATIONS["TI"], *record.TRANSLATIONS["AB"], *record.TRANSLATIONS["DE"])},
        "key": ("UT", _HEADINGS["UT"], "UT (Unique ID)"),
        "ED": "ED",
    },
    convert=_to_draft,
    quotes_tabs=False,
    takes_plain_headings=True,
)
