"""How likely two people are one, after Fellegi and Sunter: each piece of evidence adds to the log of the odds.

The evidence is measured here, and `weights.py` says what each unit of it weighs. All of it comes from the two people's
works, the other works of their venues or with their full name, and fixed tables. Nothing else has a say.
"""

import math
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from kg.match.people.coauthors import coauthor_rarity, has_east_asian_name
from kg.match.people.fields import compare_fields
from kg.match.people.terms import Vocabulary, rarities
from kg.match.people.traits import Traits
from kg.values.common_names import family_frequency, given_frequency, is_east_asian
from kg.values.likeness import Likeness, likeness
from kg.values.names import PARTICLES

_CHANCE_LIKENESS = 0.15  # The words of any two works are about this alike.
FEW_TEAMS, _MANY_TEAMS = 3, 12  # The number of teams with one name says no more outside this range.
_UNCOMMON = 0.1  # on the scale on which the commonest family name has 1
_WELL_DESCRIBED = 40  # With this many words, a person's own works say more of the subject than the venues do.


class NameEvidence(NamedTuple):
    equal_or_compatible: float
    common_family_name: float  # among authors
    family_name_in_census: float
    both_names_in_census: float
    common_east_asian_given_name: float
    only_an_initial: float
    initial_and_common: float
    initial_against_name: float
    further_names_agree: float
    further_name_on_one_side: float
    short_form: float
    rearranged: float


class CoauthorEvidence(NamedTuple):
    shared_coauthors: float
    unshared_coauthors: float
    east_asian_among_many: float  # A few family names cover most people there, so such teams have many namesakes.


class TraitEvidence(NamedTuple):
    many_teams: float  # One person's works hang together by their co-authors, and those of namesakes do not.
    family_name_in_field: float
    near_topics: float
    other_topics: float
    near_community: float
    both_have_affiliations: float  # This weighs against them, unless the likeness of the two makes up for it.
    affiliation: float
    venue: float
    words: float
    words_of_many: float
    many_works: float


# The three kinds follow each other, from the cheapest to find to the dearest. The later ones may be left off.
Evidence = tuple[float, ...]
EVIDENCE_NAMES = (*NameEvidence._fields, *CoauthorEvidence._fields, *TraitEvidence._fields)


@lru_cache(1 << 14)
def name_evidence(one_key: str, other_key: str) -> NameEvidence:
    """Only what both names show can count, so "A. Quill" against "Ada Quill" is as common as "A. Quill"."""
    (*ours, family), (*theirs, _) = _words(one_key), _words(other_key)
    alike = likeness(one_key, other_key)
    if alike is Likeness.EQUAL:
        theirs = ours
    first_names = [names[0] if names else "" for names in (ours, theirs)]
    is_full = min(map(len, first_names)) > 1
    shown_given = first_names[0] if is_full else ""
    among_authors, in_census = _commonness(family, Vocabulary.FAMILY_NAMES), math.log10(1 + family_frequency(family))
    agreeing = [1.0 if min(len(a), len(b)) == 1 else 1.5 for a, b in zip(ours[1:], theirs[1:], strict=False)]
    return NameEvidence(
        equal_or_compatible=1,
        common_family_name=among_authors,
        family_name_in_census=in_census,
        both_names_in_census=in_census * math.log10(1 + given_frequency(shown_given)),
        common_east_asian_given_name=is_east_asian(family) * _commonness(shown_given, Vocabulary.GIVEN_NAMES),
        only_an_initial=not is_full,
        initial_and_common=0 if is_full else among_authors,
        initial_against_name=not is_full and max(map(len, first_names)) > 1,
        further_names_agree=min(sum(agreeing), 2),
        further_name_on_one_side=len(ours) != len(theirs),
        short_form=is_full and first_names[0] != first_names[1],
        rearranged=alike in (Likeness.HALVED, Likeness.SWAPPED),
    )


def may_be_a_crowd(name: NameEvidence) -> bool:
    """Whether many teams with this name suggest namesakes. With a rare name they suggest one busy author."""
    return not name.only_an_initial and name.common_family_name > _UNCOMMON


def coauthor_evidence(one: set[str], other: set[str], name_key: str) -> CoauthorEvidence:
    shared, fewest = math.fsum(map(coauthor_rarity, one & other)), min(len(one), len(other))
    # The smaller team is enough to tell, and the larger may have thousands.
    smaller = [team for team in (one, other) if len(team) == fewest] if has_east_asian_name(name_key) else []
    east_asian = [has_east_asian_name(term) for team in smaller for term in team]
    return CoauthorEvidence(
        shared_coauthors=math.sqrt(shared / fewest) if shared else 0,
        unshared_coauthors=0 if shared else math.log1p(fewest),
        east_asian_among_many=sum(east_asian) / max(len(east_asian), 1),
    )


def trait_evidence(one: Traits, other: Traits, name_key: str, fewest_works: int, teams: int) -> TraitEvidence:
    """The more works both people have, the more alike those must be, and the more it says if they are."""
    fields, many = compare_fields(one.fields, other.fields, name_key), math.log(fewest_works)
    words = max(0, math.sqrt(one.words.cosine(other.words)) - _CHANCE_LIKENESS)
    described = min(len(one.words.weights), len(other.words.weights), _WELL_DESCRIBED) / _WELL_DESCRIBED
    return TraitEvidence(
        many_teams=math.log(min(max(teams, FEW_TEAMS), _MANY_TEAMS) / FEW_TEAMS),
        family_name_in_field=math.log(max(fields.family_bearers, 1)),
        near_topics=fields.near_topics,
        other_topics=fields.other_topics,
        near_community=fields.near_community * (1 - described),
        both_have_affiliations=bool(one.affiliations.square and other.affiliations.square),
        affiliation=one.affiliations.cosine(other.affiliations),
        venue=math.sqrt(one.venues.cosine(other.venues)),
        words=words,
        words_of_many=words * many,
        many_works=many,
    )


def log_odds(evidence: Evidence, weights: Evidence) -> float:
    total: float = sum(map(mul, evidence, weights))
    return total


def _commonness(name: str, vocabulary: Vocabulary) -> float:
    return 1 - rarities(vocabulary).get(name, 1)


def _words(name_key: str) -> list[str]:
    words = name_key.split()
    return (
        words
        if is_east_asian(words[-1])
        else [words[0], *(word for word in words[1:-1] if word not in PARTICLES), *words[1:][-1:]]
    )
