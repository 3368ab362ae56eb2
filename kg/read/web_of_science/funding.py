"""Funders and grant numbers, as Web of Science lists them: "Funder [number, number]; Funder"."""

import re

from kg.model.records import Funding, Organization
from kg.values.text import clean

_GRANT = re.compile(r"([^;\[\]]++)(?:\[([^\]]*+)\]?)?")
_GRANT_SOURCE = re.compile(r"Funding Source:[^;]*")


def grants(text: str) -> tuple[Funding, ...]:
    found: list[Funding] = []
    for name, numbers in _GRANT.findall(_GRANT_SOURCE.sub("", text)):
        if name := name.strip(" ,."):
            found += [Funding(Organization(name), clean(number)) for number in numbers.split(", ")]
    return tuple(dict.fromkeys(found))
