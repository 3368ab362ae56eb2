"""How likely two people are one, after Fellegi and Sunter: each piece of evidence adds to the log of the odds.

The evidence is measured here and in `names.py`, and `weights.py` says what each unit of it weighs. All of it comes from
the two people's works, the other works of their venues or with their full name, and fixed tables.
"""

import math
from operator import mul
from typing import NamedTuple

from kg.match.people.coauthors import coauthor_rarity, has_east_asian_name
from kg.match.people.fields import compare_fields
from kg.match.people.names import NameEvidence
from kg.match.people.traits import Traits

_CHANCE_LIKENESS = 0.15  # The words of any two works are about this alike.
FEW_TEAMS, _MANY_TEAMS = 3, 12  # The number of teams with one name says no more outside this range.
_WELL_DESCRIBED = 40  # With this many words, a person's own works say more of the subject than the venues do.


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
