"""The organisation that a name means where no address places it: a funder's, a publisher's or a corporate author's."""

import re
from typing import NamedTuple

from kg.match.organizations import clues
from kg.match.organizations.addresses import split_addresses
from kg.match.organizations.candidates import candidates
from kg.match.organizations.choice import chosen
from kg.match.organizations.places import whereabouts
from kg.registries.ror.index import Name, NameKind, registry
from kg.registries.ror.words import Word, marks_of, name_code, words_in
from kg.values.addresses import BODY_WORDS, UNIT_WORDS
from kg.values.countries import ends_with_country

_LEAD = 3  # in points of prominence, by which an organisation must be ahead of its namesakes
_WELL_KNOWN = 5
_LEAST_CHANCE = 0.85
_MANY_INITIALS = 6
_LONGEST_NAME = 300  # in letters
_UNITED_STATES = re.compile(r"^U\.? ?S\.? ")
_CHAIN_OF_ACRONYMS = re.compile(r"[A-Z]{2,8}(?: [A-Z]{2,8}){1,3}")
_REMARK = re.compile(r" *\(([^()]*)\)")
_STANDS_APART = clues.WHOLE_PART | clues.AFTER_UNIT | clues.BEFORE_UNIT | clues.BEFORE_PLACE
_UNSURE = clues.ACRONYM | clues.ONE_WORD | clues.HAS_NAMESAKE | clues.VAGUE_AND_ELSEWHERE


class Named(NamedTuple):
    row: int
    evidence: str


def find_named(name: str, is_funder: bool) -> Named | None:
    if len(name) > _LONGEST_NAME:
        return None
    if is_funder and _CHAIN_OF_ACRONYMS.fullmatch(name) and (found := _by_chain(name)):
        return found
    found = _by_whole_name(_UNITED_STATES.sub("United States ", name), is_funder) or _by_part(name, is_funder)
    if not found and is_funder and ends_with_country(name):
        # Beside the name of its country, authors leave out the first word of a national funder's.
        return _by_whole_name(f"National {name}", is_funder)
    return found


def _by_chain(name: str) -> Named | None:
    """MEDLINE names a funder before the bodies that it is a part of: "NCI NIH HHS"."""
    first, *above = ({each.row for each in registry().names(name_code(word))} for word in name.split())
    rows = [row for row in first if any(registry().ancestors(row) & parents for parents in above)]
    # The registry lacks the acronyms of many.
    rows = rows or [
        row
        for parent in above[0]
        for row in registry().funders_by_parent.get(parent, ())
        if _is_acronym_of(name.split()[0], registry().institution(row).name)
    ]
    evidence = "the first acronym fits a part of the bodies that follow it"
    return Named(rows[0], evidence) if len(rows) == 1 else None


def initials(name: str) -> str:
    return "".join([word.written[0] for word in words_in(_REMARK.sub("", name)) if word.code]).upper()


def _is_acronym_of(acronym: str, name: str) -> bool:
    """Whether the acronym has all the name's initials, or all but one of a long name's."""
    letters = initials(name)
    omissions = range(1, len(letters)) if len(letters) >= _MANY_INITIALS else ()
    return acronym in (letters, *[letters[:left_out] + letters[left_out + 1 :] for left_out in omissions])


