"""The user's decisions as linking applies them, once the records that they name have been found."""

from enum import StrEnum, auto
from typing import Generic, TypeVar

from msgspec import Struct

BY_DECISION = "your decision"
KEPT_APART = "another decision keeps these apart"  # why a verdict `same` is not applied

Thing = TypeVar("Thing")


class Verdict(StrEnum):
    SAME = auto()
    DIFFERENT = auto()
    NOT = auto()  # The mention is not that person, whatever its identifiers say, or the work is not about that concept.
    OMIT = auto()  # The record or keyword is left out.
    SET = auto()  # A field has this value, or none.
    REPLACE = auto()  # A line of a VOSviewer thesaurus, which does not say what kind of thing its labels name


class SpelledKind(StrEnum):
    """The kinds of thing that have no records of their own, and are known by how the input spells them."""

    ORGANIZATION = auto()
    VENUE = auto()
    CITED = auto()
    KEYWORD = auto()

    @property
    def noun(self) -> str:
        return {"organization": "organisation", "cited": "cited work"}.get(self, self)


class WorkCorrection(Struct):
    number: int  # of the decision
    verdict: Verdict
    pairs: list[tuple[str, str]]  # record ids


class NamedWork(Struct):
    record_ids: list[str]
    iri: str  # or whatever else the user has named it by


class Author(Struct, frozen=True):
    """One author, editor or translator of an input record."""

    record_id: str
    position: int  # in Record.contributors(), from 0
    name_key: str


class WholePerson(Struct, frozen=True):
    """A person who is named by an IRI, or else by a label of a thesaurus."""

    iri: str = ""
    earlier: tuple[Author, ...] = ()  # the mentions that stood behind that IRI in an earlier build
    name_keys: tuple[str, ...] = ()  # those that the label may stand for


class PersonCorrection(Struct):
    number: int  # of the decision
    verdict: Verdict
    one: Author | WholePerson
    other: Author | WholePerson | None  # `NOT` may do without
    person: str = ""  # the ORCID or OpenAlex IRI that `NOT` names in place of `other`


class ThingName(Struct):
    """One side of a decision on things that are known by their spellings."""

    kind: SpelledKind
    text: str  # as the user wrote it, which may be one of the thing's spellings
    identifiers: list[str]  # the IRIs and the typed identifiers, such as "issn:0031-9007", that the text may be
    earlier_spellings: list[str]  # those that stood behind such an IRI in an earlier build
    mended_spellings: list[str] = []  # what the records that had those have in their place now
    is_label: bool = False  # It is from a thesaurus, and so spelled as VOSviewer does.


class SpellingCorrection(Struct):
    number: int  # of the decision
    verdict: Verdict
    one: ThingName
    other: ThingName


class Setting(Struct, Generic[Thing]):
    """A value that the user gives to a field of a thing. An empty one removes the field."""

    number: int  # of the decision
    place: str  # its file and line
    thing: Thing
    field: str
    value: str


class DeniedConcept(Struct):
    number: int  # of the decision
    place: str  # its file and line
    work: NamedWork | None  # none for the whole collection
    name: str  # the concept's IRI, or its label in lower case


class Corrections(Struct):
    omitted: set[str] = set()  # record ids
    works: list[WorkCorrection] = []
    people: list[PersonCorrection] = []
    spellings: list[SpellingCorrection] = []
    work_settings: list[Setting[NamedWork]] = []
    person_settings: list[Setting[Author | WholePerson]] = []
    thing_settings: list[Setting[ThingName]] = []
    concepts: list[DeniedConcept] = []
    readings: dict[int, list[int]] = {}  # the decisions that a line of a thesaurus may mean, by its number
    implied: int = 0  # how many decisions only follow from the user's
    # Linking adds to this.
    unused: dict[int, str] = {}  # why a decision could not be applied, by its number

    def implied_number(self) -> int:
        """For a decision that only follows from one of the user's. It is negative, and is never reported."""
        self.implied += 1
        return -self.implied

    def reasons(self) -> dict[int, str]:
        """Why each of the user's own decisions was not applied."""
        unread = [number for number, readings in self.readings.items() if all(map(self.unused.get, readings))]
        own = {number: reason for number, reason in self.unused.items() if number >= 0}
        reason = "its labels name no keyword, and no pair of organisations, venues, cited works or people"
        return own | dict.fromkeys(unread, reason)
