"""The records of a real file, and a copy of them in which people have no identifiers."""

import json
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from kg.model.problems import Log
from kg.model.records import Contributor, Record
from kg.read import formats
from kg.read.files.inputs import find
from kg.read.files.opening import open_input
from kg.values.text import squash

# Whether the names of the record with this number are cut to initials
Cut = Callable[[int], bool]
CUTS: dict[str, Cut] = {"printed": lambda _: False, "initials": lambda _: True, "half": lambda number: number % 2 == 1}


def records_of(path: Path) -> list[Record]:
    with tempfile.TemporaryDirectory() as scratch:
        chunks = [chunk for file in find([str(path)], scratch) for chunk in open_input(file, scratch).chunks]
        read = (each for chunk in formats.prepare(chunks, map) for each in formats.read(chunk, Log("")))
        return [each for each in read if isinstance(each, Record)]


def write_without_ids(sources: list[Path], target: Path, cut: Cut) -> dict[tuple[str, int], tuple[Path, Contributor]]:
    """Writes CSL-JSON, and returns the file and the author as first read, for each record's key and position from 1.

    Records that share a title are left out, so that no works are merged.
    """
    records = [(source, record) for source in sources for record in records_of(source)]
    titles = Counter(squash(record.title) for _, record in records)
    items, authors = [], {}
    for number, (source, record) in enumerate(each for each in records if titles[squash(each[1].title)] == 1):
        key = f"{target.stem}-{number}"
        people = [each for each in record.authors if not each.corporate and " " in each.name_key]
        authors |= {(key, position): (source, person) for position, person in enumerate(people, 1)}
        items.append(
            {
                "id": key,
                "type": "article-journal",
                "title": record.title,
                "abstract": record.abstract,
                "container-title": record.container.title if record.container else "",
                "issued": record.date[:4],
                "author": [_as_csl(person, cut(number)) for person in people],
            }
        )
    target.write_text(json.dumps(items))
    return authors


def _as_csl(person: Contributor, is_cut: bool) -> dict[str, object]:
    *given, family = person.name_key.title().split()
    printed = " ".join(f"{word[0]}." if is_cut or len(word) == 1 else word for word in given)
    return {"family": family, "given": printed, "affiliation": list(person.affiliations)}
