"""The things whose names are so like one thing's that they may be the same. A build may never have weighed them."""

from collections import defaultdict
from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from kg.model.corrections import SpelledKind
from kg.review.evidence.typed_names import NamedThing
from kg.review.name_forms import PERSON
from kg.serve.reviewing.built import Built
from kg.serve.reviewing.words import shared_words
from kg.values.likeness import Likeness, likeness, spelled_alike
from kg.values.names import name_key
from kg.values.text import fold

_SHORTLIST = 200
_NEAR_ENOUGH, _ONLY_A_SLIP = 50, 90  # of 100, for the letters of two names
_NEARLY_ALL, _MOST = 0.85, 0.6  # of the words of the shorter name, and of the longer
_MOST_SLIPS = 2
_YEARS = "SELECT ?venue ?year {{ VALUES ?venue {{ {} }} ?venue fabio:hasPublicationYear ?year }}"
_COAUTHORS = "SELECT DISTINCT ?other {{ ?work dcterms:creator {} , ?other }}"


@lru_cache(1)
def alike(built: Built, thing: NamedThing) -> list[str]:
    """Their IRIs, the most alike first."""
    if not (name := built.names(thing.kind).get(thing.iri)):
        return []
    found = _people(built, thing.iri, name) if thing.kind == PERSON else _others(built, thing.kind, name)
    if thing.kind == SpelledKind.VENUE:
        # Two years of a conference have like titles, and so has its series, which has no year.
        years = built.one_value_each(_YEARS, [thing.iri, *found])
        found = [iri for iri in found if years.get(iri) == years.get(thing.iri)]
    return [iri for iri in found if iri != thing.iri]


def _others(built: Built, kind: str, name: str) -> list[str]:
    names = _folded_names(built, kind)
    near = process.extract(fold(name), names, scorer=fuzz.token_sort_ratio, score_cutoff=_NEAR_ENOUGH, limit=_SHORTLIST)
    return [iri for other, score, iri in near if score >= _ONLY_A_SLIP or _is_shortened(name, other)]


def _is_shortened(one: str, other: str) -> bool:
    shared = shared_words(one, other)
    return shared.of_shorter >= _NEARLY_ALL and shared.of_longer >= _MOST


def _people(built: Built, person: str, name: str) -> list[str]:
    """Two authors of one work are never one person. Of equally fitting names, that with the most works comes first."""
    key, by_word, names = name_key(name), _people_by_word(built), built.names(PERSON)
    family = key.rpartition(" ")[2]
    words = process.extract(family, list(by_word), scorer=OSA.distance, score_cutoff=_MOST_SLIPS, limit=_SHORTLIST)
    others = {iri for word, _, _ in words for iri in by_word[word]}
    others -= {iri for (iri,) in built.rows_about(_COAUTHORS, [person])}
    fits = {iri: fit for iri in others if (fit := _fit(key, name_key(names[iri])))}
    works = built.numbers_of_works(fits)
    return sorted(fits, key=lambda iri: (-fits[iri], -works.get(iri, 0), iri))


def _fit(one: str, other: str) -> Likeness:
    """Names that are merely compatible may share only a given name, so their family names must be alike too."""
    fit = likeness(one, other)
    has_a_slip = fit is Likeness.COMPATIBLE and spelled_alike(one.split()[-1], other.split()[-1])
    return fit if fit > Likeness.COMPATIBLE or has_a_slip else Likeness.DIFFERENT


@lru_cache(1)
def _folded_names(built: Built, kind: str) -> dict[str, str]:
    return {iri: fold(name) for iri, name in sorted(built.names(kind).items())}


@lru_cache(1)
def _people_by_word(built: Built) -> dict[str, list[str]]:
    """A family name may stand anywhere in a name whose parts were swapped."""
    people = defaultdict(list)
    for iri, name in built.names(PERSON).items():
        for word in fold(name).split():
            if len(word) > 1:
                people[word].append(iri)
    return people
