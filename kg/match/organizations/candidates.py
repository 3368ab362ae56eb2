"""Every organisation of the registry that an address may name, with the clues for and against each."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from kg.match.organizations import clues
from kg.match.organizations.parts import Bearer, Part, bearers_of
from kg.match.organizations.places import Whereabouts
from kg.registries.ror.index import Institution, registry

_MOST_COMMAS = 3  # in one name
_MOST_CANDIDATES = 60
_IN_A_LONGER_PHRASE = clues.AFTER_COMMON_WORD | clues.BEFORE_SMALL_WORD | clues.WORD_TOO_MANY
_CAMPUS = clues.WITH_PLACE | clues.USUAL_NAME | clues.SAME_TOWN
_GOES_ON = clues.BEFORE_SMALL_WORD | clues.BEFORE_RARE_WORD | clues.BEFORE_COMMON_WORD
_DOUBTFUL = (
    clues.ITS_SCHOOL
    | clues.ACRONYM
    | clues.ONE_WORD
    | clues.UNLIKELY_COUNTRY
    | clues.WORD_MISSING
    | clues.WORD_TOO_MANY
)


class Wording(Struct, gc=False):
    """The words of an address that may be a name."""

    parts: range  # the numbers of the address's parts that the words stand in
    start: int
    end: int
    bits: int  # one for each of the address's words that it covers
    clues: int
    bearers: list[Bearer]
    rest: str = ""  # the later parts or the place that the name goes on with


class Candidate(Struct, gc=False):
    row: int
    body: Institution
    wording: Wording
    clues: int
    merits: tuple[int, int, int] = (0, 0, 0)  # by which namesakes are compared


def candidates(parts: list[Part], where: Whereabouts) -> list[Candidate]:
    found = []
    last_body = len(parts) - 1
    while last_body and not parts[last_body].names_a_body:
        last_body -= 1
    for wording in _wordings(parts):
        if wording.parts[-1] < last_body:
            wording.clues |= clues.BODY_FOLLOWS
        has_town = len(parts) - wording.parts.stop > 1
        for row, body, own in wording.bearers:
            if where.allows(body.country):
                own |= wording.clues | where.clues_for(body)
                if not _means_another(body, own, has_town):
                    found.append(Candidate(row, body, wording, own | _combined(own)))
    if len(found) > _MOST_CANDIDATES:
        # Comparing them all with each other would take long. Acronyms and single words make such crowds.
        found.sort(
            key=lambda each: (bool(each.clues & _DOUBTFUL), not each.clues & clues.SAME_TOWN, -each.body.prominence)
        )
        del found[_MOST_CANDIDATES:]
    if len(found) == 1:
        found[0].clues |= clues.ONLY_NAME
        return found
    for candidate in found:
        candidate.merits = _merits(candidate)
    for candidate in found:
        candidate.clues |= _among(candidate, found)
    return found


def _means_another(body: Institution, found: int, has_town: bool) -> bool:
    """A "National University of" something is not the National University, nor is a campus its system of campuses.

    A name without its town is not that of the organisation in another region either.
    """
    if found & clues.VAGUE and found & clues.BEFORE_SMALL_WORD:
        return True
    if found & clues.SHORTENED and found & clues.OTHER_TOWN and not found & clues.SAME_REGION:
        return True
    is_elsewhere = found & clues.OTHER_TOWN or (has_town and not found & clues.SAME_TOWN)
    return bool(is_elsewhere) and not found & clues.USUAL_NAME and body.is_system


def _wordings(parts: list[Part]) -> Iterator[Wording]:
    known, offset = registry().codes(), 0
    places = [(part, *place) for part in parts if not part.names_a_body for place in part.places]
    for number, part in enumerate(parts):
        count = len(part.coded)
        for span in part.spans:
            bits = (1 << offset + span.end) - (1 << offset + span.start)
            yield Wording(range(number, number + 1), span.start, span.end, bits, span.clues, span.bearers)
        if count and not part.is_place:
            code = part.code
            for last, later in enumerate(parts[number + 1 : number + 1 + _MOST_COMMAS], number + 2):
                if (code := code + later.code) in known and later.code:
                    words = tuple([word for each in parts[number:last] for word in each.coded])
                    rest = ", ".join([each.text for each in parts[number + 1 : last]])
                    if later.is_place:
                        how, bits = clues.ACROSS_COMMAS | clues.WITH_PLACE, (1 << len(words) - len(later.coded)) - 1
                    else:
                        how, bits = clues.ACROSS_COMMAS, (1 << len(words)) - 1
                    yield Wording(
                        range(number, last),
                        0,
                        count,
                        bits << offset,
                        clues.WHOLE_PART,
                        bearers_of(code, words, how),
                        rest,
                    )
        if places and (part.names_a_body or (count == 1 and part.text.isupper() and not part.is_place)):
            stems = {part.code: (0, count, clues.WHOLE_PART)}
            for span in part.spans:
                if span.end - span.start > 1 and not span.clues & _GOES_ON:
                    stems.setdefault(span.code, (span.start, span.end, span.clues))
            for code, (start, end, around) in stems.items():
                for other, first, last, place_code, _ in places:
                    if code + place_code in known and other is not part:
                        words = (*part.coded[start:end], *other.coded[first:last])
                        bearers = bearers_of(code + place_code, words, clues.WITH_PLACE)
                        bits = (1 << offset + end) - (1 << offset + start)
                        yield Wording(
                            range(number, number + 1), start, end, bits, around, bearers, other.written(first, last)
                        )
        offset += count


@lru_cache(1 << 14)
def _combined(found: int) -> int:
    """The clues that others give only together."""
    is_in_town, is_prominent = found & (clues.SAME_TOWN | clues.WITH_PLACE), found & clues.PROMINENT
    is_in_country = found & (clues.SAME_COUNTRY | clues.LIKELY_COUNTRY)
    is_acronym, is_university = found & clues.ACRONYM, found & clues.NAMES_A_UNIVERSITY
    holds = {
        clues.WELL_KNOWN_ACRONYM: is_acronym and is_prominent and is_in_country,
        clues.ACRONYM_IN_ITS_TOWN: is_acronym and is_in_town and not is_prominent,
        clues.ACRONYM_WITHOUT_COUNTRY: is_acronym and not is_in_country and not is_prominent,
        clues.VAGUE_AND_ELSEWHERE: found & (clues.VAGUE | clues.ONE_WORD) and not is_in_town and not is_prominent,
        clues.SPREAD_OUT: found & clues.OTHER_TOWN and (is_prominent or found & clues.COMPANY),
        clues.PLAIN_UNIVERSITY: is_university and found & clues.KNOWN and not found & (clues.INEXACT | clues.VAGUE),
        clues.MAYBE_ANOTHER_UNIVERSITY: is_university and found & _IN_A_LONGER_PHRASE,
        clues.INEXACT_AND_ELSEWHERE: found & clues.INEXACT and found & (clues.OTHER_TOWN | clues.OTHER_REGION),
        clues.CAMPUS: is_university and found & _CAMPUS == _CAMPUS and not found & clues.INEXACT,
        clues.TRANSLATED: found & clues.REORDERED and found & clues.RESPELLED,
        clues.LONG_AND_INEXACT: found & clues.MANY_WORDS and found & clues.INEXACT,
    }
    return sum(clue for clue, is_true in holds.items() if is_true)


def _among(one: Candidate, everybody: list[Candidate]) -> int:
    """The clues from the other candidates."""
    found, bits = clues.ONLY_NAME, one.wording.bits
    for other in everybody:
        other_bits = other.wording.bits
        if other.row == one.row:
            found |= 0 if bits & other_bits else clues.NAMED_TWICE
        elif not bits & other_bits:
            if not other.clues & _DOUBTFUL:
                found &= ~clues.ONLY_NAME
                found |= clues.UNIVERSITY_NAMED if other.clues & clues.NAMES_A_UNIVERSITY else 0
            found |= clues.PARENT_NAMED if other.row in one.body.parents else 0
            found |= clues.PART_NAMED if one.row in other.body.parents else 0
        elif _is_in_local_name(one, other):
            found |= clues.IN_NAME_WITH_PLACE
        elif bits == other_bits:
            found |= _beside_namesake(one, other)
        elif is_in_name_of_unit(one, other):
            found |= clues.IN_NAME_OF_A_UNIT
        elif is_in_name_of_unit(other, one):
            found |= clues.SCHOOL_OF_ANOTHER if _has_school_after(other, one) else clues.PARENT_NAMED
        elif not other.clues & (_DOUBTFUL | clues.REORDERED) and bits & other_bits != other_bits:
            found |= clues.IN_LONGER_NAME if bits & other_bits == bits else clues.OVERLAPS_ANOTHER
    if found & clues.UNIVERSITY_NAMED and one.clues & (clues.NAMES_A_LABORATORY | clues.NAMES_A_UNIT):
        found |= clues.UNIT_BESIDE_UNIVERSITY
    if found & (clues.PARENT_NAMED | clues.PART_NAMED) and one.clues & clues.ACRONYM:
        found |= clues.ACRONYM_BESIDE_RELATIVE
    is_beaten = found & clues.BEATEN
    return found | clues.BEST_OF_NAMESAKES if found & clues.HAS_NAMESAKE and not is_beaten else found


def _is_in_local_name(one: Candidate, other: Candidate) -> bool:
    """True for "University of Maryland" if the address's town makes it "University of Maryland, Baltimore"."""
    is_completed = other.clues & (clues.WITH_PLACE | clues.REORDERED) == clues.WITH_PLACE
    is_within = one.wording.bits & other.wording.bits == one.wording.bits
    return is_completed and is_within and not one.clues & clues.WITH_PLACE


