"""Which of an address's candidates it means.

The fitted weights say how likely it is that a labeller lists a candidate. That is less than the address means in two
ways, each of which has a rule here. Labellers often leave out a research council that stands beside a university. And
they have no choice of minting a node, which is worse than taking a fairly likely entry of the registry.
"""

from collections.abc import Callable

from kg.match.organizations import clues
from kg.match.organizations.candidates import Candidate, is_in_name_of_unit

_SURE_CHANCE = 0.9
_HIGH_CHANCE = 0.8
_GOOD_CHANCE = 0.7
EVEN_CHANCE = 0.5
SLIGHT_CHANCE = 0.25
_OUTDONE = clues.BEATEN | clues.IN_LONGER_NAME | clues.IN_NAME_WITH_PLACE | clues.SCHOOL_OF_ANOTHER
_MISWORDED = clues.WORD_MISSING | clues.WORD_TOO_MANY | clues.NAMES_A_UNIT
_DOUBTS = _OUTDONE | _MISWORDED | clues.INEXACT | clues.IS_A_PLACE | clues.WITH_PLACE
_DOUBTS_AT_HOME = _DOUBTS & ~clues.RESPELLED | clues.ACRONYM
_SCHOOL_OF_A_TOWN = clues.ITS_SCHOOL | clues.IS_A_PLACE | clues.UNIVERSITY_NAMED
_RUN_IN = clues.ONE_WORD | clues.VAGUE | clues.AFTER_COMMON_WORD | clues.BEFORE_COMMON_WORD
_MAY_BE_ANOTHER = clues.IN_A_STREET | clues.MAYBE_ANOTHER_UNIVERSITY | clues.BEFORE_SMALL_WORD | clues.NOT_IN_CAPITALS

Chance = Callable[[int], float]


def chosen(found: list[Candidate], chance: Chance = clues.chance) -> list[Candidate]:
    """The likely ones, of which no two share a word."""
    found = [each for each in found if not _is_ruled_out(each.clues)]
    likely = [each for each in found if chance(each.clues) >= _least_chance(each.clues) or _is_beyond_doubt(each.clues)]
    return _apart(likely, chance) if likely else better_than_minting(found, [], chance)


def better_than_minting(found: list[Candidate], taken: list[Candidate], chance: Chance) -> list[Candidate]:
    """Those to take where the other choice is a new node for a name that the registry has in that country."""
    fitting = [each for each in found if _is_better_than_minting(each, chance(each.clues)) and _is_free(each, taken)]
    return _apart(fitting, chance)


def plausible(found: list[Candidate], taken: list[Candidate]) -> list[Candidate]:
    """Those that are not taken, but will be if the input surely names them elsewhere."""
    return _apart([each for each in found if _is_plausible(each.clues) and _is_free(each, taken)], clues.chance)


def is_a_guess(found: int) -> bool:
    """Whether a candidate that was taken with these clues is worth a review."""
    return clues.chance(found) < _SURE_CHANCE and not _is_beyond_doubt(found)


def _apart(likely: list[Candidate], chance: Chance) -> list[Candidate]:
    if len(likely) <= 1:
        return likely
    best: list[Candidate] = []
    # A campus comes before the university of several campuses that it is named after.
    for each in sorted(likely, key=lambda each: (not each.clues & clues.CAMPUS, -chance(each.clues), each.row)):
        if _is_free(each, best):
            best.append(each)
    return best


def _least_chance(found: int) -> float:
    """A known university under its own name is seldom a wrong match. Acronyms, units and reworded names often are."""
    is_loose = found & (clues.ACRONYM | clues.INEXACT | clues.OTHER_REGION | _MAY_BE_ANOTHER)
    return _GOOD_CHANCE if found & clues.EDUCATION and found & clues.KNOWN and not is_loose else _HIGH_CHANCE


