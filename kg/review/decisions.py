"""Finds the records and authors that the user's decisions name, so that linking can apply them.

A decision that was applied gets their current names and descriptions written into its row. Those let a later build
follow a record whose title was mended, and an author who has moved in the list.
"""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from kg.match.edits import follow_author
from kg.model.corrections import Author, Corrections, PersonCorrection, Verdict, WorkCorrection
from kg.model.problems import quoted
from kg.model.records import Contributor
from kg.resolve import schema
from kg.resolve.schema import Sketch
from kg.resolve.spill.records import decode, load
from kg.resolve.spill.rows import as_line, parse_line
from kg.resolve.spill.tables import Tables, literal
from kg.review.decisions_file import SIDES, SheetRow
from kg.review.finding import agreement, find_records, is_same_record
from kg.review.naming import NAME_FORMS, WORK_DESCRIPTION, person_description, sketch_of, without_key
from kg.review.older_formats import stated_name
from kg.values import identifiers
from kg.values.likeness import Likeness, likeness
from kg.values.names import name_key


class _Unusable(Exception):
    """The message says why a decision cannot be applied."""


class _Record(NamedTuple):
    sketch: Sketch
    record_offset: int
    stem: str
    description: str


def corrections_for(decisions: list[SheetRow], tables: Tables) -> Corrections:
    corrections = Corrections()
    if not decisions:
        return corrections
    records = _named_records(decisions, tables)
    for number, row in enumerate(decisions):
        sides = [side for side in SIDES if (number, side) in records]
        try:
            found = {side: _checked(row[side], records[number, side]) for side in sides}
            if row.is_about_a_person():
                corrections.people.append(_person_correction(number, row, found, tables))
                continue
        except _Unusable as reason:
            corrections.unused[number] = str(reason)
            continue
        for side in sides:
            _describe(row, side, found[side][0].description)
        lefts, rights = ([each.sketch.id for each in found.get(side, [])] for side in SIDES)
        if row.verdict is Verdict.OMIT:
            corrections.omitted.update(lefts)
        elif pairs := _pairs(row.verdict, lefts, rights):
            corrections.works.append(WorkCorrection(number, row.verdict, pairs))
        else:
            corrections.unused[number] = "left and right name one and the same record"
    return corrections


def _pairs(verdict: Verdict, lefts: list[str], rights: list[str]) -> list[tuple[str, str]]:
    """A name that stands for several records, on both sides of `different`, parts the first from the others."""
    if verdict is Verdict.SAME or lefts == rights:
        lefts, rights = lefts[:1], lefts + rights
    return [(one, other) for one, other in product(lefts, dict.fromkeys(rights)) if one != other]


def _names_a_record(row: SheetRow, side: str) -> bool:
    """Under `right`, the verdict `not` may have a person's identifier or nothing, and `omit` needs nothing."""
    return side == "left" or row.verdict in (Verdict.SAME, Verdict.DIFFERENT) or row.is_about_a_person(side)


def _named_records(decisions: list[SheetRow], tables: Tables) -> dict[tuple[int, str], list[_Record]]:
    """The records on each side of each decision: those of its name, or else the one that its description fits."""
    rows = {(number, side): row for number, row in enumerate(decisions) for side in SIDES if _names_a_record(row, side)}
    names = {
        (number, side): identifiers.doi(row[side]) or row[side].removeprefix(identifiers.OPENALEX_BASE)
        for (number, side), row in rows.items()
    }
    by_form = _records_by(NAME_FORMS, {form for name in names.values() for form in (name, without_key(name))}, tables)
    found, lost = {}, {}
    for (number, side), row in rows.items():
        name = names[number, side]
        sketch = sketch_of(f"{number} {side}", name, row[f"{side}_description"], row.is_about_a_person())
        named = by_form[name] or ([] if sketch else by_form[without_key(name)])
        found[number, side] = _narrowed(name, sketch, named) if sketch else named
        if sketch and not found[number, side]:
            lost[number, side] = sketch
    if lost:
        tables.fill(schema.DESCRIBED_RECORDS, lost.values())
        ids = find_records(tables, "FROM described_records", "FROM summaries WHERE format != ''")
        by_id = _records_by("[id]", {id_ for some in ids.values() for id_ in some}, tables)
        for number_and_side, sketch in lost.items():
            fitting = [by_id[id_][0] for id_ in ids.get(sketch.id, [])]
            # Another format's record of the same work is not the record that was meant.
            if len(fitting) == 1 and fitting[0].sketch.format == sketch.format:
                found[number_and_side] = fitting
    return found


