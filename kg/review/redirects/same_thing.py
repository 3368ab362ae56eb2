"""Whether the thing that an earlier IRI named is the one that its records now lead to. It holds for every kind."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from kg.match.edits import is_respelled_name
from kg.match.summary import SEPARATOR
from kg.match.venues.series_names import series_name
from kg.model.iris import HASH_LENGTH
from kg.review.schema import Mark, Sort
from kg.values.identifiers import tidy_doi

MINTED_END = (
    rf"(?:work|person|venue|series|organization|cited)/[0-9a-f]{{{HASH_LENGTH}}}$"  # for Python and DuckDB alike
)
_MINTED_END = re.compile(MINTED_END)
# The scheme of an IRI is its host. Each database that gives accession numbers is a scheme of its own.
_SCHEME = re.compile(r"https?://[^/]+|(?:accession:)?[^:]+")
_NOT_REGISTERED = ("title:", "key:")


@dataclass
class MarkedThing:
    """All marks of one IRI. A thing that a verdict has joined has the identifiers of each of its parts."""

    iri: str
    identifiers: set[str] = field(default_factory=set)  # IRIs and typed ones alike
    traits: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    sorts: set[Sort] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.identifiers |= registered([self.iri])

    def add(self, mark: Mark) -> None:
        self.identifiers |= registered([*mark.iris.split(), *mark.identifiers.split(SEPARATOR)])
        self.traits.update(filter(None, mark.traits.split(SEPARATOR)))
        self.names.update(filter(None, [mark.name]))
        self.sorts.add(mark.sort)

    @property
    def is_serial(self) -> bool:
        return bool(self.sorts) and self.sorts <= {Sort.SERIAL, Sort.SERIES}

    @property
    def is_one_volume(self) -> bool:
        return Sort.VOLUME in self.sorts and Sort.SERIAL not in self.sorts and "year" in _schemes(self.traits)

    def has_iri_of(self, other: "MarkedThing") -> bool:
        return tidy_doi(other.iri) in self.identifiers


def is_minted(iri: str) -> bool:
    return bool(_MINTED_END.search(iri))


def registered(identifiers: Iterable[str]) -> set[str]:
    """Those that a registry has given."""
    return {
        tidy_doi(each) for each in identifiers if each and not each.startswith(_NOT_REGISTERED) and not is_minted(each)
    }


def are_at_odds(ours: set[str], theirs: set[str]) -> bool:
    """Whether both have values in some scheme, such as ISSNs, and none of those in common."""
    return bool((_schemes(ours) & _schemes(theirs)) - _schemes(ours & theirs))


def is_same_thing(old: MarkedThing, new: MarkedThing, needs_a_name: bool) -> bool:
    """A work or a person is known by its records. A record can leave a journal or a publisher, which need a name."""
    if new.has_iri_of(old):
        return True
    if are_at_odds(old.identifiers, new.identifiers) or _are_part_and_whole(old, new):
        return False
    if old.identifiers & new.identifiers:
        return True
    if are_at_odds(old.traits, new.traits):
        return False
    # A series of conferences is named after their proceedings.
    names = new.names | {series_name(name) for name in new.names if Sort.SERIES in old.sorts and new.is_serial}
    return not needs_a_name or any(is_respelled_name(ours, theirs) for ours in old.names for theirs in names)


def _are_part_and_whole(old: MarkedThing, new: MarkedThing) -> bool:
    """A volume may bear the name of its series. But a book is often taken for a journal, which then has no ISSN."""
    if old.is_serial:
        return new.is_one_volume and "issn" in _schemes(old.identifiers)
    return old.is_one_volume and new.is_serial


def _schemes(values: set[str]) -> set[str]:
    return {scheme[0] for value in values if (scheme := _SCHEME.match(value))}
