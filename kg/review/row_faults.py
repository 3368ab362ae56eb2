"""Whether a row of decisions can be understood, whatever the collection holds."""

from kg.model.corrections import SpelledKind, Verdict
from kg.model.problems import quoted
from kg.model.settable import SETTABLE, fields_of
from kg.review.name_forms import PERSON, WORK, kind_of
from kg.review.sheet_rows import SIDES, SheetRow

_VERDICTS = frozenset(Verdict)


def fault_of(row: SheetRow) -> str:
    """What is wrong with a row that has a verdict, in words for the user."""
    if row["verdict"].lower() not in _VERDICTS:
        return f"the verdict {quoted(row['verdict'])} must be {', '.join(Verdict)} or empty"
    if any(row[f"{side}_author"] and row.position(side) is None for side in SIDES):
        return "left_author and right_author must be positions, from 1; a name goes under left_name or right_name"
    match row.verdict:
        case Verdict.OMIT:
            is_sound = bool(row.sides_with_a_thing) and row.kind in (WORK, SpelledKind.KEYWORD)
            return "" if is_sound else "omit needs a record or a keyword under left, and no author"
        case Verdict.NOT:
            is_sound = bool(row["left"] if row.is_about_a_person() else row["right"] and row.kind == WORK)
            return "" if is_sound else "not needs a record under left, and its author or else a concept under right"
        case Verdict.SET:
            return _fault_of_setting(row)
        case Verdict.REPLACE:
            return "" if row["left"] else "replace needs a label under left"
    return _fault_of_pair(row)


def _fault_of_pair(row: SheetRow) -> str:
    if not row["left"] or not row["right"]:
        return "a verdict needs a record or a thing under both left and right"
    kinds = {PERSON if row.is_about_a_person(side) else kind_of(row[side]) for side in SIDES}
    if kinds == {PERSON, WORK} and any(map(row.is_about_a_person, SIDES)):
        return "left_author and right_author must both be positions, from 1, or both be empty"
    # Whatever is in no other form passes for a work, and may be a spelling of the other side's kind.
    if len(kinds - {WORK}) > 1 or kinds == {PERSON, WORK}:
        return f"left and right name different kinds of thing: {' and '.join(sorted(kinds))}"
    return ""


def _fault_of_setting(row: SheetRow) -> str:
    if not row.sides_with_a_thing or row["right"]:
        return "set needs a thing under left, nothing under right, and the columns field and value"
    if row.field not in (fields := fields_of(row.kind)):
        return f"the field {quoted(row['field'])} must be one of {', '.join(fields)} for this {row.kind}"
    if row["value"] and not row.value:
        return f"{quoted(row['value'])} is not {SETTABLE[row.field].expected}"
    if not row.value and SETTABLE[row.field].is_required:
        return f"the {row.field} needs a value"
    return ""
