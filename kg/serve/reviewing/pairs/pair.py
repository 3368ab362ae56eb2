"""Two things that may be one, and the row of corrections that a verdict on them becomes."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from kg.model.corrections import Verdict
from kg.model.iris import digest
from kg.model.problems import quoted
from kg.review.sheets.editing import NOTE
from kg.review.sheets.sheet_rows import SIDES, SheetRow


class Side(NamedTuple):
    cell: str  # how a row names it: a record, a spelling or an IRI
    label: str
    iri: str  # of the thing that it is a part of now
    work: str = ""  # in which a person is mentioned
    position: str = ""  # of that person among the record's authors
    authors: str = ""  # of a record, as it prints them


@dataclass(frozen=True)
class Pair:
    kind: str
    sides: tuple[Side, Side]
    evidence: str
    is_merged: bool  # A doubtful merge is, and a close call is not.
    moved: int  # how many works or mentions go elsewhere if the user overrules the build

    @cached_property
    def row(self) -> SheetRow:
        """As yet without a verdict."""
        cells = {}
        for name, side in zip(SIDES, self.sides, strict=True):
            cells[name] = side.cell
            if side.position:
                cells |= {f"{name}_author": side.position, f"{name}_name": side.label}
        return SheetRow.of(cells, cells.values())

    @cached_property
    def id(self) -> str:
        """It is the same in every build that lists the pair."""
        return digest(repr(sorted(map(repr, self.row.subject))).encode())

    @cached_property
    def things(self) -> frozenset[str]:
        return frozenset(side.iri for side in self.sides)

    @property
    def words(self) -> str:
        return " and ".join(quoted(side.label) for side in self.sides)

    def decided(self, verdict: Verdict) -> SheetRow:
        left, right = (quoted(side.label) for side in self.sides)
        row = SheetRow({"verdict": verdict, **self.row.cells})
        row[NOTE] = f"{left} is {'not ' * (verdict is Verdict.DIFFERENT)}{right}"
        return row
