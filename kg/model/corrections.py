"""The user's decisions as linking applies them, once the records that they name have been found."""

from enum import StrEnum, auto

from msgspec import Struct

BY_DECISION = "your decision"


class Verdict(StrEnum):
    SAME = auto()
    DIFFERENT = auto()
    NOT = auto()  # The mention is not that person, whatever its identifiers say.
    OMIT = auto()  # The record is left out.


class WorkCorrection(Struct):
    number: int  # of the decision
    verdict: Verdict
    pairs: list[tuple[str, str]]  # record ids


class Author(Struct, frozen=True):
    """One author, editor or translator of an input record."""

    record_id: str
    position: int  # in Record.contributors(), from 0
    name_key: str


class PersonCorrection(Struct):
    number: int  # of the decision
    verdict: Verdict
    one: Author
    other: Author | None  # `NOT` may do without
    person: str = ""  # the ORCID or OpenAlex IRI that `NOT` names in place of `other`


class Corrections(Struct):
    omitted: set[str] = set()  # record ids
    works: list[WorkCorrection] = []
    people: list[PersonCorrection] = []
    # Linking adds to this.
    unused: dict[int, str] = {}  # why a decision could not be applied, by its number
