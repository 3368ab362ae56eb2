"""Packs the Research Organization Registry into the index that bibkg ships.

    python benchmarks/organizations/pack.py DUMP RELEASE

DUMP is ROR's own data dump (the zip, or the JSON file of schema 2 in it), or ror.jsonl.gz of the reference tables.
RELEASE is what graphs will call it, such as "v2.9". Fit the weights again afterwards, with fit.py.
"""

import gzip
import math
import re
import sys
import zipfile
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, combinations
from pathlib import Path
from typing import Any

import pycountry
from msgspec import Struct, convert, json, msgpack

from kg.registries.ror import index
from kg.registries.ror.index import Institution, Name, NameKind, Place, Places, Sections
from kg.registries.ror.words import Word, name_code, words_in
from kg.values.countries import country_codes

COUNTRIES_WITH_POSTAL_LETTERS = ("US", "CA", "AU", "BR")
COMMONNESS_STEPS = (10, 60, 400)  # in organisations that have a word
COMMON_WORD = 40  # organisations
REMARK = re.compile(r"\s*\([^()]*\)$")


class Entry(Struct):
    """One organisation, in the fields of ror.jsonl.gz."""

    id: str
    name: str
    labels: list[tuple[str, str | None]] = []
    aliases: list[str] = []
    acronyms: list[str] = []
    country: str = ""
    city: str = ""
    region: str = ""
    types: list[str] = []
    status: str = ""
    wikidata: str = ""
    parents: list[str] = []
    related: list[str] = []
    successors: list[str] = []
    funder_ids: list[str] = []
    funder_names: list[str] = []


def read_entries(path: Path) -> list[Entry]:
    if path.name.endswith(".jsonl.gz"):
        return [json.decode(line, type=Entry) for line in gzip.decompress(path.read_bytes()).splitlines()]
    if path.suffix != ".zip":
        return list(map(from_dump, json.decode(path.read_bytes())))
    with zipfile.ZipFile(path) as dump:
        # While ROR gave both schemas, the second had the longer name.
        name = max((name for name in dump.namelist() if name.endswith(".json")), key=len)
        return list(map(from_dump, json.decode(dump.read(name))))


def from_dump(record: dict[str, Any]) -> Entry:
    def names(kind: str) -> list[str]:
        return [name["value"] for name in record["names"] if kind in name["types"]]

    def related(kind: str) -> list[str]:
        return [each["id"].rpartition("/")[2] for each in record["relationships"] if each["type"] == kind]

    ids = {each["type"]: [each["preferred"] or each["all"][0], *each["all"]] for each in record["external_ids"]}
    place = record["locations"][0]["geonames_details"]
    fields = {
        "id": record["id"].rpartition("/")[2],
        "name": names("ror_display")[0],
        "labels": [(label, None) for label in names("label")],
        "aliases": names("alias"),
        "acronyms": names("acronym"),
        "country": place.get("country_code"),
        "city": place.get("name"),
        "region": place.get("country_subdivision_name"),
        "types": record["types"],
        "status": record["status"],
        "wikidata": ids.get("wikidata", [""])[0],
        "parents": related("parent"),
        "related": related("related"),
        "successors": related("successor"),
        "funder_ids": sorted(set(ids.get("fundref", []))),
    }
    return convert({name: value for name, value in fields.items() if value}, Entry)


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


def span_codes(words: list[Word]) -> set[int]:
    return {end - start for start, end in combinations(accumulate((word.code for word in words), initial=0), 2)}


