"""The table that `kg export works` writes."""

from kg.model.problems import Log
from kg.model.records import Contributor, Kind, Record
from kg.read.fields import links, names
from kg.read.readers.table import TableReader
from kg.read.standards import table as works
from kg.read.syntax.tables.cells import Cells
from kg.values.spreadsheets import without_inner_apostrophes
from kg.values.text import plain

READER = TableReader(__name__)

_KINDS = {kind.lower(): kind for kind in Kind}


def convert(cells: Cells, full: bool, log: Log) -> Record | None:
    cells.unread = {name: without_inner_apostrophes(cell) for name, cell in cells.unread.items()}
    cells.unread.pop("bibkg_checksum", None)
    record = Record(format="bibkg-csv", key=cells.text("bibkg_iri") or "")
    venue = works.begin(cells, record, _KINDS, log)
    record.authors, record.authors_incomplete = _people(cells, "authors")
    venue.editors, record.translators = _people(cells, "editors")[0], _people(cells, "translators")[0]
    venue.series, record.edition, record.place = cells.line("series"), cells.line("edition"), cells.line("place")
    record.accessions = works.terms(cells, "other_identifiers")
    record.retracted = cells.truth("retracted", cells.text("retracted")) or None
    if arxiv := cells.line("arxiv"):
        links.identify(record, "arxiv", arxiv, log)
    # A record has one database, so a list of several is reported as left out.
    if ";" not in cells.unread.get("sources", ""):
        record.source = cells.line("sources")
    return works.finish(record, venue, log)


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
