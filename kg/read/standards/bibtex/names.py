"""Lists of names: BibTeX's rules, biblatex's key-value form, and the lists that exporters write instead."""

import re
from functools import lru_cache

from kg.read.fields.names import People, contributor, with_addresses
from kg.values import tex
from kg.values.name_lists import (
    COMPANY,
    DISGUISES,
    NOBODY,
    ORGANIZATION,
    OTHERS,
    PLAINLY_A_PERSON,
    Name,
    around_email,
    comma_separated,
    person,
    undisguise,
    usual,
)

_TIE = re.compile(r"(?<!\\)~")
_BRACE_OR_SEPARATOR = re.compile(r"\\[a-zA-Z]+ ?|\\.|[{} ,]")
_SIMPLE_GROUP = re.compile(r"\{(?:[^{} ,]++|\{[^{} ,]*+\})*+\}")
_AND = re.compile(r" (?:and|AND|And)(?= |$)")
_KEY_VALUE = re.compile(r"(?:^|, ?)(family|given|prefix|suffix) ?= ?\"?([^,\"]*)")
_LIST_SEPARATOR = re.compile(r";| & | and |[，、；]")


def contributors(source: str) -> People:
    """The names in a field, and whether it says that there are more."""
    if "(" in source and (addressed := with_addresses(source, contributors, tex.to_text)):
        return addressed
    names, incomplete = _names(source)
    return tuple(map(contributor, names)), incomplete


@lru_cache(1 << 8)
def _names(source: str) -> tuple[list[Name], bool]:
    """A volume's editors are given again with each of its papers."""
    source = " ".join((_TIE.sub(" ", source) if "~" in source else source).split())
    if "{" in source and "{" in _SIMPLE_GROUP.sub("", source):
        source = _disguise(source)
    found: list[Name] = []
    incomplete = False
    for item in _AND.split(f" {source}"):
        names, more = _item(item.strip())
        incomplete |= more
        found += names
    return found, incomplete


def _disguise(source: str) -> str:
    depth = 0

    def replace(token: re.Match[str]) -> str:
        nonlocal depth
        depth += (token[0] == "{") - (token[0] == "}")
        return DISGUISES.get(token[0], token[0]) if depth > 0 else token[0]

    return _BRACE_OR_SEPARATOR.sub(replace, source)


@lru_cache(1 << 16)
def _item(source: str) -> tuple[tuple[Name, ...], bool]:
    """What stands between two "and"s: one name by the rules, but a whole list in some exports."""
    if "@" in source and (named := around_email(source, _item)):
        return named
    braced = source.startswith("{") and re.fullmatch(tex.GROUP, source)
    text = tex.to_text(undisguise(source) if braced else source)
    if not braced and (name := usual(text)):
        return (name,), False
    text, others = OTHERS.subn("", text)
    if NOBODY.fullmatch(text):
        return (), bool(others)
    if parts := dict(_KEY_VALUE.findall(text)) if "=" in text and not braced else None:
        family = f"{parts.get('prefix', '')} {parts.get('family', '')}"
        names = [person(parts.get("given", ""), family, parts.get("suffix", ""))]
    elif (braced and not _holds_people(text)) or COMPANY.fullmatch(text):
        names = [(undisguise(text), "", "", True)]
    else:
        names = [name for part in _LIST_SEPARATOR.split(text) for name in comma_separated(part)]
    return tuple(name for name in names if name[0]), bool(others)


def _holds_people(text: str) -> bool:
    """Braces mark an organisation, but some exporters put them around any name, or around the whole list."""
    if ORGANIZATION.search(text):
        return False
    names = text.split(" and ")
    if len(names) > 1 and all(name.count(",") == 1 for name in names):
        return True
    listed = re.split(r",? and |, ", text)
    return all(map(PLAINLY_A_PERSON.fullmatch, names)) or (
        len(listed) > 2 and all(1 <= name.count(" ") <= 2 for name in listed)
    )
