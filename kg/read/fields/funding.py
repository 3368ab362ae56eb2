"""Funders and grant numbers, as Web of Science and the RIS tag FU list them: "Funder [number, number]; Funder"."""

import re

from kg.model.records import Funding, Organization
from kg.registries.ror.index import NameKind, registry
from kg.registries.ror.words import name_code
from kg.values.text import clean

_GRANT = re.compile(r"([^;\[\]]++)(?:\[([^\]]*+)\]?)?")
_GRANT_SOURCE = re.compile(r"Funding Source:[^;]*")
# A capital with no space before it may start another name, but not in "DePaul", "MacArthur" or "eScience".
_JOINT = re.compile(r"(?<=[a-z.)])(?<!\b[A-Z][a-z])(?<!\bMac)(?<!\b[a-z])(?=[A-Z]\w)|(?<=[A-Z\d])(?=[A-Z][a-z]{2}|UK )")
_AFTER_THE_NAME = re.compile(r" \(| - |, ")  # Its acronym or its country follows.
_LONG_WORD = re.compile(r"\w{4,}")
_WORDS_COMPARED = 3
# The halves of a brand are mostly shorter than these: "Cardio" and "Neuro", "Tech" and "China".
_ACRONYM_OR_LONG_WORD = re.compile(r"[A-Z]{3,}|[A-Z]\d{3,}|\w{7,}")
_SHORTEST_FIRST_WORD = 6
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
        if name.endswith(")") or _is_another_name(_AFTER_THE_NAME.split(piece)[0], name):
            break
        name += piece
    return name


def _is_another_name(piece: str, name: str) -> bool:
    words, last_word = piece.split(), name.rpartition(" ")[2]
    # A short piece may be the rest of a registered name, as in "Fund of ShanghaiTech University".
    if len(words) < 2 or (len(words) == 2 and name_code(last_word) and _is_registered(last_word + piece)):
        return False
    is_a_name = _restates(piece, name) or _is_registered(piece)
    # One word that is no acronym is more often the first half of a brand, as in "ResMed Foundation".
    if " " not in name and not name.isupper():
        return is_a_name and len(words) > 2
    # The registry lacks many of the database's names, such as "Spanish Government".
    return is_a_name or (_may_end_a_name(last_word) and _often_starts_a_name(words[0]))


def _may_end_a_name(word: str) -> bool:
    place = registry().places.by_code.get(name_code(word))
    return bool(_ACRONYM_OR_LONG_WORD.fullmatch(word) or (place and place.country))


def _often_starts_a_name(word: str) -> bool:
    places, code = registry().places, name_code(word)
    return len(word) >= _SHORTEST_FIRST_WORD and (code in places.common_words or code in places.by_code)


def _restates(piece: str, name: str) -> bool:
    """The registry lacks programmes, but the database's name for one has some of the paper's words."""
    first_words = _LONG_WORD.findall(piece)[:_WORDS_COMPARED]
    return len(set(first_words).intersection(_LONG_WORD.findall(name))) > 1


def _is_registered(name: str) -> bool:
    """One word is too often both the end of a brand and the name of some company."""
    return " " in name and any(each.kind <= NameKind.OTHER for each in registry().names(name_code(name)))
