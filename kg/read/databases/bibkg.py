"""The table that `kg export works` writes."""

from kg.model.records import PLAIN_FIELDS, Contributor, Kind
from kg.read.databases.producer import Producer
from kg.read.fields import names
from kg.read.fields.draft import Draft
from kg.read.standards.table.declaration import Table
from kg.read.standards.table.record import read_row
from kg.read.syntax.tables.cells import Cells
from kg.values.spreadsheets import without_inner_apostrophes
from kg.values.text import plain


def _from_row(cells: Cells, full: bool) -> Draft:
    cells.unread = {name: without_inner_apostrophes(cell) for name, cell in cells.unread.items()}
    cells.unread.pop("checksum", None)
    authors, (editors, _), (translators, _) = (_people(cells, role) for role in ("authors", "editors", "translators"))
    draft = read_row(cells, _TABLE)
    record = draft.record
    (record.authors, record.authors_incomplete), record.translators = authors, translators
    if draft.venue:
        draft.venue.editors = editors
    # A record has one database, so a list of several is reported as left out.
    if ";" not in cells.unread.get("sources", ""):
        record.database = cells.line("sources")
    return draft


def _people(cells: Cells, column: str) -> tuple[tuple[Contributor, ...], bool]:
    """The names between semicolons, and whether there are more. One that ends in a comma is an organisation's."""
    found: list[Contributor] = []
    incomplete = False
    for name in map(str.strip, plain(cells.listed(column)).split(";")):
        people, more = (
            ((Contributor(name[:-1], corporate=True),), False) if name.endswith(",") else names.contributors([name])
        )
        found += people
        incomplete |= more
    return tuple(found), incomplete or column in cells.is_cut


_TABLE = Table(
    "bibkg-csv",
    own_headings=("bibkg IRI",),
    columns={
        "key": "bibkg IRI",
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
    kinds={kind.lower(): kind for kind in Kind},
    convert=_from_row,
)
PRODUCERS = [Producer(table=_TABLE)]
