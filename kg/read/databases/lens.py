"""Lens's CSV of scholarly works."""

import re

from kg.model.problems import Log
from kg.model.records import Kind, Record
from kg.read.fields.kinds import CROSSREF_KINDS
from kg.read.readers.table import TableReader
from kg.read.standards import table as works
from kg.read.syntax.tables.cells import Cells

READER = TableReader(__name__)

_KINDS = {name.replace("-", " "): kind for name, kind in CROSSREF_KINDS.items()} | {
    "conference proceedings": Kind.PROCEEDINGS,
    "conference proceedings article": Kind.CONFERENCE_PAPER,
    "editorial": Kind.EDITORIAL,
    "letter": Kind.LETTER,
    "news": Kind.ARTICLE,
    "preprint": Kind.PREPRINT,
    "review": Kind.REVIEW,
}
_NO_GIVEN_NAME = re.compile(r"(?:^|(?<=; ))null (?=\S)")
_LENS_ID = re.compile(r"(?:\d{3}-){4}\d\d[\dX]")


def convert(cells: Cells, full: bool, log: Log) -> Record | None:
    record = Record(format="lens-csv", source="Lens")
    venue = works.begin(cells, record, _KINDS, log)
    record.key = cells.line("lens_id")
    record.accessions = _accessions(record.key)
    record.citations = _accessions(cells.listed("references"))
    record.mag = mag if (mag := works.label(cells, "microsoft_academic_id")).isdecimal() else ""
    if "authors" in cells.unread:
        cells.unread["authors"] = _NO_GIVEN_NAME.sub("", cells.unread["authors"])
    record.authors, record.authors_incomplete = works.people(cells, "authors")
    record.index_keywords = works.terms(cells, "mesh_terms", "fields_of_study")
    record.open_access = cells.truth("is_open_access", cells.text("is_open_access"))
    if (colour := cells.term("open_access_colour")) in ("gold", "green", "hybrid", "bronze"):
        record.oa_status = colour
    return works.finish(record, venue, log)


def _accessions(text: str) -> tuple[str, ...]:
    return tuple(f"lens:{number}" for number in _LENS_ID.findall(text))
