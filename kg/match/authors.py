"""How far two lists of authors agree. A list is name keys separated by bars, as `Summary.authors` has it."""

from kg.values.likeness import Likeness, likeness


def shared_authors(one: str, other: str) -> float | None:
    """The share of the shorter list that the longer one has too, or None if a list names nobody."""
    short, long = sorted(([name for name in names.split("|") if name] for names in (one, other)), key=len)
    if not short:
        return None
    shared = sum(name in long or any(likeness(name, rival) >= Likeness.COMPATIBLE for rival in long) for name in short)
    return shared / len(short)


def have_one_first_author(one: str, other: str) -> bool:
    ours, theirs = one.partition("|")[0], other.partition("|")[0]
    return bool(ours and theirs and likeness(ours, theirs))
