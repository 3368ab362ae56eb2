"""Turns the words after `kg correct` into rows, by finding in the graph the things that they name."""

from collections.abc import Mapping
from typing import NamedTuple

from kg.errors import InputError, QueryError
from kg.model.corrections import BY_DECISION, SpelledKind, Verdict
from kg.model.problems import quoted
from kg.query import lookup
from kg.query.display import shorten
from kg.query.results import Engine
from kg.query.search.entries import IndexFor
from kg.resolve.spill.tables import literal
from kg.review.evidence.stored_evidence import StoredEvidence
from kg.review.evidence.typed_names import NamedThing, described, records_named, things_named
from kg.review.name_forms import WORK, as_iri, kind_of, minted_hash, without_kind
from kg.review.sheets.sheet_rows import EVERY_WORK
from kg.values import identifiers

_HAS_CONCEPT = "ASK {{ {} dcterms:subject|kg:mentions|fabio:hasSubjectTerm <{}> }}"
_MENTIONS = """
    SELECT ?work ?person ?name ?printed ?position {{
        {} ?role pro:isHeldBy ?person ; co:index ?position . ?work pro:isDocumentContextFor ?role ; a kg:Publication .
        ?person foaf:name ?name OPTIONAL {{ ?role kg:rawName ?printed }}
    }} ORDER BY ?work ?person
"""


Cells = dict[str, str]  # of a row, by column


class _Side(NamedTuple):
    cell: str
    thing: NamedThing


