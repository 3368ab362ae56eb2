"""How likely two people are one, after Fellegi and Sunter: each piece of evidence adds to the log of the odds.

The evidence is measured here, and `person_weights.py` says what each unit of it weighs.
"""

import math
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from kg.match.people.traits import Traits, coauthor_rarity
from kg.values.common_names import family_frequency, given_frequency, is_east_asian
from kg.values.likeness import Likeness, likeness
from kg.values.names import PARTICLES

_NARROWEST = 0.2  # One journal is no narrower a field than a few conferences, as far as the labelled sets show.


class Name(NamedTuple):
    key: str
    family_bearers: int  # how many different given names the collection has with this family name
    given_bearers: int  # how many different family names it has with this given name


class NameEvidence(NamedTuple):
    equal_or_compatible: float
    common_family_name: float
    family_name_here: float
    common_given_name: float
    given_name_here: float
    only_an_initial: float
    initial_and_common: float
    initial_against_name: float
    further_names_agree: float
    further_name_on_one_side: float
    short_form: float
    rearranged: float
    narrow_field: float


class CoauthorEvidence(NamedTuple):
    shared_coauthors: float
    unshared_coauthors: float


class TraitEvidence(NamedTuple):
    affiliation: float
    other_affiliation: float
    venue: float
    venue_of_many: float
    words: float
    words_of_many: float
    many_works: float
    years_apart: float


# The three kinds follow each other, from the cheapest to find to the dearest. The later ones may be left off.
Evidence = tuple[float, ...]
EVIDENCE_NAMES = (*NameEvidence._fields, *CoauthorEvidence._fields, *TraitEvidence._fields)


@lru_cache(1 << 14)
def name_evidence(one: Name, other: Name, focus: float) -> NameEvidence:
    """Only what both names show can count, so "A. Quill" against "Ada Quill" is as common as "A. Quill"."""
    (*ours, family), (*theirs, _) = _words(one.key), _words(other.key)
    alike = likeness(one.key, other.key)
    if alike is Likeness.EQUAL:
        theirs = ours
    first_names = [names[0] if names else "" for names in (ours, theirs)]
    is_full = min(map(len, first_names)) > 1
    commonness = math.log10(1 + family_frequency(family))
    agreeing = [1.0 if min(len(a), len(b)) == 1 else 1.5 for a, b in zip(ours[1:], theirs[1:], strict=False)]
    is_short_form = is_full and first_names[0] != first_names[1]
    return NameEvidence(
        equal_or_compatible=1,
        common_family_name=commonness,
        family_name_here=math.log(min(one.family_bearers, other.family_bearers)),
        common_given_name=math.log10(1 + given_frequency(first_names[0])) if is_full else 0,
        given_name_here=math.log(min(one.given_bearers, other.given_bearers)) if is_full else 0,
        only_an_initial=not is_full,
        initial_and_common=0 if is_full else commonness,
        initial_against_name=not is_full and max(map(len, first_names)) > 1,
        further_names_agree=min(sum(agreeing), 2),
        further_name_on_one_side=len(ours) != len(theirs),
        short_form=is_short_form,
        rearranged=alike in (Likeness.HALVED, Likeness.SWAPPED),
        narrow_field=math.sqrt(min(focus, _NARROWEST)),
    )


def coauthor_evidence(one: set[str], other: set[str]) -> CoauthorEvidence:
    shared, fewest = math.fsum(map(coauthor_rarity, one & other)), min(len(one), len(other))
    return CoauthorEvidence(
        shared_coauthors=math.sqrt(shared / fewest) if shared else 0,
        unshared_coauthors=0 if shared else math.log1p(fewest),
    )


def trait_evidence(one: Traits, other: Traits, fewest_works: int) -> TraitEvidence:
    """The more works both people have, the more alike those must be, and the more it says if they are."""
    affiliation, many = one.affiliations.cosine(other.affiliations), math.log(fewest_works)
    venue, words = math.sqrt(one.venues.cosine(other.venues)), math.sqrt(one.words.cosine(other.words))
    gap = max(one.first_year, other.first_year) - min(one.last_year, other.last_year)
    return TraitEvidence(
        affiliation=affiliation,
        other_affiliation=bool(one.affiliations.square and other.affiliations.square) and affiliation < 0.1,
        venue=venue,
        venue_of_many=venue * many,
        words=words,
        words_of_many=words * many,
        many_works=many,
        years_apart=math.log1p(gap) if 0 < gap < 500 else 0,
    )


def log_odds(evidence: Evidence, weights: Evidence) -> float:
    total: float = sum(map(mul, evidence, weights))
    return total


def _words(name_key: str) -> list[str]:
    words = name_key.split()
    return (
        words
        if is_east_asian(words[-1])
        else [words[0], *(word for word in words[1:-1] if word not in PARTICLES), *words[1:][-1:]]
    )
