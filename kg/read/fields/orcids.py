"""ORCID iDs that stand in a list of their own, each behind a name."""

import re

from kg.model.problems import Log, quoted
from kg.model.records import Contributor
from kg.read.fields import checked, names

_ORCID = re.compile(r"(?:https?://)?(?:orcid\.org/)?\d{4}-[\dXx-]*+")


def add_orcids(text: str, authors: tuple[Contributor, ...], log: Log) -> None:
    """From "Family, Given/0000-...; ...", where each name is the one on the person's profile."""
    position = 0
    claims: dict[int, tuple[Contributor, set[str]]] = {}
    for found in _ORCID.finditer(text):
        name, position = text[position : found.start()].strip(" ;,/:()[]"), found.end()
        author = names.only_fit(name, authors) if name or len(authors) != 1 else authors[0]
        if author:
            claims.setdefault(id(author), (author, set()))[1].add(found[0])
        else:
            log.warn("unmatched-orcid", f"{quoted(f'{name} {found[0]}'.strip())} does not fit exactly one author")
    if text and not position:
        log.warn("invalid-orcid", f"{quoted(text)} holds no ORCID iD")
    for author, orcids in claims.values():
        if len(orcids) == 1:
            author.orcid = checked.orcid(orcids.pop(), log) or author.orcid
        else:
            log.warn("unmatched-orcid", f"several ORCID iDs fit {quoted(author.name)}, who gets none of them")
