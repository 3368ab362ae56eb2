"""One spelling for each person, organisation and venue, which no other of its kind has.

The programs that read this format know a thing only by its spelling, and cut fields at punctuation.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import TypeVar

from kg.export.works.loading import AUTHOR
from kg.export.works.whole import Holder, WholeWork
from kg.export.works.work import Name
from kg.values.countries import country_name
from kg.values.text import fold

Named = TypeVar("Named")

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

    def __init__(self, works: Sequence[WholeWork]) -> None:
        authors = [each.holder for whole in works for each in whole.contributors[AUTHOR]]
        holders = _most_frequent_first((each.iri, each) for each in authors)
        self.full_names = distinct({iri: [_full_name(each)] for iri, each in holders.items()})
        self.short_names = distinct({iri: self._short_names(each) for iri, each in holders.items()})
        self.numbered_people = sum(self.full_names[iri] != _full_name(each) for iri, each in holders.items())

        bodies = _most_frequent_first((body.iri, body) for whole in works for body in whole.organizations())
        names = {iri: bare(body.name) or bare(iri) for iri, body in bodies.items()}
        self.organizations = distinct(
            {iri: [name, f"{name} {country(bodies[iri].country)}".rstrip()] for iri, name in names.items()}
        )

        hosts = _most_frequent_first((whole.venue.iri, whole) for whole in works if whole.venue and whole.venue.title)
        venues = {iri: whole.venue for iri, whole in hosts.items() if whole.venue}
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


def _titles(title: str, hosted: WholeWork) -> list[str]:
    """Proceedings of one title differ by their year, and journals by their ISSN."""
    mark = hosted.work.venue_year or min(hosted.work.issns, default="")
    title = title.replace(";", ",")
    return [title, f"{title} ({mark})" if mark else title]


def _most_frequent_first(named: Iterable[tuple[str, Named]]) -> dict[str, Named]:
    """Of namesakes, the first keeps the name without a number."""
    pairs = list(named)
    counts, things = Counter(iri for iri, _ in pairs), dict(pairs)
    return {iri: things[iri] for iri in sorted(counts, key=lambda iri: (-counts[iri], iri))}
