"""Web of Science's field tags, and how its tables name and fill them."""

import re
from collections.abc import Iterable

from kg.values.text import plain

Tagged = dict[str, list[str]]

# These have one value for each author, address or reference. Any other tag has one text.
LIST_TAGS = frozenset(["AU", "AF", "BA", "BF", "BE", "ED", "CA", "GP", "C1", "CR"])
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
_TAGS = {name.casefold(): tag for tag, heading in _HEADINGS.items() for name in (tag, heading)}
_TAGS["ut (unique id)"] = "UT"
# Other databases use the remaining headings too, so those do not tell whose table it is.
_OWN_HEADINGS = frozenset(
    _HEADINGS[tag].casefold() for tag in ("TI", "ID", "RP", "RI", "FU", "NR", "TC", "Z9", "JI", "WC", "UT")
) | {"ut (unique id)"}
# A semicolon does not separate the names in brackets before an address, nor the parts of an old DOI: "3.0.CO;2-X".
_ADDRESS = re.compile(r"(?:\[[^\[\]]*+\]|[^;]|;(?! ))++")


def is_header(names: Iterable[str]) -> bool:
    """Whether these are the column names of a table from Web of Science, or any choice of them."""
    given = {name.strip("\ufeff ").casefold() for name in names} - {""}
    tags = {name for name in given if len(name) == 2 and name in _TAGS}
    return not given.isdisjoint(_OWN_HEADINGS) or (2 * len(tags) > len(given) and not tags.isdisjoint(["ti", "ut"]))


def fields_of_row(cells: dict[str, str]) -> Tagged:
    """A table's row, whose columns are named by tags or by Excel's headings. An unknown column keeps its name."""
    fields: Tagged = {}
    for name, cell in cells.items():
        if cell := cell.strip():
            tag = _TAGS.get(name.strip("\ufeff ").casefold(), name)
            fields[tag] = _ADDRESS.findall(cell) if tag == "C1" else cell.split("; ") if tag in LIST_TAGS else [cell]
    return fields


def take_text(fields: Tagged, *tags: str) -> str:
    """The text of the first of these tags that the record has. All of them count as read."""
    found = [values for tag in tags if (values := fields.pop(tag, None))]
    return plain(" ".join(found[0])) if found else ""


def take_list(fields: Tagged, tag: str) -> list[str]:
    return [text for value in fields.pop(tag, ()) if (text := plain(value))]
