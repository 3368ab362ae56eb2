"""Turns the user's decisions into corrections that linking can apply.

A decision that was applied gets the current descriptions of its records written into its row.
"""

from collections import defaultdict
from itertools import count, product

from kg.model.corrections import (
    Author,
    Corrections,
    DeniedConcept,
    PersonCorrection,
    Setting,
    SpelledKind,
    SpellingCorrection,
    Verdict,
    WholePerson,
    WorkCorrection,
)
from kg.model.problems import quoted
from kg.model.settable import IDENTIFYING_FIELDS
from kg.resolve.spill.tables import Tables
from kg.review import schema
from kg.review.identities import History
from kg.review.name_forms import PERSON, WORK, as_iri, kind_of, minted_hash
from kg.review.named_mentions import mentions_named
from kg.review.named_records import NamedRecords, Unusable
from kg.review.named_things import NamedThings, names_a_whole_work, records_with_dois
from kg.review.naming import describe
from kg.review.sheet_rows import SIDES, SheetRow
from kg.values import identifiers
from kg.values.names import name_key


def corrections_for(decisions: list[SheetRow], tables: Tables, history: History) -> Corrections:
    """Makes `pins`."""
    if not decisions:
        tables.fill(schema.PINS, [])
        return Corrections()
    return _Translation(decisions, tables, history).corrections


