"""Funders and grant numbers, as Web of Science and the RIS tag FU list them: "Funder [number, number]; Funder"."""

import re

from kg.model.records import Funding, Organization
from kg.registries.ror.index import NameKind, registry
from kg.registries.ror.words import name_code
from kg.values.text import clean

_GRANT = re.compile(r"([^;\[\]]++)(?:\[([^\]]*+)\]?)?")
_GRANT_SOURCE = re.compile(r"Funding Source:[^;]*")
# A capital with no space before it may start another name, unless it follows the prefix in "DePaul" or "MacArthur".
_JOINT = re.compile(r"(?<=[a-z.)])(?<!\b[A-Z][a-z])(?<!\bMac)(?=[A-Z]\w)|(?<=[A-Z\d])(?=[A-Z][a-z]{2}|UK )")
_AFTER_THE_NAME = re.compile(r" \(| - |, ")  # Its acronym or its country follows.
_LONG_WORD = re.compile(r"\w{4,}")
_WORDS_COMPARED = 3
_SHORTEST_ACRONYM = 3
_REPEATED = re.compile(r"(.{5,200}?)\1.*")


def grants(text: str) -> tuple[Funding, ...]:
    found: list[Funding] = []
    for name, numbers in _GRANT.findall(_GRANT_SOURCE.sub("", text)):
        name = _without_added_names(name).strip(" ,.")
        if repeated := _REPEATED.fullmatch(name):
            name = repeated[1]
        if name and name.lower() != "none":
            found += [Funding(Organization(name), clean(number)) for number in numbers.split(", ")]
    return tuple(dict.fromkeys(found))


def _without_added_names(text: str) -> str:
    """Exports from around 2021 run the database's own names for a funder into the name that the paper gave.

    "European UnionEuropean Commission" is two names, but "ExxonMobil Labs" is one.
    """
    name, *pieces = _JOINT.split(text)
    if pieces and _is_registered(text):
        return text
    for piece in pieces:
        is_a_name = _restates(piece, name) or _is_registered(_AFTER_THE_NAME.split(piece)[0])
        if name.endswith(")") or (is_a_name and _may_be_whole(name)):
            break
        name += piece
    return name


def _may_be_whole(name: str) -> bool:
    """One word that is no acronym is more often the first half of a brand, as in "ResMed Foundation"."""
    return " " in name or (name[-1:].isupper() and len(name) >= _SHORTEST_ACRONYM)


def _restates(piece: str, name: str) -> bool:
    """The registry lacks programmes, but the database's name for one has some of the paper's words."""
    first_words = _LONG_WORD.findall(piece)[:_WORDS_COMPARED]
    return len(set(first_words).intersection(_LONG_WORD.findall(name))) > 1


def _is_registered(name: str) -> bool:
    """One word is too often both the end of a brand and the name of some company."""
    return " " in name and any(each.kind <= NameKind.OTHER for each in registry().names(name_code(name)))