def is_in_name_of_unit(one: Candidate, unit: Candidate) -> bool:
    """True for the academy in "Institute of Botany, Chinese Academy of Sciences", which is all the institute's name."""
    bits = one.wording.bits
    if bits == unit.wording.bits or bits & unit.wording.bits != bits:
        return False
    if one.clues & clues.WHOLE_PART and unit.clues & clues.ACROSS_COMMAS:
        return bool(one.clues & clues.KNOWN) or one.row in unit.body.parents
    if one.clues & clues.ACRONYM and one.row in unit.body.parents:
        return True
    ends_the_name = bits.bit_length() == unit.wording.bits.bit_length()
    if ends_the_name and not (one.clues | unit.clues) & (clues.NAMES_A_UNIVERSITY | clues.INEXACT):
        return bool(one.clues & clues.PROMINENT) and not one.clues & _DOUBTFUL
    return bool(one.clues & clues.PLAIN_UNIVERSITY and one.clues & clues.BEFORE_UNIT)


def _has_school_after(one: Candidate, unit: Candidate) -> bool:
    starts_alike = (one.wording.parts[0], one.wording.start) == (unit.wording.parts[0], unit.wording.start)
    is_meant = one.clues & clues.PLAIN_UNIVERSITY and one.clues & (clues.USUAL_NAME | clues.SAME_TOWN)
    return starts_alike and bool(is_meant) and not unit.clues & clues.NAMES_A_HOSPITAL


