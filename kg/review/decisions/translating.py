"""Turns the user's decisions into corrections that linking can apply.

A decision that was applied gets the current descriptions of its records written into its row.
"""

from itertools import product

from kg.errors import InputError
from kg.model.corrections import (
    Author,
    Corrections,
    DeniedConcept,
    NamedWork,
    PersonCorrection,
    Setting,
    SpelledKind,
    SpellingCorrection,
    Verdict,
    WholePerson,
    WorkCorrection,
)
from kg.model.problems import quoted
from kg.resolve.spill.tables import Tables
from kg.review import schema
from kg.review.decisions.named_mentions import mentions_named
from kg.review.decisions.named_records import NamedRecords, Unusable
from kg.review.decisions.named_things import NamedThings, note_citation_keys, record_sides
from kg.review.decisions.set_identifiers import SetIdentifiers, join_works_of_one_doi
from kg.review.decisions.thesaurus import read_thesaurus
from kg.review.history.identities import History
from kg.review.name_forms import PERSON, WORK, as_iri, kind_of, minted_hash
from kg.review.naming import describe
from kg.review.sheets.row_faults import fault_of_kinds
from kg.review.sheets.sheet_rows import SIDES, SheetRow
from kg.values import identifiers


def corrections_for(decisions: list[SheetRow], tables: Tables, history: History) -> Corrections:
    """Makes `pins`. A decision's number is its place in the list."""
    corrections = Corrections()
    if not decisions:
        tables.fill(schema.PINS, [])
        return corrections
    lines = {number: row for number, row in enumerate(decisions) if row.verdict is Verdict.REPLACE}
    rows = {number: row for number, row in enumerate(decisions) if number not in lines}
    # The thesaurus comes first, so that any other row outranks it.
    read_thesaurus(lines, corrections, tables)
    note_citation_keys(rows.values(), tables)
    translation = _Translation(list(rows.values()), corrections, tables, history)
    for number, row in rows.items():
        if fault := fault_of_kinds(row):
            raise InputError(f"{row.place}: {fault}")
        try:
            translation.add(number, row)
        except Unusable as reason:
            corrections.unused[number] = str(reason)
    join_works_of_one_doi(corrections, tables)
    tables.fill(schema.PINS, translation.records.pins())
    return corrections


class _Translation:
    """A side of a row names either a record, which `NamedRecords` finds, or a whole thing, which `NamedThings` does."""

    def __init__(self, rows: list[SheetRow], corrections: Corrections, tables: Tables, history: History) -> None:
        self._corrections, self._tables = corrections, tables
        self._record_sides = {row: record_sides(row) for row in rows}
        self.records = NamedRecords([(row, side) for row in rows for side in self._record_sides[row]], tables, history)
        others = [row[side] for row in rows for side in SIDES if row[side] and side not in self._record_sides[row]]
        self._things = NamedThings(others, tables)
        self._identifiers = SetIdentifiers(rows)

    def add(self, number: int, row: SheetRow) -> None:
        if row.kind == WORK:
            self._decide_on_works(number, row)
        elif row.kind == PERSON:
            self._decide_on_people(number, row)
        else:
            self._decide_on_spellings(number, row, SpelledKind(row.kind))

    def _decide_on_works(self, number: int, row: SheetRow) -> None:
        corrections, works = self._corrections, self._works(row)
        if row.verdict is Verdict.OMIT:
            corrections.omitted.update(works["left"].record_ids)
        elif row.verdict is Verdict.SET:
            corrections.work_settings.append(Setting(number, row.place, works["left"], row.field, row.value))
        elif row.verdict is Verdict.NOT:
            corrections.concepts.append(DeniedConcept(number, row.place, works.get("left"), row.concept))
        elif pairs := _pairs(row.verdict, works["left"].record_ids, works["right"].record_ids):
            corrections.works.append(WorkCorrection(number, row.verdict, pairs))
        else:
            raise Unusable("left and right name one and the same record")

    def _works(self, row: SheetRow) -> dict[str, NamedWork]:
        """For each side that names a record or a work."""
        setters = {side: setter for side in self._record_sides[row] if (setter := self._doi_setter(row, side))}
        found = self.records.find_all(row, [side for side in self._record_sides[row] if side not in setters])
        works = {side: self._works(setter)["left"] for side, setter in setters.items()}
        for side, named in found.items():
            describe(row, side, named[0].description)
            works[side] = NamedWork([each.sketch.id for each in named], as_iri(row[side]))
        for side in row.sides_with_a_thing:
            if side not in works:
                if not (record_ids := self._things.records_of_work(row[side])):
                    raise Unusable(f"{quoted(row[side])} names no work")
                works[side] = NamedWork(record_ids, as_iri(row[side]))
        return works

    def _doi_setter(self, row: SheetRow, side: str) -> SheetRow | None:
        """Records may have that DOI too. They are meant until it is set, and where a row parts or corrects them."""
        setter = self._identifiers.setter_of(row, side)
        if not setter or not self.records.is_borne(row, side):
            return setter
        is_about_records = row.verdict is Verdict.DIFFERENT or row.field == "doi"
        return setter if self._identifiers.is_above(setter, row) and not is_about_records else None

    def _decide_on_people(self, number: int, row: SheetRow) -> None:
        people = self._people(row)
        if row.verdict is Verdict.SET:
            self._corrections.person_settings.append(Setting(number, row.place, people["left"], row.field, row.value))
            return
        other, denied = people.get("right"), ""
        if row.verdict is Verdict.NOT and row["right"] and not row.is_about_a_person("right"):
            denied = identifiers.openalex(row["right"]) or as_iri(row["right"])
            if kind_of(denied) != PERSON:
                raise Unusable(f"{quoted(row['right'])} is no ORCID iD or OpenAlex id, and right_author is empty")
            # A registered identifier is denied even if nobody else in the graph has it.
            other, denied = (other, "") if minted_hash(denied) else (None, denied)
        self._corrections.people.append(PersonCorrection(number, row.verdict, people["left"], other, denied))

    def _people(self, row: SheetRow) -> dict[str, Author | WholePerson]:
        """For each side that names an author of a record, or a whole person."""
        found = self.records.find_all(row, self._record_sides[row])
        people: dict[str, Author | WholePerson] = {**mentions_named(row, found, self.records, self._tables)}
        for side in row.sides_with_a_thing:
            if side not in people:
                setter = self._identifiers.setter_of(row, side)
                people[side] = self._people(setter)["left"] if setter else self._things.person(row[side])
        return people

    def _decide_on_spellings(self, number: int, row: SheetRow, kind: SpelledKind) -> None:
        names = [self._things.spelled(kind, row[side]) for side in row.sides_with_a_thing]
        if row.verdict in (Verdict.SAME, Verdict.DIFFERENT):
            self._corrections.spellings.append(SpellingCorrection(number, row.verdict, *names))
        else:
            # A keyword that is omitted is one that has no name.
            field, value = (row.field, row.value) if row.verdict is Verdict.SET else ("name", "")
            self._corrections.thing_settings.append(Setting(number, row.place, names[0], field, value))


def _pairs(verdict: Verdict, lefts: list[str], rights: list[str]) -> list[tuple[str, str]]:
    """A name that stands for several records, on both sides of `different`, parts the first from the others."""
    if verdict is Verdict.SAME or lefts == rights:
        lefts, rights = lefts[:1], lefts + rights
    return [(one, other) for one, other in product(lefts, dict.fromkeys(rights)) if one != other]
