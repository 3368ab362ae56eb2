"""The things of any graph, through SPARQL."""

from collections.abc import Collection, Iterator
from itertools import chain

from kg.export.things import ROLE_TERMS, ROLES
from kg.export.things.properties import Properties
from kg.query.results import Engine


class StoredThings:
    def __init__(self, run: Engine) -> None:
        self._run = run
        self._all = _Group(self, Properties(run, None))

    def named(self, iris: Collection[str]) -> Iterator["_StoredThing"]:
        group = self.group(iris)
        return (_StoredThing(iri, group) for iri in iris)

    def of_class(self, name: str) -> list[str]:
        return sorted(iri for (iri,) in self._all.properties.rows("?thing", f"?thing a {name}"))

    def group(self, iris: Collection[str]) -> "_Group":
        properties = Properties(self._run, iris)
        return self._all if properties.is_of_all_things else _Group(self, properties)


class _Group:
    """Things that are asked about together, so that one query fetches a property for all of them."""

    def __init__(self, things: StoredThings, properties: Properties) -> None:
        self._things, self.properties = things, properties
        self._linked: dict[str, _Group] = {}

    def linked(self, term: str) -> "_Group":
        if self.properties.is_of_all_things:
            return self
        if term not in self._linked:
            self._linked[term] = self._things.group(set(chain.from_iterable(self.properties.lists(term).values())))
        return self._linked[term]


class _StoredThing:
    __slots__ = "_group", "iri"

    def __init__(self, iri: str, group: _Group) -> None:
        self.iri, self._group = iri, group

    def one(self, term: str) -> str:
        return self._group.properties.firsts(term).get(self.iri, "")

    def every(self, term: str) -> list[str]:
        return self._group.properties.every(term, self.iri)

    def linked(self, term: str) -> list["_StoredThing"]:
        return [self.target(term, iri) for iri in self.every(term)]

    def roles(self) -> list[tuple[str, ...]]:
        columns = list(map(self._group.linked(ROLES).properties.firsts, ROLE_TERMS))
        return [(*[values.get(iri, "") for values in columns], iri) for iri in self.every(ROLES)]

    def rest_of_role(self, key: str) -> "_StoredThing":
        return self.target(ROLES, key)

    def target(self, path: str, iri: str) -> "_StoredThing":
        return _StoredThing(iri, self._group.linked(path))
