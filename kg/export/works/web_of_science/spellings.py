"""One spelling for each person, organisation and venue, which no other of its kind has.

The programs that read this format know a thing only by its spelling, and cut fields at punctuation.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TypeVar

from kg.export.works.web_of_science.census import Census, Outline
from kg.export.works.whole import Body, Holder, Venue
from kg.export.works.work import Name
from kg.values.countries import country_name
from kg.values.text import fold

Named = TypeVar("Named", Holder, Body, Venue)

ANONYMOUS = "Anonymous"
# Commas and semicolons end an item, bibliometrix ends an address at any full stop, and brackets hold its authors.
_SEPARATORS = re.compile(r"[,;.\[\]]")
_GIVEN_NAMES = re.compile(r"[^\W\d_]+")
# Where Web of Science's name is not ISO 3166's. It has no name for the whole United Kingdom, but its readers do.
_COUNTRIES = {
    "AE": "U Arab Emirates",
    "BA": "Bosnia & Herceg",
    "BN": "Brunei",
    "CD": "Dem Rep Congo",
    "CI": "Cote Ivoire",
    "CN": "Peoples R China",
    "CZ": "Czech Republic",
    "PS": "Palestine",
    "RU": "Russia",
    "SY": "Syria",
    "TR": "Turkey",
    "US": "USA",
}


class Spellings:
    """Each table gives a spelling by the thing's IRI."""

    def __init__(self, census: Census) -> None:
        holders = _most_frequent_first(census.authors)
        wanted = {iri: [_full_name(each)] for iri, each in holders.items()}
        self.full_names = distinct(wanted)
        self.short_names = distinct({iri: self._short_names(each) for iri, each in holders.items()})
        self.numbered_people = sum(self.full_names[iri] != name for iri, [name] in wanted.items())

        bodies = _most_frequent_first(census.organizations)
        names = {iri: bare(body.name) or bare(iri) for iri, body in bodies.items()}
        self.organizations = distinct(
            {iri: [name, f"{name} {country(bodies[iri].country)}".rstrip()] for iri, name in names.items()}
        )

        titled = [(each.venue, each) for each in census.outlines if each.venue and each.venue.title]
        venues, hosts = (
            _most_frequent_first(Counter(venue for venue, _ in titled)),
            {venue.iri: each for venue, each in titled},
        )
        self.sources = distinct({iri: _titles(each.title, hosts[iri]) for iri, each in venues.items()})
        self.short_sources = distinct(
            {iri: [source(each.short_title or each.title), source(self.sources[iri])] for iri, each in venues.items()}
        )

    def _short_names(self, holder: Holder) -> list[str]:
        """Initials, unless another author has the same."""
        name, full = holder.name, self.full_names[holder.iri]
        if name.corporate or not name.given:
            return [bare(full)]
        family, _, rest = full.partition(", ")
        return [f"{bare(family)}, {initials(name.given)}".rstrip(", "), f"{bare(family)}, {bare(rest)}"]


def distinct(
    choices: Mapping[str, Sequence[str]], numbered: Callable[[str, int], str] = "{} {}".format
) -> dict[str, str]:
    """Gives each thing the first of its choices that no other wants. Failing that, its last one gets a number."""
    chosen: dict[str, str] = {}
    taken: set[str] = set()
    waiting = list(choices)
    for turn in range(max(map(len, choices.values()), default=0)):
        wanted = {iri: choices[iri][: turn + 1][-1] for iri in waiting}
        keys = {iri: fold(text) for iri, text in wanted.items()}
        claims = Counter(keys.values())
        waiting = [iri for iri, key in keys.items() if claims[key] > 1 or key in taken]
        for iri in wanted.keys() - waiting:
            chosen[iri] = wanted[iri]
            taken.add(keys[iri])
    last_numbers: Counter[str] = Counter()
    for iri in waiting:
        text = last_choice = choices[iri][-1]
        while fold(text) in taken:
            last_numbers[key := fold(last_choice)] += 1
            text = numbered(last_choice, last_numbers[key] + 1)
        chosen[iri] = text
        taken.add(fold(text))
    return chosen


def bare(text: str) -> str:
    return " ".join(_SEPARATORS.sub(" ", text).split())


def source(title: str) -> str:
    """As a reference names it."""
    return bare(title).upper()


def initials(given: str) -> str:
    words = _GIVEN_NAMES.findall(given.replace("'", "").replace("’", ""))
    return "".join([word if _stays_whole(word) else word[0].upper() for word in words])


@cache
def country(code: str) -> str:
    return code and bare(_COUNTRIES.get(code) or country_name(code))


def _stays_whole(given_name: str) -> bool:
    """It is initials already, as "JA" is, or in a script that has no capitals."""
    return given_name.upper() == given_name and (len(given_name) <= 3 or not given_name.isupper())


def _full_name(holder: Holder) -> str:
    name = holder.name
    if name.corporate:
        return bare(name.family) or ANONYMOUS
    return Name(bare(name.family), name.given, name.suffix).inverted().replace("[", "").replace("]", "")


def _titles(title: str, hosted: Outline) -> list[str]:
    """Proceedings of one title differ by their year, and journals by their ISSN."""
    mark = hosted.venue_year or hosted.issn
    title = title.replace(";", ",")
    return [title, f"{title} ({mark})" if mark else title]


def _most_frequent_first(counts: Counter[Named]) -> dict[str, Named]:
    """By their IRIs. Of namesakes, the first keeps the name without a number."""
    return {iri: thing for _, iri, thing in sorted([(-count, thing.iri, thing) for thing, count in counts.items()])}