def _by_whole_name(name: str, is_funder: bool) -> Named | None:
    words = [word for word in words_in(_REMARK.sub("", name)) if word.code]
    if not words:
        return None
    marks = marks_of(words)
    names = [
        each
        for each in registry().names(sum([word.code for word in words]))
        if (each.opening, each.order, each.spelling) == marks
        and (each.kind != NameKind.ACRONYM or not words[0].written[1:].islower())
    ]
    # "National Research Foundation (NRF Korea)" is for the rules of addresses, which know places.
    if not names or (len(names) > 1 and any(not remark.isupper() for remark in _REMARK.findall(name))):
        return None
    if len(names) > 1:
        # Offices abroad go by the same name. The head is in the country that the name has in it.
        places = registry().places.by_code
        countries = {place.country for word in words if (place := places.get(word.code))}
        names = [each for each in names if registry().institution(each.row).country in countries] or names
    standings = {each.row: (_standing(each, is_funder), each) for each in sorted(names, key=lambda each: -each.kind)}
    (points, best), *others = sorted(standings.values(), reverse=True)
    body = registry().institution(best.row)
    if body.type in ("", "company") and best.kind == NameKind.OTHER and (head := _head_office(body.name, words)):
        return head
    # A word or a vague name may well mean something that the registry lacks, as "Dover" and "Science Press" do.
    is_vague = best.commonness > 1 and best.is_in_other_names
    if best.kind == NameKind.ACRONYM or is_vague:
        is_telling = body.prominence + (is_funder and body.is_funder) >= _WELL_KNOWN
    elif len(words) == 1:
        is_telling = (
            body.is_funder and body.prominence > 1
            if is_funder
            else body.type not in ("", "company") and body.prominence >= _LEAD
        )
    else:
        is_telling = best.kind != NameKind.SHORTENED or body.prominence >= _WELL_KNOWN
    rival = others[0][0] if others else -_WELL_KNOWN
    if not is_telling or points - rival < _LEAD - is_funder or (is_vague and rival >= _WELL_KNOWN):
        return None
    kind = "its acronym" if best.kind == NameKind.ACRONYM else "one of its names"
    rivals = "is far better known than its namesakes" if others else "no other has it"
    return Named(best.row, f"ROR has this as {kind}, and {rivals}")


def _head_office(listed_name: str, words: list[Word]) -> Named | None:
    """ROR may list a company's full name only for a branch abroad, as "Seagate Technology" for "Seagate (Ireland)"."""
    short = _REMARK.sub("", listed_name)
    is_branch = short != listed_name and name_code(short) == words[0].code and len(words) > 1
    if not is_branch or any(word.code in registry().places.by_code for word in words):
        return None
    head = max(registry().names(words[0].code), key=lambda each: (registry().institution(each.row).prominence, each))
    return Named(head.row, "ROR has this as a name of the company, and this is its best known seat")


def _standing(name: Name, is_funder: bool) -> int:
    body = registry().institution(name.row)
    # Nearly every university has a funder's id, but an acronym among funders is seldom a university's.
    is_university = body.type == "education" and name.kind == NameKind.ACRONYM
    gives_grants = (body.is_funder and not is_university) or body.type == "government"
    is_unlikely = body.is_closed + (is_funder and not gives_grants) + (name.kind == NameKind.SHORTENED)
    # A name with a rare word is more the organisation's that has it now than that of one which once had it.
    usual = (name.kind == NameKind.USUAL) * (_LEAD if name.commonness <= 1 else 1)
    return body.prominence + usual - _LEAD * is_unlikely


def _by_part(name: str, is_funder: bool) -> Named | None:
    """A school may be given with its department and town, and a funder with its programme and country."""
    keys = {word.key for word in words_in(name)}
    if not is_funder and not (keys & BODY_WORDS and "press" not in keys and ("," in name or keys & UNIT_WORDS)):
        return None
    found = [each for parts in split_addresses(name) for each in chosen(candidates(parts, whereabouts(parts)))]
    if len({each.row for each in found}) != 1:
        return None
    best = found[0]
    is_placed = best.clues & (clues.SAME_COUNTRY | clues.SAME_TOWN) and best.clues & clues.WHOLE_PART
    is_confirmed = (is_placed or best.clues & clues.NAMED_TWICE) and not best.clues & clues.HAS_NAMESAKE
    is_clear = best.clues & _STANDS_APART and not best.clues & _UNSURE and clues.chance(best.clues) >= _LEAST_CHANCE
    if (is_confirmed or is_clear) and not best.clues & clues.INEXACT & ~clues.ITS_SCHOOL:
        return Named(best.row, clues.in_words(best.clues))
    return None
