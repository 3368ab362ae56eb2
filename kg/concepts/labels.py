"""The parts of a concept's label, which follows the title of its Wikipedia article."""

import re

_ROMAN_NUMERAL = re.compile(r"[IVX]+")


def split(label: str) -> tuple[str, str]:
    """The name and its qualifier, if it has one: "Host (biology)" gives "Host" and "biology"."""
    name, bracket, qualifier = label.rpartition(" (")
    if bracket and label.endswith(")") and not _ROMAN_NUMERAL.fullmatch(qualifier[:-1]):
        return name, qualifier[:-1]
    return label, ""


def is_acronym(word: str) -> bool:
    """Also a name such as PageRank or x86: any word that its spelling sets apart from ordinary ones."""
    return " " not in word and (word[1:] != word[1:].lower() or any(map(str.isdigit, word)))


def abbreviates(qualifier: str, name: str) -> bool:
    """As in "Human immunodeficiency virus (HIV)", where the brackets choose no sense."""
    return is_acronym(qualifier) and qualifier[0].lower() == name[:1].lower()
