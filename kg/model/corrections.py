"""The user's decisions as linking applies them, once the records that they name have been found."""

from enum import StrEnum, auto

from msgspec import Struct

BY_DECISION = "your decision"


class Verdict(StrEnum):
    SAME = auto()
    DIFFERENT = auto()
    NOT = auto()  # The mention is not that person, whatever its identifiers say.
    OMIT = auto()  # The record is left out.


class SpelledKind(StrEnum):
    """The kinds of thing that have no records of their own, and are known by how the input spells them."""

    ORGANIZATION = auto()
    VENUE = auto()
    CITED = auto()

    @property
    def noun(self) -> str:
        return {"organization": "organisation", "cited": "cited work"}.get(self, self)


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


class ThingName(Struct):
    """One side of a decision on organisations, venues or cited works."""

    text: str  # as the user wrote it, which may be one of the thing's spellings
    identifiers: list[str]  # the IRIs and the typed identifiers, such as "issn:0031-9007", that the text may be
    earlier_spellings: list[str]  # those that stood behind such an IRI in an earlier build


class SpellingCorrection(Struct):
    number: int  # of the decision
    verdict: Verdict
    kind: SpelledKind
    one: ThingName
    other: ThingName


class Corrections(Struct):
    omitted: set[str] = set()  # record ids
    works: list[WorkCorrection] = []
    people: list[PersonCorrection] = []
    spellings: list[SpellingCorrection] = []
    # Linking adds to this.
    unused: dict[int, str] = {}  # why a decision could not be applied, by its number
