"""What the user has decided so far. It is read from the files, so it outlasts a restart and follows their edits."""

from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

from kg.model.corrections import Verdict
from kg.model.iris import digest
from kg.review.sheets.decisions_file import Sheet, parse_sheet
from kg.review.sheets.editing import note_column
from kg.review.sheets.sheet_rows import SIDES, SheetRow
from kg.serve.reviewing.pairs.listing import Listing
from kg.serve.reviewing.pairs.pair import Pair
from kg.values.spreadsheets import original_text


class Decision(NamedTuple):
    """One row of the file of corrections, or those that together take an author from a person."""

    rows: list[SheetRow]
    note: str
    things: frozenset[str]
    is_built: bool  # The last build was given it.

    @property
    def id(self) -> str:
        return digest(repr(sorted(map(repr, self.rows[0].filled_cells()))).encode())


class Verdicts:
    def __init__(self, content: bytes, file: Path, listing: Listing) -> None:
        self.content, self.listing = content, listing
        sheet = parse_sheet(content, file) if content else Sheet()
        rows = [row for row in sheet.rows if row["verdict"]]
        # While the file is missing, the rows that it last had still hold.
        others = listing.other_verdicts + ([] if content else listing.built_corrections)
        wanted, built = _answers(others + rows), _answers(listing.other_verdicts + listing.built_corrections)
        self.unbuilt = sum(wanted.get(key) != built.get(key) for key in wanted | built)  # in rows
        things_of = listing.things_of(others + rows)
        self.decisions = []
        for _, group in groupby(rows, lambda row: (row["left"], row["left_name"]) if _is_a_denial(row) else row):
            together = list(group)
            things = frozenset(chain(*(things_of[row] for row in together)))
            is_built = all(built.get(_key(row)) == row.answer for row in together)
            self.decisions.append(Decision(together, _note(together[0], sheet), things, is_built))
        on_pairs = [row for row in others + rows if row["verdict"].lower() in (Verdict.SAME, Verdict.DIFFERENT)]
        self._by_subject = {row.subject: row["verdict"].lower() for row in on_pairs}
        self._by_things = {things_of[row]: row["verdict"].lower() for row in on_pairs}

    def on_pair(self, pair: Pair) -> str:
        """A close call is settled by any row on its two things, however that names them."""
        return self._by_subject.get(pair.row.subject) or ("" if pair.is_merged else self.on_things(pair.things))

    def on_things(self, things: frozenset[str]) -> str:
        return self._by_things.get(things, "")


def _is_a_denial(row: SheetRow) -> bool:
    return row["verdict"].lower() == Verdict.NOT and bool(row["left_name"])


def _key(row: SheetRow) -> object:
    """Unlike a row's subject, it leaves out the names of authors, which a build respells in its copy."""
    return frozenset((row[side], row.position(side)) for side in SIDES), row.field


def _answers(rows: list[SheetRow]) -> dict[object, tuple[str, str]]:
    return {_key(row): row.answer for row in rows}


def _note(row: SheetRow, sheet: Sheet) -> str:
    cells = (row[column] for column in ("verdict", "left", "left_name", "right", "right_name", "field", "value"))
    return original_text(row.cells.get(note_column(sheet), "")) or " ".join(filter(None, cells))
