"""Publish or Perish. From Google Scholar it has only what the list of results shows, which is often cut short."""

import re

from kg.read.databases.producer import Producer
from kg.read.fields.draft import Draft
from kg.read.fields.kinds import CROSSREF_KINDS
from kg.read.fields.name_cells import without_titles
from kg.read.standards.table import usual
from kg.read.standards.table.declaration import Table
from kg.read.standards.table.record import read_row
from kg.read.syntax.tables.cells import Cells
from kg.values.name_lists import ORGANIZATION

_INITIALS_AND_FAMILY = re.compile(r"([^\W\d_]{1,5}) (.+)")
# Half of a journal's name may be the whole of another's, and the site that hosts a copy is no venue or publisher.
_CUT_OR_A_SITE = r"(?s).*(?:…|\.\.\.).*|^(?:[a-z\d-]+\.)+[a-z]{2,}$"
# The program takes the DOI from the page's address, with whatever follows it there.
_AFTER_DOI = r"(?:[./](?:short|abstract|full|pdf|html|xml|meta)(?:-text)?)+$|[?&].*"
# Some sites add a number for the page, or the words of the title. CABI makes up DOIs.
_DOI_AND_MORE = re.compile(r"(?:article(?:-\w+)?/doi|taylorfrancis\.com/\w+/[\w-]+)/10\.")
_MORE = re.compile(r"(10\.\d+/.+?)/(?:\d{6,}(?:/.*)?|[a-z\d]+(?:-[\w%]+){2,})")
_MADE_UP = "cabidigitallibrary.org/doi/"


def _names(text: str) -> list[str]:
    """In "HE Roe" the capitals are initials, though elsewhere they might be a family name."""
    names = map(str.strip, re.split("[,，]", without_titles(text).replace("...", "…").replace("…", ",…")))
    found = ((name, not ORGANIZATION.search(name) and _INITIALS_AND_FAMILY.fullmatch(name)) for name in names)
    return [f"{parts[2]}, {parts[1]}" if parts and parts[1].isupper() else name for name, parts in found]


def _from_row(cells: Cells, full: bool) -> Draft:
    address = " ".join(cells.unread.get(name, "") for name in cells.columns_of("urls"))
    doi = cells.unread.get("doi", "")
    if _DOI_AND_MORE.search(address) and (found := _MORE.fullmatch(doi)):
        cells.unread["doi"] = found[1]
    elif _MADE_UP in address and doi.startswith("10.5555/"):
        del cells.unread["doi"]
    return read_row(cells, _TABLE)


_TABLE = Table(
    "publish-or-perish-csv",
    own_headings=("GSRank", "CitesURL", "CitesPerYear", "CitesPerAuthor", "QueryDate"),
    columns={
        "title": "Title",
        "type": "Type",
        "authors": "Authors",
        "publication_year": "Year",
        "venue": "Source",
        "publisher": "Publisher",
        "issn": "ISSN",
        "volume": "Volume",
        "issue": "Issue",
        "first_page": "StartPage",
        "last_page": "EndPage",
        "abstract": "Abstract",
        "doi": "DOI",
        "urls": ("ArticleURL", "FullTextURL"),
        "cited_by_count": "Cites",
    },
    takes_usual_headings=True,
    kinds=usual.KINDS | CROSSREF_KINDS,  # A search of Crossref finds whole journals too.
    separators={"authors": _names},
    without={
        "venue": _CUT_OR_A_SITE,
        "publisher": _CUT_OR_A_SITE,
        "doi": _AFTER_DOI,
        "type": r"(?i)^(?:HTML|PDF|DOCX?|PS|CITATION)\.?$",  # what Google Scholar links to
        **dict.fromkeys(("publication_year", "volume", "issue", "first_page", "last_page"), r"^0$"),
    },
    convert=_from_row,
)
PRODUCERS = [Producer("Publish or Perish", table=_TABLE)]
