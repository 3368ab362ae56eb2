"""Whether a row of decisions can be understood."""

from kg.model.corrections import SpelledKind, Verdict
from kg.model.problems import quoted
from kg.model.settable import SETTABLE, fields_of
from kg.review.name_forms import PERSON, WORK
from kg.review.sheets.sheet_rows import SIDES, SheetRow

_VERDICTS = frozenset(Verdict)
_OMIT_NEEDS = "omit needs a record or a keyword under left, and no author"


def fault_of(row: SheetRow) -> str:
    """What is wrong with a row that has a verdict, whatever the collection holds, in words for the user."""
    if row["verdict"].lower() not in _VERDICTS:
        return f"the verdict {quoted(row['verdict'])} must be {', '.join(Verdict)} or empty"
    if any(row[f"{side}_author"] and row.position(side) is None for side in SIDES):
        return "left_author and right_author must be positions, from 1; a name goes under left_name or right_name"
    match row.verdict:
        case Verdict.OMIT:
            return "" if row["left"] and not row.is_about_a_person() else _OMIT_NEEDS
        case Verdict.NOT:
            is_sound = bool(row["left"] if row.is_about_a_person() else row["right"] and row.kind == WORK)
            return "" if is_sound else "not needs a record under left, and its author or else a concept under right"
        case Verdict.SET:
            return _fault_of_setting(row)
        case Verdict.REPLACE:
            return "" if row["left"] else "replace needs a label under left"
    return "" if row["left"] and row["right"] else "a verdict needs a record or a thing under both left and right"


def fault_of_kinds(row: SheetRow) -> str:
    """This can be told only once the records are read, since "journal:2020" may be a citation key."""
    if row.verdict is Verdict.OMIT:
        return "" if row.kind in (WORK, SpelledKind.KEYWORD) else _OMIT_NEEDS
    if row.verdict not in (Verdict.SAME, Verdict.DIFFERENT):
        return ""
    kinds = set(map(row.kind_on, SIDES))
    if kinds == {PERSON, WORK} and any(map(row.is_about_a_person, SIDES)):
        return "left_author and right_author must both be positions, from 1, or both be empty"
    # Whatever is in no other form passes for a work, and may be a spelling of the other side's kind.
    if len(kinds - {WORK}) > 1 or kinds == {PERSON, WORK}:
        return f"left and right name different kinds of thing: {' and '.join(sorted(kinds))}"
    return ""


def _fault_of_setting(row: SheetRow) -> str:
    if not row.sides_with_a_thing or row["right"] or "value" not in row.cells:
        return "set needs a thing under left, nothing under right, and the columns field and value"
    if _is_cut_at_a_comma(row):
        return f"the value is cut after {quoted(row['value'])}. Put quotation marks around a value that has a comma"
    if row.field not in (fields := fields_of(row.kind)):
        return f"the field {quoted(row['field'])} must be one of {', '.join(fields)} for this {row.kind}"
    if row["value"] and not row.value:
        return f"{quoted(row['value'])} is not {SETTABLE[row.field].expected}"
    if not row.value and SETTABLE[row.field].is_required:
        return f"the {row.field} needs a value"
    return ""


def _is_cut_at_a_comma(row: SheetRow) -> bool:
    """In a row that was typed as text, the rest of the value then stands in the next cell, with its space in front."""
    columns = list(row.cells)
    rest = "".join(row.cells[column] for column in columns[columns.index("value") + 1 :][:1])
    return rest.startswith(" ") and not rest.isspace() and not row.cells["value"].startswith(" ")
