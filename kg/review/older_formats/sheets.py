"""Candidates files and files of decisions."""

from kg.review.naming import BAR
from kg.review.sheets.sheet_rows import SheetRow


def stated_name(row: SheetRow, side: str) -> str:
    """Version 1 has a person's name only at the start of the description."""
    description = row[f"{side}_description"]
    return (row[f"{side}_name"] or (description.partition(BAR)[0] if BAR in description else "")).removeprefix("'")


def lacks_a_folder(copied_from: str) -> bool:
    """Version 2 notes only the base name of a file of decisions, which does not say where the file is."""
    return "/" not in copied_from
