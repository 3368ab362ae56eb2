"""Which of an address's candidates it means."""

from collections.abc import Callable

from kg.match.organizations import clues
from kg.match.organizations.candidates import Candidate, is_in_name_of_unit

LEAST_CHANCE = 0.7
EVEN_CHANCE = 0.5
_ALONE_AT_HOME = clues.WHOLE_PART | clues.SAME_COUNTRY
_OUTDONE = clues.BEATEN | clues.IN_LONGER_NAME | clues.IN_NAME_WITH_PLACE | clues.SCHOOL_OF_ANOTHER
_MISWORDED = clues.WORD_MISSING | clues.WORD_TOO_MANY | clues.NAMES_A_UNIT
_DOUBTS = _OUTDONE | _MISWORDED | clues.INEXACT | clues.IS_A_PLACE | clues.WITH_PLACE


def chosen(found: list[Candidate], chance: Callable[[int], float] = clues.chance) -> list[Candidate]:
    """The likely ones, of which no two share a word."""
    likely = [each for each in found if chance(each.clues) >= LEAST_CHANCE or _is_beyond_doubt(each.clues)]
    likely = likely or [each for each in found if _is_better_than_minting(each, chance(each.clues))]
    if len(likely) <= 1:
        return likely
    best: list[Candidate] = []
    # A campus comes before the university of several campuses that it is named after.
    for each in sorted(likely, key=lambda each: (not each.clues & clues.CAMPUS, -chance(each.clues), each.row)):
        if not any(_exclude_each_other(each, other) for other in best):
            best.append(each)
    return best


def _is_beyond_doubt(found: int) -> bool:
    """The labelled addresses often leave out a research council or an academy that stands beside a university.

    So the weights undervalue them. But a well-known name that stands by itself in its own country is no accident.
    Nor is a university's name with the town of one of its campuses.
    """
    if found & clues.CAMPUS:
        return bool(found & clues.WHOLE_PART) and not found & (clues.VAGUE | clues.IN_LONGER_NAME)
    is_well_known = found & clues.PROMINENT and not found & clues.NAMES_A_UNIVERSITY
    return bool(is_well_known) and found & _ALONE_AT_HOME == _ALONE_AT_HOME and not found & _DOUBTS


def _is_better_than_minting(candidate: Candidate, chance: float) -> bool:
    """Where nothing is likely, the other choice is a new node for a name that the registry has in that country."""
    found = candidate.clues
    if not found & clues.SAME_COUNTRY or found & (_OUTDONE | _MISWORDED):
        return False
    if not found & clues.WHOLE_PART:
        # A company adds its trade to its name: "Seagate Technology", "Microsoft Research".
        opens_the_part = not candidate.wording.start and found & clues.BEFORE_COMMON_WORD
        return bool(found & clues.COMPANY and found & clues.HAS_ITEM and opens_the_part and not found & clues.ACRONYM)
    # Large companies and universities have sites in other towns, which the weights hold against them.
    is_large = (found & clues.COMPANY and found & clues.BEFORE_LEGAL_FORM) or (
        found & clues.NAMES_A_UNIVERSITY and found & clues.PROMINENT
    )
    if is_large and not found & clues.HAS_NAMESAKE:
        return True
    return chance >= EVEN_CHANCE and not (found & clues.VAGUE and found & clues.VAGUE_AND_ELSEWHERE)


def _exclude_each_other(one: Candidate, other: Candidate) -> bool:
    if one.row == other.row:
        return True
    share_words = one.wording.bits & other.wording.bits
    return bool(share_words) and not (is_in_name_of_unit(one, other) or is_in_name_of_unit(other, one))
