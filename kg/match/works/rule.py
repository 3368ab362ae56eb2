"""The shape of a rule for works."""

from collections.abc import Callable
from enum import Enum, Flag, auto
from typing import NamedTuple

from kg.match.works.comparison import Comparison


class Occasion(Flag):
    """Why two records are being compared. A rule names the occasions on which it is asked."""

    SHARED_ID = auto()  # They have an identifier in common, and join unless a rule keeps them apart.
    CANDIDATES = auto()  # They have none in common, but blocking paired them. They stay apart unless a rule joins them.
    # Two other records are about to join, which would put these two in one cluster. Any outcome but JOIN stops that.
    BYSTANDERS = auto()


class Outcome(Enum):
    JOIN = auto()
    JOIN_IF_ONE_VENUE = auto()  # They join if other works show that their venues' unlike names are one venue's.
    # They join if two catalogues have many works of their venue in common, and neither record found another partner.
    JOIN_IF_LEFT_OVER = auto()
    VERSIONS = auto()  # They are a preprint and its published form: two works, with a link between them.
    CLOSE_CALL = auto()  # They stay apart, and go into the candidates file.
    APART_OR_CLOSE = auto()  # They stay apart, and go into the candidates file if their titles and authors agree.
    APART = auto()


class Rule(NamedTuple):
    name: str  # `kg explain` and the candidates file show it
    occasions: Occasion
    outcome: Outcome
    reason: str
    applies: Callable[[Comparison, float], object]  # gets the pair, and the threshold below
    threshold: float = 0  # the number that the reason speaks of, if it has one
