"""Grows the real plain-text exports of Web of Science to any number of distinct records, with their references.

Each record is a real one with a new title, authors, DOI, pages and accession number. It keeps its journal, year,
addresses, abstract and number of references. A tenth of those cite other records of the file, and the rest cite
outside works, of which a few are cited often and most are cited once.

Usage: KG_CORPUS=FOLDER python benchmarks/wos_records.py COUNT OUTPUT [SEED]
"""

import random
import re
import sys
from pathlib import Path
from typing import NamedTuple

from measure import shared

Fields = dict[str, str]

_FIELD = re.compile(r"^([A-Z][A-Z0-9]) (.*(?:\n   .*)*)", re.M)
_NEXT_LINE = "\n   "
# These would tie a copy to the real record, or to its authors.
_LEFT_OUT = frozenset(["FN", "VR", "PM", "OI", "RI", "EM", "AR", "D2", "CA"])
_SYLLABLES = [first + vowel for first in "bdfghjklmnprstvwz" for vowel in "aeiou"]
_SHARE_INSIDE = 0.1
_SHARE_CITED_ONCE = 0.5
_SHARE_WITHOUT_ITS_DOI = 0.1


class Person(NamedTuple):
    family: str
    given: str

    @property
    def full(self) -> str:
        return f"{self.family}, {self.given}"

    @property
    def short(self) -> str:
        return f"{self.family}, {self.given[0]}"


class Grower:
    def __init__(self, real: list[Fields], count: int, seed: str) -> None:
        self._real, self._count, self._seed = real, count, seed
        self._words = sorted({word for fields in real for word in re.findall(r"[a-z]{4,}", fields["TI"].lower())})
        self._references = [line for fields in real for line in _lines(fields, "CR") if re.search(r", \d{4}, ", line)]

    def record(self, number: int) -> str:
        rng = random.Random(f"{self._seed} record {number}")
        model, authors = self._model(number), self._authors(number)
        fields = {tag: text for tag, text in model.items() if tag not in _LEFT_OUT}
        new_names = dict(zip(_lines(model, "AF"), (author.full for author in authors), strict=True))
        new_names |= zip(_lines(model, "AU"), (author.short for author in authors), strict=True)
        old_names = re.compile("|".join(map(re.escape, sorted(new_names, key=len, reverse=True))))
        for tag in fields.keys() & {"C1", "RP"}:
            fields[tag] = old_names.sub(lambda name: new_names[name[0]], fields[tag])
        fields["AU"] = _NEXT_LINE.join(author.short for author in authors)
        fields["AF"] = _NEXT_LINE.join(author.full for author in authors)
        fields["TI"] = " ".join(rng.sample(self._words, rng.randint(6, 14))).capitalize()
        fields["BP"], fields["EP"] = str(self._page(number)), str(self._page(number) + rng.randint(1, 11))
        fields["UT"] = f"WOS:9{number:014}"
        if "DI" in fields:
            fields["DI"] = _doi("inside", number)
        if "CR" in fields:
            cited = {self._reference(number, rng) for _ in _lines(model, "CR")}
            fields["CR"] = _NEXT_LINE.join(sorted(cited))
        return "".join(f"{tag} {text}\n" for tag, text in fields.items()) + "ER\n\n"

    def _model(self, number: int) -> Fields:
        return self._real[number % len(self._real)]

    def _page(self, number: int) -> int:
        """The copies of one record follow each other in its issue."""
        return 1 + 12 * (number // len(self._real))

    def _authors(self, number: int) -> list[Person]:
        """A person writes about two of the papers."""
        rng = random.Random(f"{self._seed} authors {number}")
        wanted = len(_lines(self._model(number), "AU"))
        return [_person(each) for each in rng.sample(range(2 * self._count + wanted), wanted)]

    def _reference(self, citing: int, rng: random.Random) -> str:
        gives_doi = rng.random() > _SHARE_WITHOUT_ITS_DOI
        if rng.random() < _SHARE_INSIDE:
            cited = int(self._count * rng.random() ** 2)
            if cited != citing and self._model(cited)["PY"] <= self._model(citing)["PY"]:
                return self._inside(cited, gives_doi)
        pool = 20 * self._count
        is_rare = rng.random() < _SHARE_CITED_ONCE
        return self._outside(rng.randrange(pool, 50 * pool) if is_rare else int(pool ** rng.random()), gives_doi)

    def _inside(self, number: int, gives_doi: bool) -> str:
        model, first = self._model(number), self._authors(number)[0]
        parts = [first.short.replace(",", ""), model["PY"], model.get("J9") or _lines(model, "SO")[0][:20].strip()]
        parts += [f"V{model['VL']}"] if "VL" in model else []
        parts += [f"P{self._page(number)}"]
        parts += [f"DOI {_doi('inside', number)}"] if gives_doi and "DI" in model else []
        return ", ".join(parts)

    def _outside(self, number: int, gives_doi: bool) -> str:
        """A real reference with a new author, page and DOI."""
        real = self._references[number % len(self._references)]
        place, has_doi, _ = re.split(r", (?=\d{4}, )", real, maxsplit=1)[1].partition(", DOI ")
        place = re.sub(r", P\d+$", f", P{1 + number * 7919 % 2000}", place)
        doi = f", DOI {_doi('outside', number)}" if has_doi and gives_doi else ""
        return f"{_person(number).short.replace(',', '')}, {place}{doi}"


def _person(number: int) -> Person:
    # Multiplying by a prime spreads neighbouring numbers over all the syllables.
    rest, syllables = number * 2_654_435_761, []
    for _ in range(5):
        rest, position = divmod(rest, len(_SYLLABLES))
        syllables.append(_SYLLABLES[position])
    return Person("".join(syllables[:3]).title(), "".join(syllables[3:]).title())


def _doi(group: str, number: int) -> str:
    return f"10.5555/{group}.{number}"


def _lines(fields: Fields, tag: str) -> list[str]:
    return fields[tag].split(_NEXT_LINE) if tag in fields else []


def write(count: int, output: Path, seed: str = "1") -> None:
    real: list[Fields] = []
    for path in sorted((shared() / "corpus/exports/wos-plain").glob("*.txt")):
        records = (dict(_FIELD.findall(text)) for text in path.read_text(encoding="utf-8-sig").split("\nER\n"))
        real += [fields for fields in records if fields.keys() >= {"AU", "AF", "TI", "SO", "PY"}]
    random.Random(seed).shuffle(real)
    grower = Grower(real, count, seed)
    with output.open("w", encoding="utf-8-sig") as file:
        file.write("FN Clarivate Analytics Web of Science\nVR 1.0\n")
        file.writelines(map(grower.record, range(count)))
        file.write("EF\n")


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        raise SystemExit(__doc__)
    write(int(sys.argv[1]), Path(sys.argv[2]), *sys.argv[3:])
