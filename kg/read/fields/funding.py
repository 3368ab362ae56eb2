"""Funders and grant numbers, as Web of Science and the RIS tag FU list them: "Funder [number, number]; Funder"."""

import re

from kg.model.records import Funding, Organization
from kg.values.text import clean

_GRANT = re.compile(r"([^;\[\]]++)(?:\[([^\]]*+)\]?)?")
_GRANT_SOURCE = re.compile(r"Funding Source:[^;]*")
# Exports from around 2021 run the database's own names for a funder into the name that the paper gave:
# "European UnionEuropean Commission". Only the usual first words are told from a name such as "ExxonMobil".
_ADDED_NAMES = re.compile(
    r"(?<=\))(?=[A-Z]\w)|(?<=[^\W_])(?=(?:National|European|Ministry|United|Natural|Fundamental|Engineering|Defense"
    r"|Australian|Austrian|Canadian|Chinese|German|French|Japan|Portuguese|Spanish|Swedish|Swiss|Science|Research"
    r"|Conselho|Coordenacao|Fundacao|Consejo|Academy|Agency|Netherlands|Grants-in-Aid|Hong Kong|UK Research) )"
)
_REPEATED = re.compile(r"(.{5,200}?)\1.*")


def grants(text: str) -> tuple[Funding, ...]:
    found: list[Funding] = []
    for name, numbers in _GRANT.findall(_GRANT_SOURCE.sub("", text)):
        name = _ADDED_NAMES.split(name, maxsplit=1)[0].strip(" ,.")
        if repeated := _REPEATED.fullmatch(name):
            name = repeated[1]
        if name and name.lower() != "none":
            found += [Funding(Organization(name), clean(number)) for number in numbers.split(", ")]
    return tuple(dict.fromkeys(found))
