"""The state of a review: the pairs that are left, those that were skipped, and the steps that can be undone."""

import os
from collections import deque
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from kg.errors import InputError, KgError
from kg.model.corrections import Verdict
from kg.query.cache import fingerprint
from kg.query.graph import LocalGraph
from kg.review.sheets import editing
from kg.review.sheets.editing import NOTE, Edit
from kg.review.sheets.sheet_rows import SheetRow
from kg.serve.reviewing.built import Built
from kg.serve.reviewing.pairs.listing import Listing
from kg.serve.reviewing.pairs.pair import Pair
from kg.serve.reviewing.verdicts import Verdicts
from kg.write.side_files import CANDIDATES, beside

_STEPS_KEPT = 200  # Each holds the file as it was.


class OutdatedError(KgError):
    """The page that asked was showing something that has changed since."""


@dataclass(frozen=True)
class Step:
    number: int
    words: str
    edit: Edit | None  # A skip has none.
    pair_id: str = ""


class Desk:
    """All tabs share it. It is used by one thread only, so two of them never write at once."""

    def __init__(self, graph: LocalGraph, corrections: Path) -> None:
        self.graph, self.corrections = graph, corrections
        self.steps: deque[Step] = deque(maxlen=_STEPS_KEPT)
        self._numbers = count(1)
        self._skipped: dict[str, int] = {}  # the number of the step, by the pair's id
        self._reopened = ""  # the id of the pair that was last undone
        self._listed: tuple[object, Listing] | None = None
        self._verdicts: Verdicts | None = None

    def listing(self) -> Listing:
        if not (sheet := beside(self.graph.path, CANDIDATES)).is_file():
            raise InputError(f"There is no {sheet.name} beside {self.graph.path}. `kg build` writes it.")
        stamp = fingerprint(self.graph.path), os.stat(sheet).st_mtime_ns
        if not self._listed or self._listed[0] != stamp:
            self._listed = stamp, Listing(Built(self.graph), self.corrections)
        return self._listed[1]

    def verdicts(self) -> Verdicts:
        content, listing = editing.content_of(self.corrections), self.listing()
        if not self._verdicts or (self._verdicts.content, self._verdicts.listing) != (content, listing):
            self._verdicts = Verdicts(content, self.corrections, listing)
        return self._verdicts

    def open_pairs(self) -> list[Pair]:
        """The pair that was undone comes first, and those that were skipped come last."""
        verdicts = self.verdicts()
        pairs = (pair for pair in verdicts.listing.pairs.values() if not verdicts.on_pair(pair))
        return sorted(pairs, key=lambda pair: -1 if pair.id == self._reopened else self._skipped.get(pair.id, 0))

    def is_skipped(self, pair: Pair) -> bool:
        return pair.id in self._skipped

    def decide(self, pair_id: str, verdict: Verdict) -> str:
        pair = self._open_pair(pair_id)
        return self.write([pair.decided(verdict)], pair.id)

    def skip(self, pair_id: str) -> str:
        step = Step(next(self._numbers), f"skipped {self._open_pair(pair_id).words}", None, pair_id)
        self.steps.append(step)
        self._skipped[pair_id], self._reopened = step.number, ""
        return "Skipped. It comes back after the others."

    def write(self, rows: list[SheetRow], pair_id: str = "") -> str:
        edit = editing.edit_rows(self.corrections, rows)
        self.steps.append(Step(next(self._numbers), rows[0][NOTE], edit, pair_id))
        return f"Saved as {self.corrections.name}:{edit.written[0].line}: {rows[0][NOTE]}"

    def take_back(self, decision_id: str) -> str:
        """Removes any row of the file, also one from an earlier day."""
        decision = next((each for each in self.verdicts().decisions if each.id == decision_id), None)
        if not decision:
            raise OutdatedError(f"That row of {self.corrections.name} has been changed or removed already.")
        edit = editing.edit_rows(self.corrections, removed=decision.rows)
        self.steps.append(Step(next(self._numbers), f"took back that {decision.note}", edit))
        return f"Taken back: {decision.note}"

    def undo(self, number: str) -> str:
        """Undoes the step that the page was showing as the last one, whatever another tab has done since."""
        if not (step := next((each for each in self.steps if str(each.number) == number), None)):
            raise OutdatedError("That step has been undone already.")
        if not step.edit:
            self._skipped.pop(step.pair_id, None)
        elif not editing.undo(step.edit):
            self.steps.remove(step)
            raise OutdatedError(f"That row of {self.corrections.name} has been changed since, so it is left as it is.")
        self.steps.remove(step)
        self._reopened = step.pair_id
        return f"Undone: {step.words}"

    def _open_pair(self, pair_id: str) -> Pair:
        verdicts = self.verdicts()
        if not (pair := verdicts.listing.pairs.get(pair_id)):
            raise OutdatedError("Nothing was saved: the graph has been built again, and no longer has that pair.")
        if verdict := verdicts.on_pair(pair):
            raise OutdatedError(f"Nothing was saved: that pair has been given the verdict {verdict} elsewhere.")
        return pair
