"""The organisations and countries in an address."""

from msgspec import Struct

from kg.match.organizations import clues
from kg.match.organizations.candidates import Candidate, candidates
from kg.match.organizations.choice import SLIGHT_CHANCE, better_than_minting, chosen, plausible
from kg.match.organizations.parts import Part, read_part
from kg.match.organizations.places import whereabouts
from kg.match.organizations.unlisted import town_in, unlisted_name, unlisted_part
from kg.values.addresses import parts_of

_ACRONYM_LETTERS = range(3, 9)
_LONGEST_ADDRESS = 1000  # in letters. Anything longer is prose.


class Finding(Struct, frozen=True, array_like=True, gc=False):
    """An organisation as an address or a name spells it."""

    name: str  # with the town, where others have that name
    country: str
    row: int | None = None  # in the registry
    clues: int = 0
    close_call: "Finding | None" = None  # what it was nearly taken for


class Reading(Struct, gc=False):
    findings: list[Finding]
    countries: list[str]
    # These count only if the rest of the input names them too. A finding without a row is an acronym that ROR lacks.
    unconfirmed: list[Finding]


def find_in_address(text: str) -> tuple[list[Finding], list[str]]:
    """The organisations that an address gives by itself, and the codes of the countries."""
    reading = read_address(text)
    return reading.findings, reading.countries


def read_address(text: str) -> Reading:
    reading = Reading([], [], [])
    for parts in split_addresses(text):
        _add_findings(parts, reading)
    reading.countries = sorted(set(reading.countries))
    return reading


def _add_findings(parts: list[Part], reading: Reading) -> None:
    where = whereabouts(parts)
    possible = candidates(parts, where)
    best = chosen(possible)
    codes = where.country_codes([each.body.country for each in best if each.body.country])
    country = codes[0] if len(codes) == 1 else ""
    rows = [each.row for each in best]
    taken = {number for each in possible if each.row in rows for number in each.wording.parts}
    unlisted = []
    if (number := unlisted_part(parts, taken, bool(codes))) is not None:
        rivals = [each for each in possible if number in each.wording.parts]
        if instead := better_than_minting(rivals, best, clues.chance):
            best = best + instead
        elif name := unlisted_name(parts, number):
            unlisted.append(Finding(name, country, close_call=_close_call(rivals)))
    reading.findings += [_listed(each, parts, possible) for each in best] + unlisted
    reading.countries += codes
    if len(possible) > len(best):
        reading.unconfirmed += [_listed(each, parts, possible) for each in plausible(possible, best)]
    reading.unconfirmed += [
        Finding(part.text, country)
        for number, part in enumerate(parts)
        if is_acronym(part.text) and country and not part.is_place and number not in taken
    ]


def is_acronym(text: str) -> bool:
    return len(text) in _ACRONYM_LETTERS and text.isupper() and text.isalpha()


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
    if not best or clues.chance(best.clues) < SLIGHT_CHANCE:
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