class Gazetteer:
    """Towns and regions by their names. Each is numbered from 1."""

    def __init__(self, entries: list[Entry], names: dict[str, list[tuple[NameKind, list[Word]]]]) -> None:
        self._numbers: dict[tuple[str, int], int] = {}
        self._towns: dict[int, dict[str, int]] = defaultdict(dict)
        self._regions: dict[int, dict[str, int]] = defaultdict(dict)
        self._countries = {name_code(name): code for name, code in country_codes().items()}
        self._sizes = Counter(name_code(each.city) for each in entries)
        self._letters: dict[str, dict[str, int]] = defaultdict(dict)
        for (country, town), _ in Counter((each.country, each.city) for each in entries if each.city).most_common():
            self._towns[name_code(town)][country] = self.number(country, town)
        for each in entries:
            if each.region:
                self._regions[name_code(each.region)][each.country] = self.number(each.country, each.region)
        for region in sorted(pycountry.subdivisions, key=lambda region: region.code):
            country = region.country_code
            if country in COUNTRIES_WITH_POSTAL_LETTERS:
                number = self.number(country, region.name)
                self._regions[name_code(region.name)][country] = self._letters[region.code[3:]][country] = number
        self._add_local_names(entries, names)

    def number(self, country: str, name: str) -> int:
        return self._numbers.setdefault((country, name_code(name)), len(self._numbers) + 1) if name else 0

    def town_in(self, country: str, words: list[Word]) -> int:
        towns = {self._towns[code].get(country) for code in span_codes(words) if code in self._towns} - {None}
        return towns.pop() or 0 if len(towns) == 1 else 0

    def _add_local_names(self, entries: list[Entry], names: dict[str, list[tuple[NameKind, list[Word]]]]) -> None:
        """ROR says Munich and Turin. A word that ends names in one town and nearly nowhere else is that town's too."""
        ending: dict[int, Counter[tuple[str, str]]] = defaultdict(Counter)
        holders: Counter[int] = Counter()
        for entry in (each for each in entries if each.city):
            full_names = [words for kind, words in names[entry.id] if kind is not NameKind.ACRONYM and len(words) > 1]
            holders.update({word.code for words in full_names for word in words})
            for code in {words[-1].code for words in full_names if not words[-1].written.isupper()}:
                ending[code][entry.country, entry.city] += 1
        for code, towns in ending.items():
            (country, town), count = towns.most_common(1)[0]
            if count >= max(3, holders[code] * 0.5) and code not in self._regions:
                self._towns[code].setdefault(country, self.number(country, town))
                self._sizes[code] += count

    def _is_large(self, code: int, holders: int) -> bool:
        """Whether a word is in names because it is a place. "Center" is a town too, but that is not why."""
        return code in self._countries or bool(self._regions.get(code)) or self._sizes[code] * 50 >= holders

    def places(self, word_counts: Counter[int]) -> Places:
        countries = self._countries
        by_code = {
            code: Place(tuple(self._towns[code].items()), tuple(self._regions[code].items()), countries.get(code, ""))
            for code in sorted({*self._towns, *self._regions, *countries} - {0})
        }
        iso = {country.alpha_2 for country in pycountry.countries}
        # Two letters may be a country's code, but are too little to state that country.
        by_letters = {
            letters: Place(regions=(*self._letters[letters].items(), *[(letters, 0)] * (letters in iso)))
            for letters in sorted({*self._letters, *iso} - {"US"})
        }
        common = [
            code for code, count in word_counts.items() if count >= COMMON_WORD and not self._is_large(code, count)
        ]
        commonest = [code for code in common if word_counts[code] >= COMMONNESS_STEPS[-1]]
        return Places(by_code, by_letters, sorted(common), sorted(commonest))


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
        spare_codes = {name_code(entry.city)} | {
            sum(word.code for word in words) for parent in entry.parents for _, words in names.get(parent, ())
        }
        short_names = [
            (NameKind.SHORTENED, short)
            for _, words in names[entry.id]
            for short in shortened(words, spare_codes)
            if len(short) > 1 and not common_words.issuperset(word.code for word in short)
        ]
        for kind, words in names[entry.id] + short_names:
            code, rarest = sum(word.code for word in words), min(word_counts[word.code] for word in words)
            name = Name(
                row,
                max(kind, NameKind.OTHER) if is_withdrawn else kind,
                sum(rarest >= step for step in COMMONNESS_STEPS),
                holders[code] >= COMMONNESS_STEPS[0],
                words[0].code % index.OPENINGS,
                sum(word.spelling for word in words) % index.SPELLINGS,
            )
            key = code, row, name.opening, name.spelling
            filed[key] = min(name, filed.get(key, name))

    encoded, keys = list(map(institution, entries)), sorted(filed)
    sections = Sections(
        release,
        ids=memoryview("".join(rows).encode()),
        row_starts=as_bytes("I", list(accumulate(map(len, encoded), initial=0))),
        rows=memoryview(b"".join(encoded)),
        name_codes=as_bytes("Q", [key[0] for key in keys]),
        names=as_bytes("I", [filed[key].pack() for key in keys]),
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