def _beside_namesake(one: Candidate, other: Candidate) -> int:
    """The clues that `one` gets from a rival for the same words. The first of their merits that differs decides."""
    if other.clues & clues.SHORTENED and one.clues & clues.USUAL_NAME and one.merits > other.merits:
        return 0  # A piece of another's name casts no doubt on a whole name.
    reasons = clues.NAMESAKE_IS_NEARER, clues.NAMESAKE_FITS_BETTER, clues.NAMESAKE_IS_BETTER_KNOWN
    first = int(_is_exact_and_near(one, other) or _is_exact_and_near(other, one))
    for ours, theirs, reason in list(zip(one.merits, other.merits, reasons, strict=True))[first:]:
        if ours != theirs:
            return clues.HAS_NAMESAKE | (reason if ours < theirs else 0)
    return clues.HAS_NAMESAKE | clues.NAMESAKE_IS_BETTER_KNOWN


def _is_exact_and_near(one: Candidate, other: Candidate) -> bool:
    """Whether `one` is named word for word and is in the region, while `other` has those words in another order.

    The order of the words then says more than the town, since a campus may lie outside it.
    """
    is_exact = one.clues & clues.USUAL_NAME and not one.clues & clues.INEXACT and other.clues & clues.REORDERED
    is_near = one.clues & clues.SAME_REGION or (one.clues & clues.SAME_COUNTRY and not one.body.region)
    return bool(is_exact and is_near and one.clues & clues.MANY_WORDS)


def _merits(candidate: Candidate) -> tuple[int, int, int]:
    found = candidate.clues
    nearness = (
        2 if found & clues.SAME_TOWN else 1 if found & clues.SAME_REGION else -bool(found & clues.UNLIKELY_COUNTRY)
    )
    return (
        nearness,
        -(found & clues.INEXACT).bit_count(),
        candidate.body.prominence - 3 * candidate.body.is_closed + bool(found & clues.USUAL_NAME),
    )
