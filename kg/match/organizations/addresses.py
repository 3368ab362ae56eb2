"""The organisations and countries in an address."""

from collections.abc import Callable

from msgspec import Struct

from kg.match.organizations import clues
from kg.match.organizations.candidates import Candidate, candidates, is_in_name_of_unit
from kg.match.organizations.parts import Part, read_part
from kg.match.organizations.places import whereabouts
from kg.match.organizations.unlisted import town_in, unlisted_name, unlisted_part
from kg.values.addresses import parts_of

LEAST_CHANCE = 0.7
EVEN_CHANCE = 0.5
_CLOSE_CALL = 0.25
_SHARED = clues.WHOLE_PART | clues.HAS_NAMESAKE | clues.SAME_COUNTRY
_PLAIN = clues.WHOLE_PART | clues.SAME_COUNTRY
_DOUBTS = clues.INEXACT | clues.BEATEN | clues.IS_A_PLACE | clues.NAMES_A_UNIT | clues.WITH_PLACE
_DOUBTS |= clues.IN_LONGER_NAME | clues.IN_NAME_WITH_PLACE | clues.SCHOOL_OF_ANOTHER | clues.VAGUE
_LONGEST_ADDRESS = 1000  # in letters. Anything longer is prose.


class Finding(Struct, frozen=True, array_like=True, gc=False):
    """An organisation as an address or a name spells it."""

    name: str  # with the town, where others have that name
    country: str
    row: int | None = None  # in the registry
    evidence: str = ""
    chance: float = 1.0
    close_call: "Finding | None" = None  # what it was nearly taken for


def find_in_address(text: str) -> tuple[list[Finding], list[str]]:
    """The organisations, and the codes of the countries."""
    findings, countries = [], []
    for parts in split_addresses(text):
        where = whereabouts(parts)
        possible = candidates(parts, where)
        best = chosen(possible)
        codes = where.country_codes([each.body.country for each in best if each.body.country])
        findings += [_listed(each, parts, possible) for each in best]
        taken = {number for each in possible if each.row in [one.row for one in best] for number in each.wording.parts}
        if (number := unlisted_part(parts, taken, bool(codes))) is not None:
            rivals = [each for each in possible if number in each.wording.parts]
            name = unlisted_name(parts, number, is_shared=any(each.clues & _SHARED == _SHARED for each in rivals))
            if name:
                findings.append(Finding(name, codes[0] if len(codes) == 1 else "", close_call=_close_call(rivals)))
        countries += codes
    return findings, sorted(set(countries))


def _listed(found: Candidate, parts: list[Part], possible: list[Candidate]) -> Finding:
    wording, close_call = found.wording, None
    name = parts[wording.parts[0]].written(wording.start, wording.end)
    if wording.rest:
        name = f"{name}, {wording.rest}"
    if found.clues & clues.HAS_NAMESAKE:
        close_call = _close_call(
            [each for each in possible if each.wording.bits == wording.bits and each.row != found.row]
        )
        if found.clues & clues.SAME_TOWN and not wording.rest and (town := town_in(parts[wording.parts[-1] + 1 :])):
            name = f"{name}, {town}"
    return Finding(
        name, found.body.country, found.row, clues.in_words(found.clues), clues.chance(found.clues), close_call
    )


def _close_call(rivals: list[Candidate]) -> Finding | None:
    best = max(rivals, key=lambda each: (clues.chance(each.clues), each.row), default=None)
    if not best or (chance := clues.chance(best.clues)) < _CLOSE_CALL:
        return None
    return Finding(best.body.name, best.body.country, best.row, clues.in_words(best.clues), chance)


def split_addresses(text: str) -> list[list[Part]]:
    """MEDLINE and Crossref put semicolons between addresses, but some publishers put them between the parts of one."""
    addresses: list[list[Part]] = [[]]
    for piece in text.split(";"):
        if len(piece) <= _LONGEST_ADDRESS and (parts := [read_part(part) for part in parts_of(piece)]):
            if addresses[-1] and addresses[-1][-1].last_places and not parts[0].is_place:
                addresses.append([])
            addresses[-1] += parts
    return [parts for parts in addresses if parts]


def chosen(found: list[Candidate], chance: Callable[[int], float] = clues.chance) -> list[Candidate]:
    """The likely ones, of which no two share a word."""
    likely = [each for each in found if chance(each.clues) >= LEAST_CHANCE or _is_beyond_doubt(each.clues)]
    if not likely:
        # The other choice is to mint a node for a name that the registry has.
        likely = [each for each in found if chance(each.clues) >= EVEN_CHANCE and _is_plain(each.clues)]
    best: list[Candidate] = []
    # A campus comes before the university of several campuses that it is named after.
    for each in sorted(likely, key=lambda each: (not each.clues & clues.CAMPUS, -chance(each.clues), each.row)):
        if not any(_exclude_each_other(each, other) for other in best):
            best.append(each)
    return best


def _is_plain(found: int) -> bool:
    """Whether it is exactly a name of the organisation, and stands by itself in its country."""
    return found & _PLAIN == _PLAIN and not found & _DOUBTS


def _is_beyond_doubt(found: int) -> bool:
    """The labelled addresses often leave out a research council or an academy that stands beside a university.

    So the weights undervalue them. But a well-known name that stands by itself in its own country is no accident.
    Nor is a university's name with the town of one of its campuses.
    """
    if found & clues.CAMPUS and found & clues.WHOLE_PART and not found & (clues.VAGUE | clues.IN_LONGER_NAME):
        return True
    return _is_plain(found) and found & (clues.PROMINENT | clues.NAMES_A_UNIVERSITY) == clues.PROMINENT


def _exclude_each_other(one: Candidate, other: Candidate) -> bool:
    if one.row == other.row:
        return True
    share_words = one.wording.bits & other.wording.bits
    return bool(share_words) and not (is_in_name_of_unit(one, other) or is_in_name_of_unit(other, one))
