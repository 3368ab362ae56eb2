"""The ways in which a typed text can be read as a person's name."""

import re
from collections.abc import Iterator

from kg.query.search.fitting import Fit
from kg.read.fields.name_cells import without_titles
from kg.values.likeness import Likeness, likeness, without_umlauts
from kg.values.names import family_of

_MOST_WORDS = 8
_MOST_INITIALS = 3


def untitled(text: str) -> str:
    """The text without "Prof. Dr." or "PhD". Otherwise "Prof. Meng Li" would be read as a name of P. Li."""
    capitalised = text[:1].upper() + text[1:]
    return bare if (bare := without_titles(capitalised)) != capitalised else text


def is_name(text: str) -> bool:
    """Whether the text is short enough for a name, and has no year or other number."""
    return 1 < len(text.split()) <= _MOST_WORDS and not re.search(r"\d", text)


def other_readings(text: str) -> Iterator[tuple[str, Fit]]:
    """Texts to try in turn when the typed one names nobody, each with the best fit that it can give."""
    first, *rest = words = text.replace(",", " ").split() or [""]
    if not rest:
        return
    yield f"{first}, {' '.join(rest)}", Fit.OTHER_FORM
    # Initials that are run together cannot be told by their case if all is typed in lower case.
    for initials, family in (words[-1], words[:-1]), (first, rest):
        if len(initials) <= _MOST_INITIALS:
            yield f"{' '.join(family)}, {' '.join(initials)}", Fit.OTHER_FORM
    # One word more, at either end, may be a rarer title or the second half of a double name.
    if len(typed := text.split()) > 2:
        yield " ".join(typed[1:]), Fit.LOOSE
        yield " ".join(typed[:-1]).rstrip(","), Fit.LOOSE


def family_name(key: str) -> str:
    """The word under which the index files a name key."""
    return without_umlauts(family_of(key))


def closeness_of_names(typed_key: str, key: str) -> float:
    """0 unless a build could take the two name keys for one person's. Each typed word that is absent lowers it."""
    if likeness(typed_key, key) < Likeness.SHORTENED:
        return 0
    ours, theirs = typed_key.split(), key.split()
    shown = sum(any(each.startswith(word) for each in theirs) for word in ours[:-1])
    return (shown + 1) / len(ours)
