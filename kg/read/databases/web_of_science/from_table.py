"""Web of Science's tab-delimited and Excel forms, whose fields are those of its plain text."""

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.databases.web_of_science.record import fields_of_row, to_record
from kg.read.readers.table import TableReader
from kg.read.syntax.tables.cells import Cells

READER = TableReader(__name__)

# A spreadsheet takes these for numbers or dates.
_LABELS = {
    *("VL", "IS", "BP", "EP", "AR", "PM", "PY", "TC"),
    *("Volume", "Issue", "Start Page", "End Page", "Article Number", "Pubmed Id", "Publication Year"),
}
_AUTHORS = ("AU", "AF", "Authors", "Author Full Names")
_OPEN_ACCESS = ("OA", "Open Access Designations")
_LANGUAGE = ("LA", "Language")


def convert(cells: Cells, full: bool, log: Log) -> Record | None:
    values = {name: cells.label(name) if name in _LABELS else cells.listed(name) for name in list(cells.unread)}
    record = to_record(fields_of_row({name: value for name, value in values.items() if value}), log)
    if record and not cells.is_cut.isdisjoint(_AUTHORS):
        record.authors_incomplete = True
    if record and not record.open_access and not _has_open_access_field(cells, values):
        record.open_access = None
    return record


def _has_open_access_field(cells: Cells, values: dict[str, str | None]) -> bool:
    """A brief export has every column too, but leaves those that were not asked for blank, the language among them."""
    if column := next((name for name in _OPEN_ACCESS if name in cells.columns), None):
        is_brief = any(name in cells.columns and name not in values for name in _LANGUAGE)
        return column in cells.filled_columns or not is_brief
    return False
