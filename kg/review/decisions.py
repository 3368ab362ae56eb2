"""Turns the user's decisions into corrections that linking can apply.

A decision that was applied gets the current descriptions of its records, and its authors' names, written into its row.
The names let a later build follow an author who has moved in the list.
"""

from itertools import product

from kg.match.edits import follow_author
from kg.model.corrections import Author, Corrections, PersonCorrection, Verdict, WorkCorrection
from kg.model.problems import quoted
from kg.model.records import Contributor
from kg.resolve.spill.records import decode, load
from kg.resolve.spill.tables import Tables
from kg.review import schema
from kg.review.decisions_file import SIDES, SheetRow
from kg.review.identities import History
from kg.review.named_records import NamedRecord, NamedRecords, Unusable, is_identifier
from kg.review.named_things import kind_named, spelling_corrections
from kg.review.naming import person_description, sketch_of
from kg.review.older_formats.sheets import stated_name
from kg.values import identifiers
from kg.values.likeness import Likeness, likeness
from kg.values.names import name_key


def corrections_for(decisions: list[SheetRow], tables: Tables, history: History) -> Corrections:
    """Makes `pins`."""
    corrections = Corrections(spellings=spelling_corrections(decisions, tables))
    on_records = {number: row for number, row in enumerate(decisions) if not kind_named(row)}
    if not on_records:
        tables.fill(schema.PINS, [])
        return corrections
    sides = {row: [side for side in SIDES if _names_a_record(row, side)] for row in on_records.values()}
    records = NamedRecords([(row, side) for row in sides for side in sides[row]], tables, history)
    for number, row in on_records.items():
        try:
            found = records.find_all(row, sides[row])
            if row.is_about_a_person():
                corrections.people.append(_person_correction(number, row, found, records, tables))
                continue
        except Unusable as reason:
            corrections.unused[number] = str(reason)
            continue
        for side in found:
            _describe(row, side, found[side][0].description)
        lefts, rights = ([each.sketch.id for each in found.get(side, [])] for side in SIDES)
        if row.verdict is Verdict.OMIT:
            corrections.omitted.update(lefts)
        elif pairs := _pairs(row.verdict, lefts, rights):
            corrections.works.append(WorkCorrection(number, row.verdict, pairs))
        else:
            corrections.unused[number] = "left and right name one and the same record"
    tables.fill(schema.PINS, records.pins())
    return corrections


def _pairs(verdict: Verdict, lefts: list[str], rights: list[str]) -> list[tuple[str, str]]:
    """A name that stands for several records, on both sides of `different`, parts the first from the others."""
    if verdict is Verdict.SAME or lefts == rights:
        lefts, rights = lefts[:1], lefts + rights
    return [(one, other) for one, other in product(lefts, dict.fromkeys(rights)) if one != other]


def _names_a_record(row: SheetRow, side: str) -> bool:
    """Under `right`, the verdict `not` may have a person's identifier or nothing, and `omit` needs nothing."""
    return side == "left" or row.verdict in (Verdict.SAME, Verdict.DIFFERENT) or row.is_about_a_person(side)


def _person_correction(
    number: int, row: SheetRow, found: dict[str, list[NamedRecord]], records: NamedRecords, tables: Tables
) -> PersonCorrection:
    for side, named in found.items():
        if len({each.stem for each in named}) > 1 and not is_identifier(row[side], named):
            raise Unusable(f"{quoted(row[side])} names several records")
    people = {side: _contributors(named[0], tables) for side, named in found.items()}
    keys = {side: [person.name_key for person in people[side]] for side in found}
    names = {
        side: stated_name(row, side)
        or _name_as_seen(row, side, people[side], records.authors_as_seen(row, side, named[0]))
        for side, named in found.items()
    }
    at = {side: _position(row, side, names[side], keys[side]) for side in found}
    if "right" in found and not any(stated_name(row, side) for side in SIDES):
        _refuse_a_shifted_position(keys, at)
    person = ""
    if row["right"] and "right" not in found:
        orcid = identifiers.orcid(row["right"])
        if not (person := identifiers.ORCID_BASE + orcid if orcid else identifiers.openalex(row["right"])):
            raise Unusable(f"{quoted(row['right'])} is no ORCID iD or OpenAlex id, and right_author is empty")
    authors = {side: Author(found[side][0].sketch.id, at[side], keys[side][at[side]]) for side in found}
    for side, (record, *_) in found.items():
        row[f"{side}_name"] = name = people[side][at[side]].name
        _describe(row, side, person_description(name, record.sketch.title, record.sketch.year))
    return PersonCorrection(number, row.verdict, authors["left"], authors.get("right"), person)


def _contributors(record: NamedRecord, tables: Tables) -> tuple[Contributor, ...]:
    offset = record.sketch.record_offset
    return decode(load(tables.folder, [offset])[offset]).contributors()


def _name_as_seen(row: SheetRow, side: str, people: tuple[Contributor, ...], seen: list[str]) -> str:
    """Who stood at the row's position before the list was edited. `seen` leaves out corporate authors."""
    position = row.position(side) or 0
    at = position - sum(each.corporate for each in people[:position])
    return seen[at] if at < len(seen) else ""


def _position(row: SheetRow, side: str, name: str, name_keys: list[str]) -> int:
    position = row.position(side)
    if name:
        if (followed := follow_author(name_key(name), -1 if position is None else position, name_keys)) is None:
            raise Unusable(f"{quoted(name)} is not clearly one of the authors of {quoted(row[side])}")
        return followed
    if position is None or position >= len(name_keys):
        raise Unusable(f"{quoted(row[side])} has no person at that position")
    return position


def _refuse_a_shifted_position(keys: dict[str, list[str]], at: dict[str, int]) -> None:
    """Positions alone may be out of date. They are, if the two names are unlike and another author's would fit."""
    if likeness(*(keys[side][at[side]] for side in SIDES)) > Likeness.DIFFERENT:
        return
    for side, other in SIDES, SIDES[::-1]:
        if follow_author(keys[side][at[side]], -1, keys[other]) is not None:
            raise Unusable("the names differ, and another author's fits; give left_name and right_name to be sure")


def _describe(row: SheetRow, side: str, description: str) -> None:
    """Brings the description up to date, unless the user wrote it, or it says the same of the record already."""
    given = row[f"{side}_description"]
    old, new = (sketch_of("", each, row.is_about_a_person()) for each in (given, description))
    if not given or (old and old != new):
        row[f"{side}_description"] = description