class _Translation:
    def __init__(self, decisions: list[SheetRow], tables: Tables, history: History) -> None:
        self.corrections, self._tables = Corrections(), tables
        self._implied_numbers = count(-1, -1)
        self._labels_replaced: dict[str, list[str]] = defaultdict(list)  # by the label that replaces them
        # A table prints the identifier that the user has set, which no record has.
        self._set_by = {
            as_iri(row.value): row
            for row in decisions
            if row.verdict is Verdict.SET and row.field in IDENTIFYING_FIELDS and row.value
        }
        sides = [(row, side) for row in decisions for side in SIDES if row[side]]
        self._record_sides = {row: [side for side in SIDES if _names_a_record(row, side)] for row in decisions}
        self._records = NamedRecords(
            [each for each in sides if each[1] in self._record_sides[each[0]]], tables, history
        )
        self._things = NamedThings([row[side] for row, side in sides if side not in self._record_sides[row]], tables)
        for number, row in enumerate(decisions):
            try:
                self._translate(number, row)
            except Unusable as reason:
                self.corrections.unused[number] = str(reason)
        self._join_works_of_one_doi()
        tables.fill(schema.PINS, self._records.pins())

    def _translate(self, number: int, row: SheetRow) -> None:
        if row.verdict is Verdict.REPLACE:
            self._replace(number, row)
        elif row.kind == WORK:
            self._decide_on_works(number, row)
        elif row.kind == PERSON:
            self._decide_on_people(number, row)
        else:
            self._decide_on_spellings(number, row, SpelledKind(row.kind))

    def _decide_on_works(self, number: int, row: SheetRow) -> None:
        corrections, ids = self.corrections, self._record_ids(row)
        if row.verdict is Verdict.OMIT:
            corrections.omitted.update(ids["left"])
        elif row.verdict is Verdict.SET:
            corrections.work_settings.append(Setting(number, row.place, ids["left"], row.field, row.value))
        elif row.verdict is Verdict.NOT:
            corrections.concepts.append(DeniedConcept(number, row.place, ids.get("left", []), row.concept))
        elif pairs := _pairs(row.verdict, ids["left"], ids["right"]):
            corrections.works.append(WorkCorrection(number, row.verdict, pairs))
        else:
            raise Unusable("left and right name one and the same record")

    def _record_ids(self, row: SheetRow) -> dict[str, list[str]]:
        """For each side that names a record or a work."""
        ids = {}
        for side in row.sides_with_a_thing:
            if side not in self._record_sides[row]:
                ids[side] = self._things.records_of_work(row[side])
            elif (setter := self._setter_of(row, side)) and not self._records.is_borne(row, side):
                ids[side] = self._record_ids_on_the_left(setter)
        for side, named in self._records.find_all(
            row, [each for each in self._record_sides[row] if each not in ids]
        ).items():
            describe(row, side, named[0].description)
            ids[side] = [each.sketch.id for each in named]
        for side in ids:
            if not ids[side]:
                raise Unusable(f"{quoted(row[side])} names no work")
        return ids

    def _record_ids_on_the_left(self, row: SheetRow) -> list[str]:
        if not self._record_sides[row]:
            return self._things.records_of_work(row["left"])
        return [each.sketch.id for each in self._records.find_all(row, ["left"])["left"]]

    def _setter_of(self, row: SheetRow, side: str) -> SheetRow | None:
        setter = self._set_by.get(as_iri(row[side])) if self._set_by else None
        return setter if setter and setter is not row and setter.kind == row.kind else None

    def _join_works_of_one_doi(self) -> None:
        """A work that is given a DOI is the same as any other that has it, unless that one is given another."""
        settings = [each for each in self.corrections.work_settings if each.field == "doi"]
        corrected = {record_id for each in settings for record_id in each.thing}
        bearers = records_with_dois([each.value for each in settings if each.value], self._tables)
        claimants = {doi: [each for each in ids if each not in corrected] for doi, ids in bearers.items()}
        for setting in settings:
            if setting.value:
                claimants.setdefault(setting.value, []).extend(setting.thing)
        for ids in claimants.values():
            if pairs := _pairs(Verdict.SAME, ids, []):
                self.corrections.works.append(WorkCorrection(next(self._implied_numbers), Verdict.SAME, pairs))

    def _decide_on_people(self, number: int, row: SheetRow) -> None:
        people = self._people(row)
        if row.verdict is Verdict.SET:
            self.corrections.person_settings.append(Setting(number, row.place, people["left"], row.field, row.value))
            return
        other, denied = people.get("right"), ""
        if row.verdict is Verdict.NOT and row["right"] and not row.is_about_a_person("right"):
            denied = identifiers.openalex(row["right"]) or as_iri(row["right"])
            if kind_of(denied) != PERSON:
                raise Unusable(f"{quoted(row['right'])} is no ORCID iD or OpenAlex id, and right_author is empty")
            # A registered identifier is denied even if nobody else in the graph has it.
            other, denied = (other, "") if minted_hash(denied) else (None, denied)
        self.corrections.people.append(PersonCorrection(number, row.verdict, people["left"], other, denied))

    def _people(self, row: SheetRow) -> dict[str, Author | WholePerson]:
        found = self._records.find_all(row, self._record_sides[row])
        people: dict[str, Author | WholePerson] = {**mentions_named(row, found, self._records, self._tables)}
        for side in row.sides_with_a_thing:
            if side not in people:
                setter = self._setter_of(row, side)
                is_renamed = setter and not self._setter_of(setter, "left")
                people[side] = self._people(setter)["left"] if setter and is_renamed else self._things.person(row[side])
        return people

    def _decide_on_spellings(self, number: int, row: SheetRow, kind: SpelledKind) -> None:
        names = [self._things.spelled(kind, row[side]) for side in row.sides_with_a_thing]
        if row.verdict in (Verdict.SAME, Verdict.DIFFERENT):
            self.corrections.spellings.append(SpellingCorrection(number, row.verdict, *names))
        else:
            # A keyword that is omitted is one that has no name.
            field, value = (row.field, row.value) if row.verdict is Verdict.SET else ("name", "")
            self.corrections.thing_settings.append(Setting(number, row.place, names[0], field, value))

    def _replace(self, number: int, row: SheetRow) -> None:
        """A keyword takes the new label. Any other thing joins the one that has it, or that is given it too."""
        label, replacement = row["left"], row["right"]
        readings = self.corrections.readings[number] = [next(self._implied_numbers)]
        keyword = self._things.spelled(SpelledKind.KEYWORD, label)
        self.corrections.thing_settings.append(Setting(readings[0], row.place, keyword, "name", replacement))
        if not replacement:
            return
        for other in replacement, *self._labels_replaced[replacement][-1:]:
            for kind in SpelledKind.ORGANIZATION, SpelledKind.VENUE, SpelledKind.CITED:
                readings.append(next(self._implied_numbers))
                names = [self._things.spelled(kind, each) for each in (label, other)]
                self.corrections.spellings.append(SpellingCorrection(readings[-1], Verdict.SAME, *names))
            # VOSviewer writes a person as "family, initials". A label without a comma is more likely a keyword.
            if "," in label and "," in other:
                readings.append(next(self._implied_numbers))
                one, two = (WholePerson(name_key=name_key(each)) for each in (label, other))
                self.corrections.people.append(PersonCorrection(readings[-1], Verdict.SAME, one, two))
        self._labels_replaced[replacement].append(label)


def _names_a_record(row: SheetRow, side: str) -> bool:
    if row.is_about_a_person(side):
        return bool(row[side])
    return row.kind == WORK and side in row.sides_with_a_thing and not names_a_whole_work(row[side])


def _pairs(verdict: Verdict, lefts: list[str], rights: list[str]) -> list[tuple[str, str]]:
    """A name that stands for several records, on both sides of `different`, parts the first from the others."""
    if verdict is Verdict.SAME or lefts == rights:
        lefts, rights = lefts[:1], lefts + rights
    return [(one, other) for one, other in product(lefts, dict.fromkeys(rights)) if one != other]
