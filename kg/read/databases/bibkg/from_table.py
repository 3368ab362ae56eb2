"""The table that `kg export works` writes."""

from kg.model.listing import Listing
from kg.model.records import PLAIN_FIELDS
from kg.read.databases.bibkg.record import KINDS, PLAIN_TEXTS, Stated, apply, from_inverted
from kg.read.fields.draft import Draft
from kg.read.standards.table.declaration import Table
from kg.read.standards.table.record import label, read_row
from kg.read.syntax.tables.cells import Cells
from kg.values.spreadsheets import original_text
from kg.values.text import clean

_TEXTS = ("title", "venue", "series", "publisher", "place", "doi", "accessions", "sources")
# A spreadsheet that has saved the table may have taken these for numbers or dates.
_LABELS = ("volume", "issue", "first_page", "last_page", "article_number", "edition")
_ROLES = ("authors", "editors", "translators")
_MORE = "et al."


def _from_row(cells: Cells, full: bool) -> Draft:
    if "checksum" in cells.columns:  # A workbook has no such column, and needs no apostrophes before formulas.
        cells.unread = {name: original_text(cell) for name, cell in cells.unread.items()}
    cells.unread.pop("checksum", None)
    cells.unread.pop("lasting_id", None)  # The listing has it too.
    listing = Listing.of(cells.text("listing") or "")
    listing.type, listing.iri = cells.unread.get("type", ""), cells.unread.get("key", "")
    texts = {name: label(cells, name) for name in _LABELS}
    texts |= {name: clean(cells.text(name)) for name in (*_TEXTS, *PLAIN_TEXTS) if name not in _LABELS}
    texts |= {name: clean(cells.number(name)) for name in ("isbn", "issn")}
    names = {role: _items(cells, role) for role in _ROLES}
    if _MORE in names["authors"] or "authors" in cells.is_cut:
        texts["more_authors"] = _MORE
    people = {role: from_inverted([name for name in names[role] if name != _MORE]) for role in _ROLES}
    keywords, index_terms = _items(cells, "keywords"), _items(cells, "index_keywords")
    listing.index_terms = str(len(index_terms))
    stated = Stated(listing, texts, people, keywords + index_terms, (cells.text("urls") or "").split())
    return apply(stated, read_row(cells, TABLE), TABLE.format, cells.log)


def _items(cells: Cells, field: str) -> list[str]:
    return list(filter(None, map(clean, cells.listed(field).split(";"))))


TABLE = Table(
    "bibkg-csv",
    own_headings=("bibkg IRI",),
    columns={
        "key": "bibkg IRI",
        "listing": "bibkg details",
        "lasting_id": "bibkg ID",
        "checksum": "bibkg checksum",
        "title": "Title",
        "type": "Type",
        "sources": "Sources",
        "authors": "Authors",
        "editors": "Editors",
        "translators": "Translators",
        "publication_year": "Year",
        "publication_date": "Date",
        "venue": "Venue",
        "series": "Series",
        "volume": "Volume",
        "issue": "Issue",
        "first_page": "First page",
        "last_page": "Last page",
        "edition": "Edition",
        "publisher": "Publisher",
        "place": "Place",
        "keywords": "Keywords",
        "index_keywords": "Index terms",
        "doi": "DOI",
        "pmid": "PMID",
        "pmcid": "PMCID",
        "arxiv": "arXiv",
        "isbn": "ISBN",
        "issn": "ISSN",
        "accessions": "Other identifiers",
        "urls": "URL",
        "cited_by_count": "Cited by",
        "retracted": "Retracted",
        **{name: field.declared.heading for name, field in PLAIN_FIELDS.items() if field.declared.heading},
    },
    kinds=KINDS,
    convert=_from_row,
)
