"""A printed name in its parts."""

from kg.export.works.work import Name
from kg.values.name_lists import comma_separated


def name_of(printed: str, known_family: str) -> Name:
    """The person's family name shows where to cut "Ana García López", unless this work spells it otherwise."""
    if known_family and "," not in printed and (printed == known_family or printed.endswith(f" {known_family}")):
        return Name(known_family, printed.removesuffix(known_family).rstrip())
    found = comma_separated(printed)
    if len(found) != 1 or found[0][3] or not found[0][2]:
        return Name(printed, corporate=True)
    whole, given, family, _ = found[0]
    in_order = f"{given} {family} "
    return Name(family, given, whole.removeprefix(in_order) if whole.startswith(in_order) else "")
