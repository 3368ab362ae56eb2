"""Rayyan's CSV. Its notes hold the reviewers' names and verdicts, and are never taken."""

from kg.model.records import Kind
from kg.read.databases.producer import Producer, apply_habits
from kg.read.databases.recognition import identify
from kg.read.fields.draft import Draft
from kg.read.fields.name_cells import at_and
from kg.read.standards.table.declaration import Table
from kg.read.standards.table.record import read_row
from kg.read.syntax.tables.cells import Cells

_COLUMNS = {
    "key": "key",
    "title": "title",
    "authors": "authors",
    "publication_year": "year",
    "month": "month",
    "day": "day",
    "venue": "journal",
    "issn": "issn",
    "volume": "volume",
    "issue": "issue",
    "pages": "pages",
    "publisher": "publisher",
    "place": "location",
    "language": "language",
    "abstract": "abstract",
    "keywords": "keywords",
    "doi": "doi",
    "pmid": "pubmed_id",
    "pmcid": "pmc_id",
    "urls": "url",
}
# Rayyan joins a line of RIS whose tag it does not know to the value above, and writes several values as ["a", "b"].
_NO_VALUE = r'(?s)\s{5}[A-Z][A-Z0-9]  - .*|^\["|"\]$'


def _from_row(cells: Cells, full: bool) -> Draft:
    cells.unread = {
        name: cell.replace('", "', "; ") if cell[:2] == '["' else cell for name, cell in cells.unread.items()
    }
    draft = read_row(cells, _TABLE)
    apply_habits(draft, identify("", " ".join(draft.record.urls)))
    return draft


_TABLE = Table(
    "rayyan-csv",
    own_headings=(),
    own_together=("key", "day", "journal", "authors", "location"),
    columns=_COLUMNS,
    usual_kind=Kind.JOURNAL_ARTICLE,
    separators={"authors": at_and, "keywords": r"(?:^|;) ?\*?"},
    without=dict.fromkeys(_COLUMNS, _NO_VALUE),
    convert=_from_row,
)
PRODUCERS = [Producer(table=_TABLE)]
