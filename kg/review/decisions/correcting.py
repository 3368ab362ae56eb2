"""Checks one correction against a graph, and adds it to the user's file as a row."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kg.errors import InputError
from kg.model.corrections import Verdict
from kg.model.problems import quoted
from kg.query.results import Engine
from kg.query.search.entries import IndexFor
from kg.review.decisions.typed_rows import RowMaker
from kg.review.evidence.stored_evidence import StoredEvidence
from kg.review.sheets.decisions_file import Sheet, read_sheet
from kg.review.sheets.row_faults import fault_of, fault_of_kinds
from kg.review.sheets.sheet_rows import OWN_COLUMNS, SheetRow
from kg.values.text import clean
from kg.write.files import replacing

USAGES = {
    Verdict.SAME: "THING THING",
    Verdict.DIFFERENT: "THING THING",
    Verdict.SET: "THING FIELD VALUE",
    Verdict.NOT: "WORK|all CONCEPT|AUTHOR",
    Verdict.OMIT: "RECORD|WORK|KEYWORD",
}


class Corrected(NamedTuple):
    file: Path
    line: int
    note: str  # the correction in words, with the names of its things


def correct(graph: Path, verdict: str, words: Sequence[str], file: Path, run: Engine, index_for: IndexFor) -> Corrected:
    usages = {each.value: usage for each, usage in USAGES.items()}
    if verdict not in usages:
        raise InputError(f"the verdict {quoted(verdict)} must be one of {', '.join(usages)}")
    if len(words) != len(usages[verdict].split()):
        raise InputError(
            f"{verdict} takes {usages[verdict]}" + '. An empty value, "", removes a field' * (verdict == "set")
        )
    maker = RowMaker(StoredEvidence(graph), run, index_for)
    all_cells, note = maker.rows(Verdict(verdict), list(map(clean, words)))
    rows = [SheetRow.of(("verdict", *cells), (verdict, *cells.values())) for cells in all_cells]
    if fault := fault_of(rows[0]) or fault_of_kinds(rows[0]):
        raise InputError(fault)
    return Corrected(file, _add(rows, note, file), note)


def _add(rows: list[SheetRow], note: str, file: Path) -> int:
    """A row takes the place of one on the same subject, whose other cells stay. Returns the line of the first."""
    sheet = read_sheet(file) if file.is_file() and file.stat().st_size else Sheet()
    if any(each["verdict"] == Verdict.REPLACE for each in sheet.rows) and not sheet.headings:
        raise InputError(f"{file} is a thesaurus, which can hold no other correction")
    for column in (*OWN_COLUMNS, *rows[0].cells):
        sheet.headings.setdefault(column, str(column))
    notes = next((key for key, heading in sheet.headings.items() if heading.lower() == "note"), len(sheet.headings))
    sheet.headings.setdefault(notes, "note")
    for row in rows:
        row[notes] = note
        if earlier := next((each for each in reversed(sheet.rows) if each.subject == row.subject), None):
            earlier.cells |= row.cells
        else:
            sheet.rows.append(row)
    with replacing(file) as written:
        written.write(sheet.to_csv(()))
    return next(each.line for each in reversed(read_sheet(file).rows) if each.subject == rows[0].subject)
