"""Reads from a graph's file what is compared of its works. It serves every format version.

One pass over the file is quicker than loading it into a store, and leaves no index beside an old copy.
"""

from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from pyoxigraph import NamedNode

from kg.errors import InputError
from kg.model.iris import digest, is_inferred_series
from kg.model.namespaces import PREFIXES
from kg.query.display import expand
from kg.review.changes.fields import CITED_PROPERTIES, FIELDS, Tie, TiedThing
from kg.write.parsing import parse_file

_OTHER_PROPERTIES = """rdf:type owl:sameAs owl:versionInfo prov:wasDerivedFrom dcterms:isPartOf dcterms:publisher
    dcterms:creator dcterms:contributor pro:isDocumentContextFor pro:withRole pro:isHeldBy co:index kg:rawName foaf:name
    skos:prefLabel"""
_PUBLICATION, _ORGANIZATION = PREFIXES["kg"] + "Publication", PREFIXES["foaf"] + "Organization"
_ROLE_FIELDS = {PREFIXES["pro"] + role: f"{role}s" for role in ("author", "editor", "translator")}
_LIKENESS_FIELDS = ("title", *_ROLE_FIELDS.values(), *(FIELDS[name] for name in CITED_PROPERTIES))


class StoredWork(NamedTuple):
    values: dict[str, list[str]]  # by the field's name
    things: dict[Tie, list[TiedThing]]
    records: list[str]  # their ids, which are the same under every base
    aliases: list[str]

    @property
    def title(self) -> str:
        return "; ".join(self.values.get("title", ()))

    @property
    def likeness(self) -> int:
        """As an `Outline` has it."""
        values = [self.values.get(field) for field in _LIKENESS_FIELDS]
        return int(digest(repr(values).encode())[:15], 16) if self.title else 0


class StoredWorks(NamedTuple):
    works: dict[str, StoredWork]  # by IRI
    model_version: str


def stored_works(path: Path) -> StoredWorks:
    graph = _Statements(path)
    works = {iri: graph.work(iri) for iri, classes in graph.values["rdf:type"].items() if _PUBLICATION in classes}
    if not works:
        raise InputError(f"{path} has no publications. Name a graph that `kg build` wrote.")
    return StoredWorks(works, min(map(min, graph.values["owl:versionInfo"].values()), default=""))


class _Statements:
    def __init__(self, path: Path) -> None:
        # By property, and then by subject
        self.values: dict[str, dict[str, list[str]]] = {
            name: defaultdict(list) for name in (*FIELDS, *_OTHER_PROPERTIES.split())
        }
        by_predicate = {NamedNode(expand(name)): values for name, values in self.values.items()}
        quad: Any
        for quad in parse_file(path):
            if (values := by_predicate.get(quad.predicate)) is not None:
                values[quad.subject.value].append(quad.object.value)
        self._fields = [(field, self.values[name]) for name, field in FIELDS.items() if self.values[name]]
        self._organizations = {iri for iri, classes in self.values["rdf:type"].items() if _ORGANIZATION in classes}

    def work(self, iri: str) -> StoredWork:
        classes = [
            name.removeprefix(PREFIXES["fabio"]) for name in self._every("rdf:type", iri) if name != _PUBLICATION
        ]
        values = {field: sorted(by_subject[iri]) for field, by_subject in self._fields if iri in by_subject}
        values |= {"type": sorted(classes), **self._printed_names(iri)}
        venues = [whole for whole in self._every("dcterms:isPartOf", iri) if not is_inferred_series(whole)]
        contributors = [*self._every("dcterms:creator", iri), *self._every("dcterms:contributor", iri)]
        things = {
            Tie.VENUE: self._things(venues, "dcterms:title"),
            Tie.PUBLISHER: self._things(self._every("dcterms:publisher", iri), "skos:prefLabel"),
            Tie.ORGANIZATIONS: self._things(sorted(self._organizations.intersection(contributors)), "skos:prefLabel"),
        }
        records = [record.rpartition("/")[2] for record in self._every("prov:wasDerivedFrom", iri)]
        return StoredWork(values, things, records, self._every("owl:sameAs", iri))

    def _printed_names(self, work: str) -> dict[str, list[str]]:
        """People are compared as the work prints them, so linking them anew changes no work."""
        one, seats = self._one, []
        for role in self._every("pro:isDocumentContextFor", work):
            name = one("kg:rawName", role) or one("foaf:name", one("pro:isHeldBy", role))
            if name and (field := _ROLE_FIELDS.get(one("pro:withRole", role))):
                index = one("co:index", role)
                seats.append((field, len(index), index, name))
        names = defaultdict(list)
        for field, *_, name in sorted(seats):
            names[field].append(name)
        return names

    def _things(self, iris: list[str], naming: str) -> list[TiedThing]:
        return [TiedThing(iri, self._one(naming, iri)) for iri in iris]

    def _every(self, property: str, subject: str) -> list[str]:
        return self.values[property].get(subject) or []

    def _one(self, property: str, subject: str) -> str:
        return found[0] if (found := self.values[property].get(subject)) else ""
