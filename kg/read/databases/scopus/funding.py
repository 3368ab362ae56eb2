"""Funders and grant numbers, which Scopus has written in four ways."""

import re

from kg.model.records import Funding, Organization

_GRANT_NUMBERS = re.compile(r"(.*?)(?:(?:^|, )\((.*)\)|: (.*\d.*))")
_ACRONYM = re.compile(r", (?!(?:LLC|USA|UK)$)(?=\S*[A-Z]\S*[A-Z\d])\S+$")
_NUMBERS_AFTER_COMMA = re.compile(r"(.+?), ((?=[^,]*\d).*)")
_FUNDER_LAST = re.compile(
    r"(?=(?:[a-z./-]*+[A-Z\d]){2}[^\s,]*+, )(?:((?=[^,]*\d)[^,]++), )?(?:[^\s,]++, )?([^\d, ]++ \D++)"
)
_DOUBLED_NAME = re.compile(r"^(.{4,200}?)\1")


def funding(text: str) -> tuple[Funding, ...]:
    """Until 2023, BibTeX and RIS gave each funder a field, as "FunderFunder, ACRONYM, 1, 2"."""
    text = _DOUBLED_NAME.sub(r"\1", text)
    # Until 2017 it was "1, ACRONYM, Funder; ACRONYM, Funder".
    if all(grants := [_FUNDER_LAST.fullmatch(entry) for entry in text.split("; ")]):
        return tuple(Funding(Organization(grant[2]), grant[1] or "") for grant in grants if grant)
    grant = None if ", (" in text or "; " in text or ": " in text else _NUMBERS_AFTER_COMMA.fullmatch(text)
    return _listed(f"{grant[1]}: {grant[2]}" if grant else text)


def _listed(text: str) -> tuple[Funding, ...]:
    """From "Funder, ACRONYM: 1, 2; Funder" or, since 2023, "Funder, ACRONYM, (1, 2); Funder"."""
    found: list[Funding] = []
    for entry in map(str.strip, re.split(r";(?![^()]{0,200}\))", text)):
        parts = _GRANT_NUMBERS.fullmatch(entry)
        name, numbers = (parts[1], parts[2] or parts[3] or "") if parts else (entry, "")
        # Where Scopus knows no funder, the grant's number stands alone.
        if any(word.isalpha() for word in name.replace(",", " ").split()):
            funder = Organization(_ACRONYM.sub("", name))
            found += (Funding(funder, number.strip()) for number in numbers.split(", "))
    return tuple(dict.fromkeys(found))
