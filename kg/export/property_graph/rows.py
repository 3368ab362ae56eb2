"""The nodes and edges of a graph's works."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from kg.export.property_graph import schema
from kg.export.property_graph.schema import Table
from kg.export.things import Resource, Things
from kg.export.works.loading import AUTHOR, EDITOR, TRANSLATOR
from kg.export.works.whole import (
    Body,
    Concept,
    Holder,
    Reference,
    Venue,
    WholeWork,
    body_of,
    concept_of,
    usual_keywords,
)
from kg.values.countries import country_name

Node = TypeVar("Node")
Row = Sequence[str]

_ROLES = {AUTHOR: schema.AUTHORED, EDITOR: schema.EDITED, TRANSLATOR: schema.TRANSLATED}


class Rows:
    """Works and edges are written as they come. The nodes that they share are gathered, and written by `finish`."""

    def __init__(self, things: Things, write: Callable[[Table, Iterable[Row]], None]) -> None:
        self._things, self._write = things, write
        self._usual_keywords = usual_keywords(things)
        self._people: dict[str, Holder] = {}
        self._bodies: set[str] = set()
        self._venues: dict[str, Venue] = {}
        self._concepts: set[str] = set()
        self._references: dict[str, Reference] = {}
        self._keywords: set[str] = set()
        self._countries: set[str] = set()

    def add(self, whole: WholeWork) -> None:
        self._write(schema.WORK, [_work_row(whole)])
        self._add_contributors(whole)
        self._add_organizations(whole)
        self._add_content(whole)
        if venue := whole.venue:
            self._venues[venue.iri] = venue
            self._link(schema.PUBLISHED_IN, whole, [venue.iri])
        self._references.update([(each.iri, each) for each in whole.references if not each.is_in_graph])
        self._link(schema.CITES, whole, whole.cited)

    def finish(self) -> None:
        write = self._write
        write(schema.WORK, map(_reference_row, self._references.values()))
        write(schema.PERSON, map(_person_row, self._people.values()))
        write(schema.VENUE, ((each.iri, each.title, each.type or "") for each in self._venues.values()))
        write(schema.KEYWORD, zip(sorted(self._keywords)))
        write(schema.COUNTRY, ((code, country_name(code)) for code in sorted(self._countries)))
        bodies = self._with_all_above(self._bodies, "org:transitiveSubOrganizationOf", schema.PART_OF)
        write(schema.ORGANIZATION, map(_body_row, map(body_of, bodies)))
        concepts = self._with_all_above(self._concepts, "skos:broader", schema.BROADER)
        write(schema.CONCEPT, map(_concept_row, map(concept_of, concepts)))

    def _add_contributors(self, whole: WholeWork) -> None:
        work = whole.work.iri
        for role, contributors in whole.contributors.items():
            seats, affiliations = [], []
            for position, each in enumerate(contributors, 1):
                if (holder := each.holder).is_person:
                    self._people[holder.iri] = holder
                    seats.append((holder.iri, work, str(position), _flag(each.is_corresponding)))
                    affiliations += [(holder.iri, body.iri, work) for body in each.organizations]
                else:
                    self._bodies.add(holder.iri)
                    self._write(schema.CONTRIBUTED_TO, [(holder.iri, work, role.rpartition("/")[2], str(position))])
            self._write(_ROLES[role], seats)
            self._write(schema.AFFILIATED_WITH, affiliations)

    def _add_organizations(self, whole: WholeWork) -> None:
        self._link(schema.WRITTEN_AT, whole, bodies := [body.iri for body in whole.organizations()])
        self._link(schema.WRITTEN_IN, whole, countries := whole.countries())
        self._countries.update(countries)
        self._bodies.update(bodies, [funder.iri for funder in whole.funders])
        for funder in whole.funders:
            grants = "; ".join([grant.number for grant in whole.grants if grant.funder == funder.iri])
            self._write(schema.FUNDED_BY, [(whole.work.iri, funder.iri, grants)])

    def _add_content(self, whole: WholeWork) -> None:
        work, usual = whole.work, self._usual_keywords
        is_by_authors = {usual.get(each, each): False for each in work.index_keywords}
        is_by_authors |= {usual.get(each, each): True for each in work.keywords}
        self._keywords.update(is_by_authors)
        self._write(schema.HAS_KEYWORD, [(work.iri, keyword, _flag(own)) for keyword, own in is_by_authors.items()])
        tables = {schema.HAS_SUBJECT: whole.subjects, schema.HAS_TOPIC: whole.topics, schema.MENTIONS: whole.mentions}
        for table, concepts in tables.items():
            self._concepts.update(iris := [each.iri for each in concepts])
            self._link(table, whole, iris)

    def _link(self, table: Table, whole: WholeWork, targets: list[str]) -> None:
        iri = whole.work.iri
        self._write(table, [(iri, target) for target in targets])

    def _with_all_above(self, iris: set[str], term: str, edges: Table) -> Iterable[Resource]:
        """These things and those that the term leads to in any number of steps. Writes an edge for each step."""
        seen, waiting = set(iris), sorted(iris)
        while waiting:
            things = list(self._things.named(waiting))
            steps = [(thing.iri, above) for thing in things for above in thing.every(term)]
            self._write(edges, steps)
            yield from things
            waiting = sorted({above for _, above in steps} - seen)
            seen.update(waiting)


def _flag(is_true: bool) -> str:
    return "true" if is_true else "false"


def _work_row(whole: WholeWork) -> Row:
    work = whole.work
    return (
        *(work.iri, _flag(True), work.title, work.date[:4].lstrip("0"), work.doi),
        *(
            work.kind,
            work.date,
            work.volume,
            work.issue,
            work.pages("-"),
            work.plain["language"],
            work.plain["abstract"],
        ),
        *(work.citations, _flag(work.is_retracted), work.id, ""),
    )


def _reference_row(cited: Reference) -> Row:
    return (
        *(cited.iri, _flag(False), cited.title, str(cited.year or ""), cited.doi),
        *("", "", cited.volume, "", cited.page, "", ""),
        *("", "", "", cited.label),
    )


def _person_row(person: Holder) -> Row:
    name = person.name
    return person.iri, name.in_reading_order(), "" if name.corporate else name.family, name.given, person.orcid


def _body_row(body: Body) -> Row:
    return body.iri, body.name, body.country, body.type


def _concept_row(concept: Concept) -> Row:
    return concept.iri, concept.label, _flag(concept.is_generic)
