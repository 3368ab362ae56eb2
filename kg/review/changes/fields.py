"""What is compared of a work, and what the totals mean."""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct

from kg.model.records import PLAIN_FIELDS

# The name of each field, by its property. What a build works out from these, such as kg:year, is no field of its own.
FIELDS = {
    "dcterms:title": "title",
    "dcterms:issued": "date",
    **{field.declared.term: name for name, field in PLAIN_FIELDS.items()},
    "prism:isbn": "isbn",
    "prism:issn": "issn",
    "dcterms:identifier": "identifiers",
    "dcterms:subject": "subjects",
    "fabio:hasSubjectTerm": "topics",
    "dcterms:license": "license",
    "dcterms:accessRights": "access",
    "kg:isRetracted": "retracted",
}
# With its title and its people, these say which work it is even if its identifiers were wrong.
CITED_PROPERTIES = ("dcterms:issued", "prism:volume", "prism:issueIdentifier", "prism:startingPage")


class Tie(StrEnum):
    """The fields whose values are things with IRIs of their own, which may move while the work stays as it is."""

    VENUE = auto()
    PUBLISHER = auto()
    ORGANIZATIONS = auto()  # corporate authors, and other contributing bodies


class TiedThing(NamedTuple):
    iri: str
    name: str  # or its checksum


def are_same_things(old: Sequence[TiedThing], new: Sequence[TiedThing], follow: Callable[[str], str]) -> bool:
    """A thing is still there if it has kept its name, or if its IRI leads to one of the new ones."""
    pairs = [
        (one, other)
        for one in old
        for other in new
        if other.iri in (one.iri, follow(one.iri)) or (one.name and one.name == other.name)
    ]
    return {one for one, _ in pairs} == set(old) and {other for _, other in pairs} == set(new)


class Totals(Struct):
    """The old graph's works, plus those added, less those removed and merged, are the new graph's."""

    added: int = 0
    removed: int = 0
    merged: int = 0  # Two works that have become one count as one.
    changed: int | None = 0  # None if the old graph's build left no checksums

    def __str__(self) -> str:
        counted = f"{self.added:,} added, {self.removed:,} removed, {self.merged:,} merged"
        return counted if self.changed is None else f"{counted}, {self.changed:,} changed"
