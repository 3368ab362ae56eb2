"""OpenAlex's tables of concepts and topics (CC0), and Wikidata's pruned subclass edges (CC0)."""

import csv
import gzip
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

# Concepts with lower ids were made from Wikipedia's articles. The later ones are phrases that were attached by guess.
_FIRST_GUESSED_ID = 2_900_000_000


class Concept(NamedTuple):
    key: str
    name: str
    description: str = ""
    id: int = 0  # at OpenAlex; a phrase has none
    works: int = 0

    @property
    def is_guessed(self) -> bool:
        return self.id >= _FIRST_GUESSED_ID


class Topic(NamedTuple):
    keywords: list[str]
    summary: str
    field: str


def read_concepts(folder: Path) -> list[list[Concept]]:
    """The concepts of each item. The first has the item's own name."""
    by_item = defaultdict(list)
    for row in _rows(folder / "openalex-concepts.csv.gz"):
        name, description = (" ".join(row[column].split()) for column in ("concept_name", "description"))
        key = row["wikidata"].rpartition("/")[2]
        by_item[key].append(Concept(key, name, description, int(row["concept_id"]), int(row["works_count"])))
    return [sorted(some, key=lambda each: (each.is_guessed, -each.works, each.id)) for some in by_item.values()]


def read_topics(folder: Path) -> list[Topic]:
    return [
        Topic([each.strip() for each in row["keywords"].split(";")], row["summary"], row["field_name"])
        for row in _rows(folder / "openalex-topics.csv.gz")
    ]


def read_superclasses(folder: Path) -> dict[str, list[str]]:
    found = defaultdict(list)
    for row in _rows(folder / "wikidata-subclass-wikc.tsv.gz", delimiter="\t"):
        found[row["child"]].append(row["parent"])
    return found


def _rows(path: Path, delimiter: str = ",") -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))