class RowMaker:
    def __init__(self, evidence: StoredEvidence, run: Engine, index_for: IndexFor) -> None:
        self._evidence, self._run, self._index_for = evidence, run, index_for

    def rows(self, verdict: Verdict, words: list[str]) -> tuple[list[Cells], str]:
        """The rows, and a note that says in words what they mean."""
        if verdict is Verdict.NOT:
            return self._denial(*words)
        left = self._side(words[0])
        if verdict is Verdict.OMIT:
            return [{"left": cell} for cell in self._all_names(left)], f"omit {_shown(left)}"
        if verdict is Verdict.SET:
            note = f"the {words[1]} of {_shown(left)} is {quoted(words[2]) if words[2] else 'removed'}"
            return [{"left": left.cell, "field": words[1], "value": words[2]}], note
        right = self._side(words[1])
        if left.cell == right.cell or (verdict is Verdict.SAME and left.thing.iri == right.thing.iri):
            raise InputError(f"Both names are of {_shown(left)} already. `kg explain` lists its records or spellings.")
        note = f"{_shown(left)} is {'not ' * (verdict is Verdict.DIFFERENT)}{_shown(right)}"
        return [{"left": left.cell, "right": right.cell}], note

    def _all_names(self, side: _Side) -> list[str]:
        """A DOI or an OpenAlex id names only the records that have it, and the work's others have to go too."""
        records = self._records(side.thing.iri)
        is_complete = side.cell in records or len(records) < 2 or minted_hash(side.cell)
        return [side.cell] if is_complete else [side.cell, *records]

    def _records(self, work: str) -> list[str]:
        select = f"SELECT other FROM evidence WHERE sort = 'record' AND about = {literal(work)} ORDER BY other"
        return [name for (name,) in self._evidence.rows(select)]

    def _side(self, name: str) -> _Side:
        """A record or a spelling is named as such. Any other name becomes its thing's IRI."""
        if len(records := records_named(name, self._evidence)) == 1:
            return _Side(records[0][0], described(records[0][1], self._run))
        if records:
            raise QueryError("\n  ".join([f"{quoted(name)} names several records. Choose one:", *dict(records)]))
        try:
            things = things_named(name, self._evidence, self._run, self._index_for)
        except QueryError:
            # A spelling can be given to an organisation that is not yet in the graph.
            if ror := identifiers.ror(as_iri(name)):
                return _Side(shorten(ror), NamedThing(SpelledKind.ORGANIZATION, ror, ""))
            raise
        if len(things) > 1:
            choices = [f"{shorten(thing.iri)}  {thing.name}" for thing in things]
            raise QueryError("\n  ".join([f"{quoted(name)} names several things. Choose one:", *choices]))
        (thing,) = things
        kind, text = without_kind(name)
        if kind and (kind is SpelledKind.KEYWORD or self._is_a_spelling(kind, text)):
            return _Side(f"{kind}:{text}", thing)
        if thing.kind == WORK and self._has_a_set_doi(thing.iri):
            # In the input, that DOI may be another work's.
            return _Side(self._records(thing.iri)[0], thing)
        short = shorten(thing.iri)
        return _Side(short if kind_of(short) == thing.kind else f"{thing.kind}:{short}", thing)

    def _has_a_set_doi(self, work: str) -> bool:
        return bool(
            self._evidence.rows(f"FROM evidence WHERE (sort, one, about) = ('corrected', 'doi', {literal(work)})")
        )

    def _is_a_spelling(self, kind: SpelledKind, text: str) -> bool:
        wanted = f"sort = 'spelling' AND one = '{kind}' AND lower(other) = lower({literal(text)})"
        return bool(self._evidence.rows(f"FROM evidence WHERE {wanted} LIMIT 1"))

    def _denial(self, work_name: str, name: str) -> tuple[list[Cells], str]:
        work = None if work_name.lower() in EVERY_WORK else self._side(work_name)
        if work and work.thing.kind != WORK:
            raise InputError(f"{_shown(work)} is no work of the collection")
        if work and (denial := self._denial_of_author(work, name)):
            return denial
        iri, note = lookup.find("concept", name.removeprefix("concept:"), self._run, self._index_for)
        if not iri:
            raise QueryError(note)
        concept = _Side(shorten(iri), described(iri, self._run))
        if not self._run(_HAS_CONCEPT.format(f"<{work.thing.iri}>" if work else "[]", iri)):
            raise InputError(
                f"{_shown(work) if work else 'The collection'} does not have the concept {_shown(concept)}"
            )
        whom = f"{_shown(work)} is not" if work else "no work is"
        return [{"left": work.cell if work else "all", "right": concept.cell}], f"{whom} about {_shown(concept)}"

    def _denial_of_author(self, work: _Side, name: str) -> tuple[list[Cells], str] | None:
        """None if no author of the work has that name."""
        authors = self._mentions(f"VALUES ?work {{ <{work.thing.iri}> }}")
        own = [row for row in authors if name in (row["name"], row["printed"]) or as_iri(name) == row["person"]]
        if not own:
            return None
        person = str(own[0]["person"])
        if not (rights := self._names_of_person(person, work.thing.iri)):
            raise InputError(f"{quoted(name)} has no other work, and so is joined to nobody")
        left = self._naming("left", own[0])
        return [left | right for right in rights], f"that author of {_shown(work)} is not {quoted(str(own[0]['name']))}"

    def _names_of_person(self, person: str, leaving: str) -> list[Cells]:
        """The right side of each row that it takes to part a work from a person. Mostly one is enough."""
        joins = self._evidence.rows(
            f"SELECT one, other, facts[1] = '{BY_DECISION}' FROM evidence "
            f"WHERE sort = 'person' AND about = {literal(person)} ORDER BY ALL"
        )
        partners = {work for *works, is_decided in joins if leaving in works and not is_decided for work in works}
        # A row speaks of a person whom the build has found, and the user may have joined several of those.
        decided = {work for *works, is_decided in joins if is_decided for work in works}
        others = [row for row in self._mentions(f"VALUES ?person {{ <{person}> }}") if row["work"] != leaving]
        named = [row for row in others if row["work"] in decided]
        if minted_hash(person):
            # A minted IRI may go with the mention that leaves, so another mention stands for the person.
            named += sorted(others, key=lambda row: row["work"] not in partners)[:1]
            names = []
        else:
            # The author may be held by an identifier of a second registry, which an empty side denies.
            names = [{"right": shorten(person)}, *([{}] if joins and not partners and leaving not in decided else [])]
        # The position keeps "A is not B" from having the subject of "B is not A", whose row it would replace.
        mentions = {row["work"]: row for row in named}.values()
        return names + [self._naming("right", row) | {"right_author": str(row["position"])} for row in mentions]

    def _mentions(self, values: str) -> list[Mapping[str, object]]:
        return list(self._run(_MENTIONS.format(values)))

    def _naming(self, side: str, mention: Mapping[str, object]) -> Cells:
        record = self._records(str(mention["work"]))[0]
        return {side: record, f"{side}_name": str(mention["printed"] or mention["name"])}


def _shown(side: _Side) -> str:
    is_a_spelling = without_kind(side.cell)[0] and side.thing.iri != as_iri(without_kind(side.cell)[1])
    return quoted(without_kind(side.cell)[1] if is_a_spelling else side.thing.name or side.cell)
