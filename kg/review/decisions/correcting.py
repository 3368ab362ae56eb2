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
from kg.review.sheets.editing import NOTE, edit_rows
from kg.review.sheets.row_faults import fault_of, fault_of_kinds
from kg.review.sheets.sheet_rows import SheetRow
from kg.values.text import clean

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
    rows = checked_rows(graph, verdict, words, run, index_for)
    return Corrected(file, edit_rows(file, rows).written[0].line, rows[0][NOTE])


def checked_rows(graph: Path, verdict: str, words: Sequence[str], run: Engine, index_for: IndexFor) -> list[SheetRow]:
    """The rows that say what these words of `kg correct` mean."""
    usages = {each.value: usage for each, usage in USAGES.items()}
    if verdict not in usages:
        raise InputError(f"the verdict {quoted(verdict)} must be one of {', '.join(usages)}")
    if len(words) != len(usages[verdict].split()):
        raise InputError(
            f"{verdict} takes {usages[verdict]}" + '. An empty value, "", removes a field' * (verdict == "set")
        )
    maker = RowMaker(StoredEvidence(graph), run, index_for)
    all_cells, note = maker.rows(Verdict(verdict), list(map(clean, words)))
    rows = [SheetRow.of(("verdict", *cells, NOTE), (verdict, *cells.values(), note)) for cells in all_cells]
    if fault := fault_of(rows[0]) or fault_of_kinds(rows[0]):
        raise InputError(fault)
    return rows
