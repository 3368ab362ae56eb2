"""A printed name in its parts."""

from kg.export.works.work import Name
from kg.values.name_lists import ORGANIZATION, comma_separated
from kg.values.names import PLAIN_NAME


def name_of(printed: str, known_family: str, listed_family: str) -> Name:
    """`listed_family` is the family name as an earlier export had it on this work, and `known_family` the person's."""
    # A table has semicolons between names, and every format has commas between the parts of one.
    printed = printed.replace(";", ",")
    name = _as_listed(printed, listed_family) or _in_parts(printed, known_family)
    return organization(printed) if "," in f"{name.family}{name.given}{name.suffix}" else name


def organization(name: str) -> Name:
    return Name(name.replace(";", ","), corporate=True)


def _as_listed(printed: str, family: str) -> Name | None:
    given, found, suffix = f" {printed} ".rpartition(f" {family} ")
    return Name(family, given.strip(), suffix.strip()) if family and found else None


def _in_parts(printed: str, known_family: str) -> Name:
    """The person's family name shows where to cut "Ana García López", unless this work spells it otherwise."""
    if known_family and "," not in printed and (printed == known_family or printed.endswith(f" {known_family}")):
        return Name(known_family, printed.removesuffix(known_family).rstrip())
    if PLAIN_NAME.fullmatch(printed) and not ORGANIZATION.search(printed):
        # Most names are as plain as "Ada B. King", and this saves a tenth of an export from OpenAlex.
        given, _, family = printed.rpartition(" ")
        return Name(family, given)
    found = comma_separated(printed)
    if len(found) != 1 or found[0][3] or not found[0][2]:
        return organization(printed)
    whole, given, family, _ = found[0]
    in_order = f"{given} {family} "
    return Name(family, given, whole.removeprefix(in_order) if whole.startswith(in_order) else "")
