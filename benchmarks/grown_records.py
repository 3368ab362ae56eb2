"""Grows the real OpenAlex works of the corpus, or the BibTeX entries of the examples, to any number.

The real records are gone through again and again. In each pass they get new identifiers and titles, so no copy is a
duplicate of another. A real author is replaced by the same invented person for four passes, and then by the next.
Abstracts, years, subjects, institutions, editors and OpenAlex's venues stay as they are.

Usage: KG_CORPUS=FOLDER python benchmarks/grown_records.py openalex|bibtex COUNT OUTPUT [SEED]
"""

import gzip
import random
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import bibtexparser
import orjson
from measure import shared

from kg.values.identifiers import orcid

_EXAMPLE_ENTRIES = Path(__file__).parent.parent / "examples/dblp-ppopp.bib"
_PASSES_OF_A_PERSON = 4
# So a quarter of the references cite a work of the file.
_CITABLE_IDS_PER_WORK = 4
# Shorter titles of random words would now and then be alike.
_FEWEST_TITLE_WORDS = 6
_AND = re.compile(r"\s+and\s+")


class Person(NamedTuple):
    name: str
    number: int

    @property
    def openalex_id(self) -> str:
        return f"https://openalex.org/A{7_000_000_000 + self.number}"

    @property
    def orcid_url(self) -> str:
        unchecked = "0009-{}-{}-{}".format(*re.findall(r".{3,4}", f"{self.number:011}"))
        return "https://orcid.org/" + next(filter(None, (orcid(unchecked + check) for check in "0123456789X")))


class Inventor:
    """Makes titles and people of the parts of real ones. Each part is as common as it really is."""

    def __init__(self, titles: Iterable[str], names: Iterable[str], rng: random.Random) -> None:
        self._rng = rng
        self._title_words = [word for title in titles for word in title.split() if _stands_alone(word)]
        whole_names = [words for words in map(str.split, names) if words[1:] and all(map(_braces_match, words))]
        self._given_names = [" ".join(words[:-1]) for words in whole_names]
        self._family_names = [words[-1] for words in whole_names]
        self._people: dict[tuple[str, int], Person] = {}

    def title_as_long_as(self, real_title: str) -> str:
        length = max(len(real_title.split()), _FEWEST_TITLE_WORDS)
        return " ".join(self._rng.sample(self._title_words, length))

    def stand_in(self, real_person: str, pass_number: int) -> Person:
        role = real_person, pass_number // _PASSES_OF_A_PERSON
        if role not in self._people:
            name = f"{self._rng.choice(self._given_names)} {self._rng.choice(self._family_names)}"
            self._people[role] = Person(name, len(self._people))
        return self._people[role]


def _braces_match(word: str) -> bool:
    return word.count("{") == word.count("}")


def _stands_alone(word: str) -> bool:
    """False for a LaTeX command and for part of a group in braces, which would change the words after it."""
    return _braces_match(word) and "\\" not in word


def openalex_works(count: int, rng: random.Random) -> Iterator[bytes]:
    with gzip.open(shared() / "corpus/openalex/works.jsonl.gz") as file:
        real_lines = list(file)
    titles, names = [], []
    for work in map(orjson.loads, real_lines):
        titles.append(work.get("title") or "")
        names += [authorship["author"].get("display_name") or "" for authorship in work["authorships"]]
    inventor = Inventor(titles, names, rng)
    for number in range(count):
        pass_number, position = divmod(number, len(real_lines))
        work = orjson.loads(real_lines[position])
        _renumber(work, number)
        title = inventor.title_as_long_as(titles[position])
        cited = rng.choices(range(_CITABLE_IDS_PER_WORK * count), k=len(work.get("referenced_works") or ()))
        work |= {"title": title, "display_name": title, "referenced_works": list(map(_work_id, cited))}
        for authorship in work["authorships"]:
            real = authorship["author"]
            _credit(authorship, inventor.stand_in(real.get("id") or real.get("display_name"), pass_number))
        yield orjson.dumps(work, option=orjson.OPT_APPEND_NEWLINE)


def _work_id(number: int) -> str:
    return f"https://openalex.org/W{8_000_000_000 + number}"


def _renumber(work: dict[str, Any], number: int) -> None:
    """Replaces all that identifies the real work. A work without a DOI stays without one."""
    doi = f"https://doi.org/10.5555/grown.{number}" if work.get("doi") else None
    work |= {"id": _work_id(number), "doi": doi, "ids": {"openalex": _work_id(number), "doi": doi}}
    addresses = {"landing_page_url": doi or f"https://example.org/works/{number}", "pdf_url": None}
    locations = (work.get("locations") or []) + [work.get(name) for name in ("primary_location", "best_oa_location")]
    for location in filter(None, locations):
        location |= addresses | dict.fromkeys(location.keys() & {"id", "doi"})


def _credit(authorship: dict[str, Any], person: Person) -> None:
    """The person gets only those identifiers that the real author has."""
    author = authorship["author"]
    authorship["raw_author_name"] = author["display_name"] = person.name
    if author.get("id"):
        author["id"] = person.openalex_id
    for holder, field in (author, "orcid"), (authorship, "raw_orcid"):
        if holder.get(field):
            holder[field] = person.orcid_url


def bibtex_entries(count: int, rng: random.Random) -> Iterator[bytes]:
    entries = bibtexparser.parse_file(str(_EXAMPLE_ENTRIES)).entries
    real = [{field.key: field.value for field in entry.fields} for entry in entries]
    names = [name for fields in real for name in _AND.split(fields.get("author", ""))]
    inventor = Inventor((fields["title"] for fields in real), names, rng)
    for number in range(count):
        pass_number, position = divmod(number, len(real))
        fields, key = dict(real[position]), f"{entries[position].key}-{pass_number}"
        doi = f"10.5555/{pass_number}.{fields['doi'].partition('/')[2]}"
        fields |= {"doi": doi, "url": f"https://doi.org/{doi}"}
        fields["biburl"] = f"https://dblp.org/rec/{key.removeprefix('DBLP:')}.bib"
        fields.pop("isbn", None)
        # Each pass has volumes of its own, and a volume's entry keeps the title that its papers give it.
        volume_field = "booktitle" if "booktitle" in fields else "title"
        fields[volume_field] = f"Series {pass_number}: {fields[volume_field]}"
        if volume_field != "title":
            fields["title"] = inventor.title_as_long_as(fields["title"])
        if "author" in fields:
            authors = (inventor.stand_in(name, pass_number).name for name in _AND.split(fields["author"]))
            fields["author"] = " and\n".join(authors)
        lines = ",\n".join(f"{name} = {{{value}}}" for name, value in fields.items())
        yield f"@{entries[position].entry_type}{{{key},\n{lines}\n}}\n".encode()


GROWERS = {"openalex": openalex_works, "bibtex": bibtex_entries}

if __name__ == "__main__":
    if len(sys.argv) not in (4, 5) or sys.argv[1] not in GROWERS:
        raise SystemExit(__doc__)
    kind, count, output, seed = [*sys.argv[1:], "1"][:4]
    # A run that is stopped must not leave a short file that a later run would take for the whole.
    unfinished = Path(f"{output}.part")
    with unfinished.open("wb") as file:
        file.writelines(GROWERS[kind](int(count), random.Random(seed)))
    unfinished.replace(output)
