"""How far two lists of authors agree. A list is name keys separated by bars, as `Summary.authors` has it."""

from kg.values.names import likeness, spelled_alike
from kg.values.nicknames import are_forms_of_one_name


def shared_authors(one: str, other: str) -> float | None:
    """The share of the shorter list that the longer one has too, or None if a list names nobody."""
    short, long = sorted(([name.split() for name in names.split("|") if name] for names in (one, other)), key=len)
    if not short:
        return None
    return sum(any(_could_be_one_author(name, rival) for rival in long) for name in short) / len(short)


def have_one_first_author(one: str, other: str) -> bool:
    ours, theirs = one.partition("|")[0], other.partition("|")[0]
    return bool(ours and theirs and likeness(ours, theirs))


def _could_be_one_author(one: list[str], other: list[str]) -> bool:
    if not spelled_alike(one[-1], other[-1]):
        return one[-1] in other or other[-1] in one or "".join(one) == "".join(other)
    if len(one) == 1 or len(other) == 1 or are_forms_of_one_name(one[0], other[0]):
        return True
    return not {word[0] for word in one[:-1]}.isdisjoint(word[0] for word in other[:-1])
