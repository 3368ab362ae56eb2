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


def initials_apart(text: str) -> Iterator[str]:
    """The text with a short word at either end read as initials: "Hinton, G E" for "Hinton GE" or "ge hinton"."""
    first, *rest = words = text.replace(",", " ").split()
    for initials, family in (words[-1], words[:-1]), (first, rest):
        # "Bei" in "Bei Feng" is written as a name.
        if family and len(initials) <= _MOST_INITIALS and not initials.istitle():
            yield f"{' '.join(family)}, {' '.join(initials)}"


def family_first(text: str) -> str:
    """The text with its first word read as the family name."""
    first, _, rest = text.replace(",", " ").strip().partition(" ")
    return f"{first}, {rest}"


def without_a_word(text: str) -> Iterator[str]:
    """One word more, at either end, may be a rarer title or the second half of a double name."""
    if len(words := text.split()) > 2:
        for rest in words[1:], words[:-1]:
            # What is left of "Noah A. Smith" or "Nicholas J. Horton" would fit many other people.
            if all(len(word.strip(".,")) > 1 for word in (rest[0], rest[-1])):
                yield " ".join(rest).rstrip(",")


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


def fit_of_names(typed_key: str, key: str) -> Fit:
    """For two name keys that may be one person's."""
    return Fit.INITIAL if len(key.split()[0]) == 1 < len(typed_key.split()[0]) else Fit.OTHER_FORM
