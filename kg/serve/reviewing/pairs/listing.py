"""All pairs of one build in the order of review, and the verdicts that it was given."""

from collections import Counter
from pathlib import Path

from kg.model.corrections import Verdict
from kg.review.sheets.close_calls import MAX_CLOSE_CALLS
from kg.review.sheets.decisions_file import read_sheet
from kg.review.sheets.sheet_rows import SIDES, SheetRow
from kg.serve.reviewing.built import Built
from kg.serve.reviewing.pairs.close_calls import ListedRows
from kg.serve.reviewing.pairs.doubtful_merges import doubtful_merges
from kg.serve.reviewing.pairs.facts import Facts
from kg.write.files import real_path
from kg.write.side_files import CANDIDATES, beside


class Listing:
    def __init__(self, built: Built, corrections: Path) -> None:
        self.built = built
        sheet = beside(built.graph.path, CANDIDATES)
        rows = read_sheet(sheet).rows
        decided = [row for row in rows if row["verdict"] and row["verdict"].lower() != Verdict.REPLACE]
        calls = [row for row in rows if row["evidence"] and not row["verdict"]]

        def is_a_copy(row: SheetRow) -> bool:
            return real_path(sheet.parent / row["copied_from"]) == real_path(corrections)

        # A build copies the corrections that it is given into the candidates file.
        self.built_corrections = [row for row in decided if is_a_copy(row)]
        self.other_verdicts = [row for row in decided if not is_a_copy(row)]

        close_calls, merges = ListedRows(built, calls).close_calls(calls), doubtful_merges(built)
        self.kinds = {pair.kind for pair in merges + close_calls}
        self.cut_kinds = {kind for kind, n in Counter(row.listed_kind for row in calls).items() if n >= MAX_CLOSE_CALLS}
        # Of pairs that move equally much, merges come first, since a false one is worse than a missed one.
        ordered = sorted(merges + close_calls, key=lambda pair: -pair.moved)
        self.pairs = {pair.id: pair for pair in ordered}
        self._things = {pair.row.subject: pair.things for pair in ordered}
        self.facts = Facts(built, ordered)

    def things_of(self, rows: list[SheetRow]) -> dict[SheetRow, frozenset[str]]:
        """The IRIs of the things that each row of corrections is about."""
        if unknown := [row for row in rows if row.subject not in self._things]:
            listed = ListedRows(self.built, unknown)
            for row in unknown:
                self._things[row.subject] = frozenset(listed.thing(row, side) for side in SIDES) - {""}
        return {row: self._things[row.subject] for row in rows}
