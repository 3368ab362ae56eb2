"""The close calls of the candidates file, with the things that their sides are a part of."""

from collections.abc import Iterable
from itertools import chain

from kg.match.edits import follow_author
from kg.model.corrections import SpelledKind
from kg.query.keywords import find_keyword
from kg.query.lookup import NO_NODE
from kg.review.name_forms import PERSON, WORK, as_iri, minted_hash, without_kind
from kg.review.sheets.sheet_rows import SIDES, SheetRow
from kg.serve.reviewing.built import Built
from kg.serve.reviewing.pairs.pair import Pair, Side
from kg.values.names import name_key


class ListedRows:
    """Finds in one go what the rows of a sheet name."""

    def __init__(self, built: Built, rows: list[SheetRow]) -> None:
        self._built = built
        sides = [(row, side) for row in rows for side in SIDES]
        records = [row[side] for row, side in sides if row.is_about_a_person(side)]
        self._mentions = built.mentions(built.work_of.get(record, "") for record in records)
        names = [without_kind(row[side]) for row, side in sides]
        self._present = built.present_iris(as_iri(text) for _, text in names)
        self._spellings_of = built.spellings_like(text for kind, text in names if kind)
        self._spellings = {(each.kind, each.text): each for each in chain(*self._spellings_of.values())}

    def thing(self, row: SheetRow, side: str) -> str:
        """The IRI of the thing that this side of a row is, or is a part of."""
        work = self._built.work_of.get(row[side], "")
        if row.is_about_a_person(side):
            mentions = self._mentions[work]
            keys = [name_key(each.name) for each in mentions]
            at = follow_author(name_key(row[f"{side}_name"]), row.position(side) or 0, keys)
            return "" if at is None else mentions[at].person
        kind, text = without_kind(row[side])
        if kind is SpelledKind.KEYWORD:
            return "" if (keyword := find_keyword(text, self._built.graph.run)) == NO_NODE else keyword
        spelling = self._spellings.get((kind or "", text))
        return work or (spelling.thing if spelling else self._present.get(as_iri(text), as_iri(text)))

    def close_calls(self, rows: Iterable[SheetRow]) -> list[Pair]:
        sides = {row: (self._side(row, "left"), self._side(row, "right")) for row in rows if self._is_open(row)}
        sizes = self._built.numbers_of_works(side.iri for pair in sides.values() for side in pair if side.position)

        def moved(row: SheetRow) -> int:
            if row.listed_kind == WORK:
                return 1
            if row.listed_kind == PERSON:
                return min(sizes.get(side.iri, 1) for side in sides[row])
            return min(filter(None, map(self._movable_mentions, sides[row])), default=1)

        return [Pair(row.listed_kind, sides[row], row["evidence"], False, moved(row)) for row in sides]

    def _movable_mentions(self, side: Side) -> int:
        """A thing without an identifier moves whole. Of one that has an identifier, only a named spelling does."""
        text, spellings = without_kind(side.cell)[1], self._spellings_of[side.iri]
        return sum(each.mentions for each in spellings if minted_hash(side.iri) or each.text == text)

    def _is_open(self, row: SheetRow) -> bool:
        """A row with a note of the user's stays in the sheet, even when its records are gone or have been joined."""
        is_gone = row.listed_kind in (WORK, PERSON) and any(row[side] not in self._built.work_of for side in SIDES)
        return not is_gone and len({self.thing(row, side) for side in SIDES}) == len(SIDES)

    def _side(self, row: SheetRow, side: str) -> Side:
        cell, thing = row[side], self.thing(row, side)
        if row.is_about_a_person(side):
            return Side(cell, row[f"{side}_name"], thing, self._built.work_of.get(cell, ""), row[f"{side}_author"])
        label = row[f"{side}_title"] or self._built.names(WORK).get(thing) or cell
        return Side(cell, label, thing, authors=row[f"{side}_authors"])
