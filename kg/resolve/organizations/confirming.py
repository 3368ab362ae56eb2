"""The input as evidence: an organisation that it surely names once is probably meant where it is named less well."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from rapidfuzz.distance import OSA

from kg.match.organizations import clues
from kg.match.organizations.addresses import Finding, is_acronym, split_addresses
from kg.match.organizations.choice import EVEN_CHANCE
from kg.match.organizations.names import find_named, initials
from kg.match.organizations.places import whereabouts
from kg.registries.ror.index import registry
from kg.registries.ror.words import Word, words_in
from kg.resolve.organizations.lookup import Located
from kg.resolve.organizations.meanings import InAddresses, Meaning
from kg.values.identifiers import OPENALEX_BASE, ROR_BASE
from kg.values.text import fold

_ELSEWHERE = "the input names it elsewhere"
_ITS_INITIALS = f"{_ELSEWHERE}, and these are its initials"
_TELLING_ACRONYM = 4  # in letters. A shorter one needs a place to check it by.
_LONG_WORD = 6  # in letters. Shorter names of towns and people often differ by one letter.


def confirm_findings(found: InAddresses, counts: dict[str, int], known: set[str]) -> None:
    """Adds to each address what was plausible in it, if that is among the organisations with these IRIs."""
    by_initials: dict[tuple[str, str], list[int]] = defaultdict(list)
    unconfirmed = [each for findings in found.unconfirmed.values() for each in findings]
    if openings := {(each.name[0], each.country) for each in unconfirmed if each.row is None}:
        for row in {row for iri in known if (row := registry().row(iri)) is not None}:
            body = registry().institution(row)
            if (body.name.removeprefix("The ")[:1], body.country) in openings:
                by_initials[initials(body.name), body.country].append(row)
    for address, findings in sorted(found.unconfirmed.items()):
        located = found.located[address]
        organizations = list(located.organizations)
        for each in findings:
            if each.row is None:
                row, evidence = _only_one_there(by_initials[each.name, each.country], address), _ITS_INITIALS
            else:
                row, evidence = each.row, f"{_ELSEWHERE}, and {clues.in_words(each.clues)}"
            if row is None or (iri := registry().iri(row)) not in known:
                continue
            if all(found.meanings[packed].iri != iri for packed in organizations):
                organizations.append(found.add(Finding(each.name, each.country, row), counts[address], evidence))
        found.located[address] = Located(tuple(organizations), located.countries)


def _only_one_there(rows: list[int], address: str) -> int | None:
    places = [whereabouts(parts) for parts in split_addresses(address)] if rows else []
    there = [
        row
        for row in rows
        if not any(where.clues_for(registry().institution(row)) & clues.OTHER_TOWN for where in places)
    ]
    return there[0] if len(there) == 1 else None


def follow_close_calls(meanings: list[Meaning]) -> None:
    """A name that was nearly taken for an organisation is taken for it if the input names that one elsewhere."""
    known = {each.iri for each in meanings}
    for each in meanings:
        near = each.close_call
        if each.iri or not near or near.row is None or near.clues & (clues.BEATEN | clues.MAYBE_ANOTHER_UNIVERSITY):
            continue
        is_likely = clues.chance(near.clues) >= EVEN_CHANCE and near.clues & (clues.WHOLE_PART | clues.BEFORE_UNIT)
        if is_likely and (iri := registry().iri(near.row)) in known:
            each.guess(iri, f"{_ELSEWHERE}, and {clues.in_words(near.clues)}")


def follow_funder_names(funders: list[Meaning], others: Iterable[Meaning]) -> None:
    """OpenAlex gives many a funder no ROR id. It is the organisation of ROR that the input has under that very name."""
    ids_by_name = defaultdict(set)
    for each in funders:
        if each.iri.startswith(OPENALEX_BASE):
            ids_by_name[each.organization.name].add(each.iri)
    listed = {(each.organization.name, each.iri) for each in others if each.organization.name in ids_by_name}
    meant: dict[str, str] = {}
    for name, iri in listed:
        # Several ministries have one name, and the registry may not be sure whose it is either.
        if len(ids_by_name[name]) == 1 and iri.startswith(ROR_BASE):
            found = find_named(name, is_funder=True)
            if found and registry().iri(found.row) == iri:
                (openalex,) = ids_by_name[name]
                meant[openalex] = iri
    for each in funders:
        if each.iri in meant:
            each.iri, each.evidence = meant[each.iri], "the input has this name for an organisation of ROR too"


def follow_initials(funders: list[Meaning]) -> None:
    """A funder's acronym that the registry lacks means the one funder of the input that has those initials."""
    if acronyms := [each for each in funders if not each.iri and is_acronym(each.organization.name)]:
        by_initials = defaultdict(set)
        for each in funders:
            if each.iri and len(letters := initials(each.organization.name)) >= _TELLING_ACRONYM:
                by_initials[letters].add(each.iri)
        for each in acronyms:
            if len(iris := by_initials[each.organization.name]) == 1:
                each.guess(min(iris), _ITS_INITIALS)


def follow_misspellings(meanings: list[Meaning]) -> None:
    """A name in an address means the one that the input has more often in that country, but for a slip in one word."""
    mentions: Counter[str] = Counter()
    by_other_words: dict[tuple[str, int], list[tuple[Word, Meaning]]] = defaultdict(list)
    for each in meanings:
        if each.iri:
            mentions[each.iri] += each.mentions
            for key, word in _each_word_left_out(each):
                by_other_words[key].append((word, each))
    for each in [each for each in meanings if not each.iri]:
        alike = {
            other.iri
            for key, word in _each_word_left_out(each)
            for right, other in by_other_words.get(key, ())
            if _is_slip(word, right)
        }
        if len(alike) == 1 and mentions[iri := min(alike)] >= each.mentions:
            each.guess(iri, f"{_ELSEWHERE}, and this spelling differs by a slip in one word")


def _each_word_left_out(meaning: Meaning) -> Iterator[tuple[tuple[str, int], Word]]:
    """Each word of the name, with the country and the code of the other words."""
    words = [word for word in words_in(meaning.organization.name) if word.code]
    code = sum([word.code for word in words])
    if meaning.organization.country and len(words) > 1:
        yield from (((meaning.organization.country, code - word.code), word) for word in words)


def _is_slip(word: Word, right: Word) -> bool:
    """A word that is a place, or common in names, is spelled as it was meant."""
    places = registry().places
    if word.written[0] != right.written[0] or word.code in places.by_code or word.code in places.common_words:
        return False
    most_edits = 2 if right.code in places.common_words else 1
    is_long = len(right.written) >= _LONG_WORD and not word.is_number and not right.written.isupper()
    return is_long and OSA.distance(fold(word.written), fold(right.written)) <= most_edits