def _is_ruled_out(found: int) -> bool:
    """A university's school is counted as the university, and little-known letters need something to check them by."""
    is_unchecked = found & clues.ACRONYM_WITHOUT_COUNTRY and not found & (
        clues.NAMED_TWICE | clues.ACRONYM_BESIDE_RELATIVE
    )
    # The Sheffield Business School is named for its town, and may belong to any university there.
    is_anothers = found & _SCHOOL_OF_A_TOWN == _SCHOOL_OF_A_TOWN
    return bool(is_unchecked or is_anothers or found & clues.SCHOOL_OF_ANOTHER)


def _is_beyond_doubt(found: int) -> bool:
    """True for a well-known body by itself in its own country, and for a university with the town of its campus."""
    if found & clues.CAMPUS:
        return bool(found & clues.WHOLE_PART) and not found & (clues.VAGUE | clues.IN_LONGER_NAME)
    if found & clues.NAMES_A_UNIVERSITY:
        # Elsewhere its name may be that of a system of campuses. Here it stands with its own hospital or institute.
        is_well_known = bool(found & clues.IN_NAME_OF_A_UNIT and found & clues.PLAIN_UNIVERSITY)
        is_well_known &= not found & clues.OTHER_TOWN
    else:
        is_well_known = bool(found & clues.PROMINENT)
    is_set_apart = found & clues.WHOLE_PART or (found & clues.IN_NAME_OF_A_UNIT and not found & clues.ACRONYM)
    return is_well_known and bool(is_set_apart and found & clues.SAME_COUNTRY) and not found & _DOUBTS


def _is_better_than_minting(candidate: Candidate, chance: float) -> bool:
    found = candidate.clues
    if chance >= _GOOD_CHANCE and not found & clues.OTHER_REGION:
        return not _is_ruled_out(found)
    if not found & clues.SAME_COUNTRY or found & (_OUTDONE | _MISWORDED):
        return False
    if found & clues.COMPANY and not found & (clues.WHOLE_PART | clues.ACRONYM):
        # A company adds its trade or its branch to its name: "Seagate Technology", "Microsoft Research".
        has_trade = found & clues.BEFORE_COMMON_WORD or (found & clues.KNOWN and chance >= EVEN_CHANCE)
        return bool(found & clues.HAS_ITEM and has_trade) and not candidate.wording.start
    # "University of Colorado, Aurora" is no short name of the one in Colorado Springs.
    if not found & clues.WHOLE_PART or (found & clues.SHORTENED and found & clues.OTHER_TOWN):
        return False
    # Large companies and universities have sites in other towns, which the weights hold against them.
    is_large = (found & clues.COMPANY and found & clues.BEFORE_LEGAL_FORM) or (
        found & clues.NAMES_A_UNIVERSITY and found & clues.PROMINENT
    )
    is_at_home = found & (clues.SAME_TOWN | clues.SAME_REGION) and not found & _DOUBTS_AT_HOME
    if (is_large or (is_at_home and chance >= SLIGHT_CHANCE)) and not found & clues.HAS_NAMESAKE:
        return True
    return chance >= EVEN_CHANCE and not (found & clues.VAGUE and found & clues.VAGUE_AND_ELSEWHERE)


def _is_plausible(found: int) -> bool:
    if not found & clues.SAME_COUNTRY or found & (_DOUBTS | _MAY_BE_ANOTHER):
        return False
    if found & clues.ACRONYM:
        # Small bodies, and universities in other towns, share their letters with much that the registry lacks.
        is_well_known = found & clues.PROMINENT and not (found & clues.EDUCATION and found & clues.OTHER_TOWN)
        return bool(is_well_known or found & (clues.SAME_TOWN | clues.ACRONYM_BESIDE_RELATIVE))
    is_set_apart = found & clues.WHOLE_PART or not found & _RUN_IN
    return bool(is_set_apart) and not found & clues.VAGUE_AND_ELSEWHERE and clues.chance(found) >= SLIGHT_CHANCE


def _is_free(one: Candidate, taken: list[Candidate]) -> bool:
    return not any(_exclude_each_other(one, other) for other in taken)


def _exclude_each_other(one: Candidate, other: Candidate) -> bool:
    if one.row == other.row:
        return True
    share_words = one.wording.bits & other.wording.bits
    return bool(share_words) and not (is_in_name_of_unit(one, other) or is_in_name_of_unit(other, one))
