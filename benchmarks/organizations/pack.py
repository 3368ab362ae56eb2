"""Packs the Research Organization Registry into the index that bibkg ships.

    python benchmarks/organizations/pack.py DUMP RELEASE

DUMP is ROR's own data dump (the zip, or the JSON file of schema 2 in it), or ror.jsonl.gz of the reference tables.
RELEASE is what graphs will call it, such as "v2.9". Fit the weights again afterwards, with fit.py.
"""

import math
import re
import sys
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

from gazetteer import Gazetteer, Names, span_codes
from msgspec import msgpack
from ror_dump import Entry, read_entries

from kg.registries.ror import index
from kg.registries.ror.index import Institution, Name, NameKind, Sections
from kg.registries.ror.words import Word, marks_of, name_code, words_in

COMMONNESS_STEPS = (10, 60, 400)  # in organisations that have a word
MOST_SHARED = 3  # organisations that may have one shortened name
REMARK = re.compile(r"\s*\([^()]*\)$")


def names_of(entry: Entry) -> Iterator[tuple[NameKind, list[Word]]]:
    # The Funder Registry's names of an organisation with several ids are mostly those of its programmes.
    own_funder_names = entry.funder_names if len(entry.funder_ids) == 1 else []
    for kind, names in (
        (NameKind.USUAL, [entry.name]),
        (NameKind.OTHER, [label for label, _ in entry.labels] + entry.aliases + own_funder_names),
        (NameKind.ACRONYM, entry.acronyms),
    ):
        for name in (REMARK.sub("", name) for name in names):
            # "AstraZeneca" is two words, but one in capitals.
            for spelling in dict.fromkeys([name, name.upper()]):
                if words := [word for word in words_in(spelling) if word.code]:
                    is_acronym = len(words) == 1 and name.isupper() and kind is not NameKind.USUAL
                    yield NameKind.ACRONYM if is_acronym else kind, words


def shortened(words: list[Word], spare_codes: set[int]) -> Iterator[list[Word]]:
    """The name without initials, and without each run of words that has one of these codes."""
    if len(spelled_out := [word for word in words if len(word.written) > 1 and not word.is_number]) < len(words):
        yield spelled_out
    for cut in range(1, len(words)):
        for kept, spare in (words[:cut], words[cut:]), (words[cut:], words[:cut]):
            if sum(word.code for word in spare) in spare_codes:
                yield kept


def without_opening(words: list[Word], common_words: set[int]) -> Iterator[list[Word]]:
    """The name without the acronym that it starts with, and a university's without the person that it is named for."""
    if len(words) > 3 and words[0].written.isupper() and not words[1].written.isupper():
        yield words[1:]
    keys = [word.key for word in words]
    if "univ" in keys[2:-1] and common_words.isdisjoint(word.code for word in words[: keys.index("univ")]):
        yield words[keys.index("univ") :]


def short_names(
    entry: Entry, names: Names, gazetteer: Gazetteer, common_words: set[int]
) -> Iterator[tuple[NameKind, list[Word]]]:
    """What authors write who leave out what everybody around them knows."""
    spare_codes = {name_code(entry.city)}
    spare_codes |= {sum(word.code for word in words) for parent in entry.parents for _, words in names.get(parent, ())}
    for _, words in names[entry.id]:
        for short in shortened(words, spare_codes):
            if len(short) > 1 and not common_words.issuperset(word.code for word in short):
                yield NameKind.SHORTENED, short
        # The town may have had another name, as in the Indian Institute of Science Bangalore.
        if len(words) > 3 and entry.wikidata and gazetteer.town_in(entry.country, words[-1:]):
            yield NameKind.SHORTENED, words[:-1]
        # A small university may share its town with the one that people mean by the short name.
        is_large = bool(entry.wikidata and entry.funder_ids)
        for short in without_opening(words, common_words) if is_large or words[0].written.isupper() else ():
            if not common_words.issuperset(word.code for word in short):
                yield NameKind.SHORTENED, short
        # At home, the United States National Library of Medicine goes without its first words.
        for cut in 1, 2:
            if len(words) > cut + 2 and gazetteer.country(sum(word.code for word in words[:cut])) == entry.country:
                yield NameKind.SHORTENED, words[cut:]


