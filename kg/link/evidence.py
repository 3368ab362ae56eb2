"""The rows in which linking keeps its reasons."""

from enum import StrEnum, auto

from msgspec import Struct


class Pair(Struct):
    """Two records, by id."""

    one: str
    other: str
    score: int
    evidence: str


class Sort(StrEnum):
    """Why two records are linked."""

    IDENTIFIER = auto()  # the evidence, which `one` is the first to have
    ALIKE = auto()
    UNSURE = auto()
    VERSIONS = auto()
    SAME = auto()  # by the decision whose number is the score; the evidence is the step within it
    DIFFERENT = auto()  # likewise
    MEMBER = auto()  # of the cluster that `one` names; the evidence is the identifiers that it may not have
    ABBREVIATION = auto()  # two journals; the evidence is the cluster whose records give them


class Link(Struct):
    sort: Sort
    one: str
    other: str
    score: int
    evidence: str


class MentionPair(Struct):
    place: int
    position: int
    other_place: int
    other_position: int
    score: int
    evidence: str


class Dispute(Struct):
    """A field on which two records of one work disagree."""

    winner: str
    loser: str
    field: str
    kept: str
    lost: str
