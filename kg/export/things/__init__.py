"""What a graph says of each thing. It comes straight from the file that a build wrote, or else from the store."""

from collections.abc import Collection, Iterator, Sequence
from typing import Protocol

ROLES = "pro:isDocumentContextFor"
ROLE_TERMS = "pro:withRole", "pro:isHeldBy", "co:index", "kg:rawName", "kg:rawFamilyName"


class Values(Protocol):
    """A `term` is a property's prefixed name, or "a". A value is a whole IRI, or a literal's text."""

    iri: str

    def one(self, term: str) -> str:
        """The value that is first in the alphabet, or nothing."""

    def every(self, term: str) -> list[str]:
        """The values, sorted."""


class Resource(Values, Protocol):
    def linked(self, term: str) -> Sequence["Resource"]:
        """The things, other than roles, that the values name, in the same order."""

    def roles(self) -> list[tuple[str, ...]]:
        """For each of a work's roles, its value of each of the `ROLE_TERMS`, and then its key for `rest_of_role`.

        Most things in a graph are roles, and making a `Resource` of each would take half of an export's time.
        """

    def rest_of_role(self, key: str) -> "Resource":
        """A role's other values. Roles that have the same ones may share a key."""

    def target(self, path: str, iri: str) -> "Resource":
        """One of the things, other than roles and records, that a term or a path such as "a:b/c:d" leads to."""


class Things(Protocol):
    def named(self, iris: Collection[str]) -> Iterator[Resource]:
        """One thing for each IRI. If the graph does not describe it, it has no values."""

    def of_class(self, name: str) -> list[str]:
        """The sorted IRIs of the things of this class, such as "kg:Publication"."""
