"""One row of a spreadsheet of decisions, and what its cells mean."""

import re
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

from kg.model.corrections import Verdict
from kg.model.settable import SETTABLE
from kg.review.name_forms import KINDS, PERSON, WORK, as_iri, kind_of
from kg.values import identifiers
from kg.values.spreadsheets import original_text, spreadsheet_text
from kg.values.text import clean

SIDES = ("left", "right")
SHOWN_FACTS = ("title", "authors", "year", "venue")  # of each side of a close call, for the user to compare
COLUMNS = (
    "verdict",
    "left",
    "left_author",
    "right",
    "right_author",
    "evidence",
    "left_description",
    "right_description",
    "left_name",
    "right_name",
    "copied_from",
    "field",
    "value",
    "kind",
    *(f"{side}_{fact}" for fact in SHOWN_FACTS for side in SIDES),
)
OWN_COLUMNS = ("verdict", "left", "right", "field", "value")  # with which a file of corrections starts
EVERY_WORK = ("", "*", "all")  # what `not` has under `left` to take a concept from the whole collection
_POSITION = re.compile(r"([1-9]\d{0,5})(?:[.,]0*)?")


@dataclass(eq=False)
class SheetRow:
    """The cells are by column: those of `COLUMNS` by name, and the user's own by their number."""

    cells: dict[str | int, str]
    file: str = ""
    line: int = 0
    citation_keys: frozenset[str] = frozenset()  # those of its names that are a record's, whatever they look like

    @classmethod
    def of(cls, columns: Iterable[str], values: Iterable[object]) -> Self:
        row = cls({})
        for column, value in zip(columns, values, strict=True):
            row[column] = value
        return row

    def __getitem__(self, column: str) -> str:
        return _as_meant(cell) if (cell := self.cells.get(column)) else ""

    def __setitem__(self, column: str | int, value: object) -> None:
        self.cells[column] = spreadsheet_text(str(value))
        # A build fills in the name of an author, which may be a part of the subject.
        if column in ("left_name", "right_name"):
            vars(self).pop("subject", None)

    def take_as_keys(self, names: frozenset[str]) -> None:
        self.citation_keys = names
        vars(self).pop("kind", None)

    def without_own_columns(self) -> Self:
        """A copy that has only the cells of `COLUMNS`."""
        row = copy(self)
        row.cells = {column: value for column, value in self.cells.items() if isinstance(column, str)}
        return row

    @cached_property
    def verdict(self) -> Verdict:
        return Verdict(self["verdict"].lower())

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    @cached_property
    def sides_with_a_thing(self) -> tuple[str, ...]:
        """Those that name a thing of the row's kind."""
        if self.verdict in (Verdict.SAME, Verdict.DIFFERENT) or (
            self.verdict is Verdict.NOT and self.is_about_a_person()
        ):
            return tuple(side for side in SIDES if self[side])
        is_about_all = self.verdict is Verdict.NOT and self["left"].lower() in EVERY_WORK
        return ("left",) if self["left"] and not is_about_all else ()

    @cached_property
    def kind(self) -> str:
        """What the decision is about. One side is enough to tell, as a DOI may be a work's or a cited work's."""
        if any(map(self.is_about_a_person, SIDES)):
            return PERSON
        return next((kind for side in self.sides_with_a_thing if (kind := self.kind_on(side)) != WORK), WORK)

    @property
    def listed_kind(self) -> str:
        """What a close call is about. An earlier release listed only works and people, and did not say which."""
        return self["kind"] or (PERSON if self.is_about_a_person() else WORK)

    def kind_on(self, side: str) -> str:
        if self.is_about_a_person(side):
            return PERSON
        return WORK if self[side] in self.citation_keys else kind_of(self[side])

    @cached_property
    def field(self) -> str:
        return self["field"].lower().replace(" ", "_") if self["verdict"].lower() == Verdict.SET else ""

    @cached_property
    def value(self) -> str:
        """In its normal form. Empty if the field takes no such value."""
        return self["value"] and SETTABLE[self.field].normalize(self["value"])

    @property
    def concept(self) -> str:
        """The IRI of the concept that `not` names, or else its label in lower case."""
        name = self["right"].removeprefix("concept:")
        iri = identifiers.wikidata(name) or as_iri(name)
        return iri if "://" in iri else name.lower()

    @property
    def answer(self) -> tuple[str, str]:
        """Two rows with one subject agree if they have the same answer."""
        return self["verdict"].lower(), self.field and self["value"]

    def position(self, side: str) -> int | None:
        """The author's position on this side, from 0."""
        found = _POSITION.fullmatch(self[f"{side}_author"])
        return int(found[1]) - 1 if found else None

    def is_about_a_person(self, side: str = "left") -> bool:
        return bool(self[f"{side}_author"] or self[f"{side}_name"])

    @cached_property
    def subject(self) -> frozenset[tuple[str, object]]:
        """Rows about the same pair, or the same field of a thing, have the same subject."""
        pair = [(self[side], self.position(side) if self[f"{side}_author"] else self[f"{side}_name"]) for side in SIDES]
        return frozenset([*pair, ("field", self.field)] if self.field else pair)

    def filled_cells(self) -> frozenset[tuple[str | int, str]]:
        return frozenset((column, value) for column, value in self.cells.items() if value)

    @property
    def is_the_users(self) -> bool:
        """False for a close call or a merge that bibkg listed and that nobody has touched."""
        if self["verdict"]:
            return True
        has_own_cells = any(value.strip() for column, value in self.cells.items() if column not in COLUMNS)
        # An earlier release left a column of any of these names to the user.
        has_own_cells |= bool(self["field"] or self["value"]) or self["kind"] not in ("", *KINDS)
        is_generated = self["evidence"] and all(" |" in self[f"{side}_description"] for side in SIDES)
        return has_own_cells or (not is_generated and any(map(clean, self.cells.values())))


@lru_cache(1 << 16)
def _as_meant(cell: str) -> str:
    return clean(original_text(cell))