def _narrowed(name: str, sketch: Sketch, named: list[_Record]) -> list[_Record]:
    """A citation key may since have gone to another entry, and a name that was one record's may now be two's."""
    if _is_identifier(name, named):
        return named
    if "~" not in name:
        named = [
            each
            for each in named
            if is_same_record(replace(sketch, format=each.sketch.format, key=each.sketch.key), each.sketch)
        ]
    best = max((agreement(sketch, each.sketch) for each in named), default=0)
    return [each for each in named if agreement(sketch, each.sketch) == best]


def _is_identifier(name: str, named: list[_Record]) -> bool:
    """A DOI and an OpenAlex id stand for all records that have them."""
    return bool(identifiers.doi(name) or (named and all(each.sketch.format == "openalex" for each in named)))


def _checked(name: str, named: list[_Record]) -> list[_Record]:
    if not named:
        raise _Unusable(f"{quoted(name)} names no record")
    if len({each.stem for each in named}) > 1 and "~" not in name and not _is_identifier(name, named):
        raise _Unusable(f"{quoted(name)} names several records")
    return named


def _records_by(forms: str, wanted: set[str], tables: Tables) -> defaultdict[str, list[_Record]]:
    found = defaultdict(list)
    for form, _, line, *facts in tables.rows(f"""
        SELECT DISTINCT form, id, {as_line(Sketch)}, record_offset, stem, {WORK_DESCRIPTION}
        FROM (SELECT unnest({forms}) AS form, * FROM summaries_with_venue WHERE format != '')
        WHERE form != '' AND form IN ({", ".join(map(literal, {"", *wanted}))}) ORDER BY id
    """):
        found[form].append(_Record(parse_line(Sketch, line), *facts))
    return found


def _person_correction(number: int, row: SheetRow, found: dict[str, list[_Record]], tables: Tables) -> PersonCorrection:
    for side, named in found.items():
        if len({each.stem for each in named}) > 1 and not _is_identifier(row[side], named):
            raise _Unusable(f"{quoted(row[side])} names several records")
    people = {side: _contributors(named[0], tables) for side, named in found.items()}
    keys = {side: [person.name_key for person in people[side]] for side in found}
    at = {side: _position(row, side, keys[side]) for side in found}
    if "right" in found and not any(stated_name(row, side) for side in SIDES):
        _refuse_a_shifted_position(keys, at)
    person = ""
    if row["right"] and "right" not in found:
        orcid = identifiers.orcid(row["right"])
        if not (person := identifiers.ORCID_BASE + orcid if orcid else identifiers.openalex(row["right"])):
            raise _Unusable(f"{quoted(row['right'])} is no ORCID iD or OpenAlex id, and right_author is empty")
    authors = {side: Author(found[side][0].sketch.id, at[side], keys[side][at[side]]) for side in found}
    for side, (record, *_) in found.items():
        row[f"{side}_name"] = name = people[side][at[side]].name
        _describe(row, side, person_description(name, record.sketch.title, record.sketch.year))
    return PersonCorrection(number, row.verdict, authors["left"], authors.get("right"), person)


def _contributors(record: _Record, tables: Tables) -> tuple[Contributor, ...]:
    return decode(load(tables.folder, [record.record_offset])[record.record_offset]).contributors()


def _position(row: SheetRow, side: str, name_keys: list[str]) -> int:
    position = row.position(side)
    if name := stated_name(row, side):
        if (followed := follow_author(name_key(name), -1 if position is None else position, name_keys)) is None:
            raise _Unusable(f"{quoted(name)} is not clearly one of the authors of {quoted(row[side])}")
        return followed
    if position is None or position >= len(name_keys):
        raise _Unusable(f"{quoted(row[side])} has no person at that position")
    return position


def _refuse_a_shifted_position(keys: dict[str, list[str]], at: dict[str, int]) -> None:
    """Positions alone may be out of date. They are, if the two names are unlike and another author's would fit."""
    if likeness(*(keys[side][at[side]] for side in SIDES)) > Likeness.DIFFERENT:
        return
    for side, other in SIDES, SIDES[::-1]:
        if follow_author(keys[side][at[side]], -1, keys[other]) is not None:
            raise _Unusable("the names differ, and another author's fits; give left_name and right_name to be sure")


def _describe(row: SheetRow, side: str, description: str) -> None:
    """Brings the description up to date, unless the user wrote it, or it says the same of the record already."""
    given = row[f"{side}_description"]
    old, new = (sketch_of("", "", each, row.is_about_a_person()) for each in (given, description))
    if not given or (old and old != new):
        row[f"{side}_description"] = description
