"""The organisation that a name means where no address places it: a funder's, a publisher's or a corporate author's."""

import re

from kg.match.organizations import clues
from kg.match.organizations.addresses import Finding, chosen, split_addresses
from kg.match.organizations.candidates import candidates
from kg.match.organizations.places import whereabouts
from kg.registries.ror.index import OPENINGS, SPELLINGS, Name, NameKind, registry
from kg.registries.ror.words import words_in
from kg.values.addresses import UNIT_WORDS

_LEAD = 3  # in points of prominence, by which an organisation must be ahead of its namesakes
_WELL_KNOWN = 5
_LEAST_CHANCE = 0.85
_LONGEST_NAME = 300  # in letters
_REMARK = re.compile(r" *\(([^()]*)\)")
_STANDS_APART = clues.WHOLE_PART | clues.AFTER_UNIT | clues.BEFORE_UNIT | clues.BEFORE_PLACE
_UNSURE = (
    clues.ACRONYM | clues.ONE_WORD | clues.REORDERED | clues.WORD_MISSING | clues.WORD_TOO_MANY | clues.HAS_NAMESAKE
)


def find_named(name: str, is_funder: bool) -> Finding | None:
    if len(name) > _LONGEST_NAME:
        return None
    return _by_whole_name(name, is_funder) or _by_part(name, is_funder)


def _by_whole_name(name: str, is_funder: bool) -> Finding | None:
    words = [word for word in words_in(_REMARK.sub("", name)) if word.code]
    if not words:
        return None
    marks = words[0].code % OPENINGS, sum([word.spelling for word in words]) % SPELLINGS
    names = [
        each
        for each in registry().names(sum([word.code for word in words]))
        if (each.opening, each.spelling) == marks
        and (each.kind != NameKind.ACRONYM or not words[0].written[1:].islower())
    ]
    # "National Research Foundation (NRF Korea)" is for the rules of addresses, which know places.
    if not names or (len(names) > 1 and any(not remark.isupper() for remark in _REMARK.findall(name))):
        return None
    standings = {each.row: (_standing(each, is_funder), each) for each in sorted(names, key=lambda each: -each.kind)}
    (points, best), *others = sorted(standings.values(), reverse=True)
    body = registry().institution(best.row)
    # A word or a vague name may well mean something that the registry lacks, as "Dover" and "Science Press" do.
    if best.kind == NameKind.ACRONYM or (best.commonness > 1 and best.is_in_other_names):
        is_telling = body.prominence + (is_funder and body.is_funder) >= _WELL_KNOWN
    elif len(words) == 1:
        is_telling = body.is_funder if is_funder else body.type not in ("", "company") and body.prominence >= _LEAD
    else:
        is_telling = best.kind != NameKind.SHORTENED
    if not is_telling or (others and points - others[0][0] < _LEAD):
        return None
    kind = "its acronym" if best.kind == NameKind.ACRONYM else "one of its names"
    rivals = "is far better known than its namesakes" if others else "no other has it"
    return Finding(name, body.country, best.row, f"ROR has this as {kind}, and {rivals}")


def _standing(name: Name, is_funder: bool) -> int:
    body = registry().institution(name.row)
    is_unlikely = body.is_closed + (is_funder and not body.is_funder) + (name.kind == NameKind.SHORTENED)
    return body.prominence + (name.kind == NameKind.USUAL) - _LEAD * is_unlikely


def _by_part(name: str, is_funder: bool) -> Finding | None:
    """A school may be given with its department and town, and a funder with its programme and country."""
    keys = {word.key for word in words_in(name)}
    if not is_funder and not ("univ" in keys and "press" not in keys and ("," in name or keys & UNIT_WORDS)):
        return None
    found = [each for parts in split_addresses(name) for each in chosen(candidates(parts, whereabouts(parts)))]
    if len({each.row for each in found}) != 1:
        return None
    best = found[0]
    is_placed = best.clues & (clues.SAME_COUNTRY | clues.SAME_TOWN) and best.clues & clues.WHOLE_PART
    is_confirmed = best.clues & clues.NAMED_TWICE or (is_placed and not best.clues & clues.HAS_NAMESAKE)
    is_plain = best.clues & _STANDS_APART and not best.clues & (_UNSURE | clues.VAGUE_AND_ELSEWHERE)
    if is_confirmed or (is_plain and clues.chance(best.clues) >= _LEAST_CHANCE):
        return Finding(name, best.body.country, best.row, clues.in_words(best.clues))
    return None
