"""The organisations and countries in an address."""

from msgspec import Struct

from kg.match.organizations import clues
from kg.match.organizations.candidates import Candidate, candidates
from kg.match.organizations.choice import chosen
from kg.match.organizations.parts import Part, read_part
from kg.match.organizations.places import whereabouts
from kg.match.organizations.unlisted import town_in, unlisted_name, unlisted_part
from kg.values.addresses import parts_of

_CLOSE_CALL = 0.25
_LONGEST_ADDRESS = 1000  # in letters. Anything longer is prose.


class Finding(Struct, frozen=True, array_like=True, gc=False):
    """An organisation as an address or a name spells it."""

    name: str  # with the town, where others have that name
    country: str
    row: int | None = None  # in the registry
    clues: int = 0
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
        rows = [each.row for each in best]
        taken = {number for each in possible if each.row in rows for number in each.wording.parts}
        if (number := unlisted_part(parts, taken, bool(codes))) is not None:
            rivals = [each for each in possible if number in each.wording.parts]
            name = unlisted_name(
                parts,
                number,
            )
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
    return Finding(name, found.body.country, found.row, found.clues, close_call)


def _close_call(rivals: list[Candidate]) -> Finding | None:
    best = max(rivals, key=lambda each: (clues.chance(each.clues), each.row), default=None)
    if not best or clues.chance(best.clues) < _CLOSE_CALL:
        return None
    return Finding(best.body.name, best.body.country, best.row, best.clues)


def split_addresses(text: str) -> list[list[Part]]:
    """MEDLINE and Crossref put semicolons between addresses, but some publishers put them between the parts of one."""
    addresses: list[list[Part]] = [[]]
    for piece in text.split(";"):
        if len(piece) <= _LONGEST_ADDRESS and (parts := [read_part(part) for part in parts_of(piece)]):
            if addresses[-1] and addresses[-1][-1].last_places and not parts[0].is_place:
                addresses.append([])
            addresses[-1] += parts
    return [parts for parts in addresses if parts]
