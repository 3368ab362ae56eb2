"""The model-labelled review of concepts in `review.tsv`. README.md, beside it, explains its columns."""

import csv
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from reference import Concept

from kg.concepts.disciplines import BITS
from kg.concepts.terms import term_of

_TABLE = Path(__file__).with_name("review.tsv")


class Verdict(StrEnum):
    ANYWHERE = "anywhere"
    FIELDS = "fields"
    TAGS = "tags"
    QUALIFIER = "qualifier"
    RARE = "rare"
    GENERIC = "generic"
    NEVER = "never"
    NONE = ""  # Only the concept's other names were reviewed.

    @property
    def trusts_the_name(self) -> bool:
        """Whether a text that has the concept's name may well mean the concept."""
        return self in (Verdict.ANYWHERE, Verdict.FIELDS, Verdict.TAGS, Verdict.GENERIC)


class Row(NamedTuple):
    name: str
    verdict: Verdict
    fields: int
    broader: str  # a name
    other_names: list[str]
    wrong_names: list[str]
    safe_names: list[str]


def phrase_key(name: str) -> str:
    return quote("-".join(word for word in term_of(name).split() if word[0].isalnum()))


def read_review(items: dict[str, Concept]) -> dict[str, Row]:
    """The rows by key. An id that is not that of the row's name in OpenAlex's table is refused."""
    rows: dict[str, Row] = {}
    with _TABLE.open(encoding="utf-8", newline="") as file:
        for line in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""):
            name, key = line["name"], line["item"] or phrase_key(line["name"])
            if line["item"] and (key not in items or items[key].name != name):
                raise SystemExit(f"{_TABLE.name}: {key} is not the item of '{name}'.")
            if key in rows:
                raise SystemExit(f"{_TABLE.name}: '{name}' has two rows.")
            fields = sum(BITS[each] for each in line["fields"].split())
            others, wrong, safe = (
                [*filter(None, line[f"{kind} names"].split("|"))] for kind in ("other", "wrong", "safe")
            )
            rows[key] = Row(name, Verdict(line["verdict"]), fields, line["broader"], others, wrong, safe)
    return rows
