"""The rows in which linking keeps its reasons."""

from msgspec import Struct


class Pair(Struct):
    """Two records, by id."""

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