def ordinary_word_counts(names: Iterable[list[tuple[NameKind, list[Word]]]]) -> Counter[int]:
    """Acronyms do not count, nor do a company's branches in many countries, which have one name."""
    distinct = {tuple(word.code for word in own[0][1]): own for own in names if own}
    return Counter(
        code
        for own in distinct.values()
        for code in {word.code for _, words in own for word in words if not word.written.isupper()}
    )


def prominence(entry: Entry, children: int) -> int:
    """The registry has no sizes. But it knows more names, relations and ids of a large organisation."""
    facts = children + len(entry.related) + len(entry.funder_ids) + len(entry.labels) + len(entry.aliases) / 2
    return min(9, bool(entry.city) + bool(entry.wikidata) + int(math.log2(1 + facts)))


def pack(entries: list[Entry], release: str) -> bytes:
    entries = sorted(entries, key=lambda entry: entry.id)
    rows = {entry.id: row for row, entry in enumerate(entries)}
    names = {entry.id: list(names_of(entry)) for entry in entries}
    word_counts = Counter(code for own in names.values() for code in {word.code for _, words in own for word in words})
    holders = Counter(code for own in names.values() for code in set().union(*(span_codes(words) for _, words in own)))
    children = Counter(parent for entry in entries for parent in entry.parents)
    gazetteer = Gazetteer(entries, names)

    places = gazetteer.places(ordinary_word_counts(names.values()))
    common_words = set(places.common_words)

    def institution(entry: Entry) -> bytes:
        usual = names[entry.id][0][1] if names[entry.id] else []
        described = Institution(
            entry.name,
            entry.country,
            prominence(entry, children[entry.id]),
            gazetteer.number(entry.country, entry.city) or gazetteer.town_in(entry.country, usual),
            gazetteer.number(entry.country, entry.region),
            min(entry.types, key=lambda kind: (kind == "funder", kind), default=""),
            int(entry.wikidata[1:]) if re.fullmatch(r"Q\d+", entry.wikidata) else 0,
            bool(entry.funder_ids) or "funder" in entry.types,
            entry.status in ("inactive", "withdrawn"),
            tuple(sorted(rows[parent] for parent in entry.parents if parent in rows)),
        )
        return msgpack.encode(described)

    filed: dict[tuple[int, int, int, int], Name] = {}
    funders = set()
    for entry in entries:
        # A withdrawn record was a mistake, mostly a second one for the organisation that it names as its successor.
        is_withdrawn = entry.status == "withdrawn"
        heirs = entry.successors if is_withdrawn else [entry.id]
        if len(heirs) != 1 or (row := rows.get(heirs[0])) is None:
            continue
        funders.update((int(funder_id), row) for funder_id in entry.funder_ids if funder_id.isdigit())
        for kind, words in [*names[entry.id], *short_names(entry, names, gazetteer, common_words)]:
            code, rarest = sum(word.code for word in words), min(word_counts[word.code] for word in words)
            name = Name(
                row,
                max(kind, NameKind.OTHER) if is_withdrawn else kind,
                sum(rarest >= step for step in COMMONNESS_STEPS),
                holders[code] >= COMMONNESS_STEPS[0],
                *marks_of(words),
            )
            key = code, row, name.order, name.spelling
            filed[key] = min(name, filed.get(key, name))

    # What is left of many names is no name of any of them.
    shared = Counter(code for code, _ in {key[:2] for key, name in filed.items() if name.kind == NameKind.SHORTENED})
    keys = sorted(
        key for key, name in filed.items() if name.kind != NameKind.SHORTENED or shared[key[0]] <= MOST_SHARED
    )
    encoded = list(map(institution, entries))
    sections = Sections(
        release,
        ids=memoryview("".join(rows).encode()),
        row_starts=as_bytes("I", list(accumulate(map(len, encoded), initial=0))),
        rows=memoryview(b"".join(encoded)),
        name_codes=as_bytes("Q", [key[0] for key in keys]),
        names=memoryview(b"".join([filed[key].pack() for key in keys])),
        funder_ids=as_bytes("Q", [funder_id for funder_id, _ in sorted(funders)]),
        funder_rows=as_bytes("I", [row for _, row in sorted(funders)]),
        places=memoryview(msgpack.encode(places)),
    )
    return msgpack.encode(sections)


def as_bytes(width: str, numbers: list[int]) -> memoryview:
    return memoryview(array(width, numbers).tobytes())


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    index.PATH.write_bytes(pack(read_entries(Path(sys.argv[1])), sys.argv[2]))
