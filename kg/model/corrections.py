"""The user's decisions as linking applies them, once the records that they name have been found."""

from msgspec import Struct

BY_DECISION = "your decision"


class WorkCorrection(Struct):
    number: int  # of the decision
    is_same: bool
    pairs: list[tuple[str, str]]  # record ids


class Author(Struct, frozen=True):
    """One author, editor or translator of an input record."""

    record_id: str
    position: int  # in Record.contributors(), from 0
    name_key: str


class PersonCorrection(Struct):
    number: int  # of the decision
    is_same: bool
    one: Author
    other: Author


class Corrections(Struct):
    works: list[WorkCorrection] = []
    people: list[PersonCorrection] = []
    unused: dict[int, str] = {}  # why a decision could not be applied, by its number
