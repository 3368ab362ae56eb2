"""Finds the author of a record whom a decision names by a position or a name.

A decision that was applied gets its authors' names written into its row. They let a later build follow an author who
has moved in the list.
"""

from kg.match.edits import follow_author
from kg.model.corrections import Author
from kg.model.problems import quoted
from kg.model.records import Contributor
from kg.resolve.spill.records import decode, load
from kg.resolve.spill.tables import Tables
from kg.review.decisions.named_records import NamedRecord, NamedRecords, Unusable, is_identifier
from kg.review.naming import describe, person_description
from kg.review.older_formats.sheets import stated_name
from kg.review.sheets.sheet_rows import SIDES, SheetRow
from kg.values.likeness import Likeness, likeness
from kg.values.names import name_key


def mentions_named(
    row: SheetRow, found: dict[str, list[NamedRecord]], records: NamedRecords, tables: Tables
) -> dict[str, Author]:
    """For each side whose records were found."""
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
    if len(found) == len(SIDES) and not any(stated_name(row, side) for side in SIDES):
        _refuse_a_shifted_position(keys, at)
    for side, (record, *_) in found.items():
        row[f"{side}_name"] = name = people[side][at[side]].name
        describe(row, side, person_description(name, record.sketch.title, record.sketch.year))
    return {side: Author(found[side][0].sketch.id, at[side], keys[side][at[side]]) for side in found}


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
