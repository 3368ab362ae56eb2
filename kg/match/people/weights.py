"""What each unit of evidence weighs for two people being one, in the log of the odds.

`benchmarks/people/fit.py` rewrites this table if it finds better weights. `model.py` and `names.py` say how each piece
of evidence is measured.
"""

from functools import lru_cache

from kg.match.people.model import EVIDENCE_NAMES, Evidence

# The evidence, its weight, and the heading under which `kg explain` adds it up
TABLE = {
    "equal_or_compatible": (5.31, "name"),
    "full_and_common": (-4.72, "name"),
    "family_name_in_census": (-0.47, "name"),
    "both_names_in_census": (-0.33, "name"),
    "common_east_asian_given_name": (-2.63, "name"),
    "only_an_initial": (-2.53, "name"),
    "initial_and_common": (-9.45, "name"),
    "initial_against_name": (-0.65, "name"),
    "further_names_agree": (4.75, "name"),
    "further_name_on_one_side": (-1.15, "name"),
    "short_form": (-2.16, "name"),
    "rearranged": (-0.38, "name"),
    "shared_coauthors": (10.4, "co-authors"),
    "unshared_coauthors": (-0.52, "co-authors"),
    "east_asian_among_many": (-0.57, "name"),
    "many_teams": (-2.0, "name"),
    "family_name_in_field": (-0.32, "name"),
    "near_topics": (3.74, "field"),
    "other_topics": (-2.65, "field"),
    "near_community": (2.64, "field"),
    "both_have_affiliations": (-1.28, "affiliation"),
    "affiliation": (9.8, "affiliation"),
    "venue": (2.15, "venue"),
    "words": (4.73, "words"),
    "words_of_many": (1.73, "words"),
    "many_works": (-0.19, "number of works"),
}
WEIGHTS = tuple(TABLE[name][0] for name in EVIDENCE_NAMES)

ROUNDS = (3.0, 1.0, 0.0)  # Each round joins the people whose evidence weighs at least this. At 0 the odds are even.
NAME_IS_ENOUGH = 1.9  # An equal full name that weighs this much joins with no look at anything else,
TEAM_IS_ENOUGH = 1.9  # and so does any equal name that weighs this much together with the co-authors.
LEAD_OVER_A_RIVAL = 1.0  # Someone who fits two different people joins the better only with this lead.
CLOSE_CALL = -2.5  # A refused pair above this is worth a review.
_COAUTHORS_NAMED = 3
_NAMES_HERE = "{names}"
_HEADINGS = tuple(TABLE[name][1] for name in EVIDENCE_NAMES)


def in_words(evidence: Evidence, weights: Evidence, coauthors: set[str]) -> str:
    """The evidence as `kg explain` shows it: "weight +4.1: name +1.2, co-authors +2.9 (B Sample)"."""
    named = f" ({' and '.join(map(str.title, sorted(coauthors)[:_COAUTHORS_NAMED]))})" if coauthors else ""
    return _sums(evidence, weights).replace(_NAMES_HERE, named)


@lru_cache(1 << 13)
def _sums(evidence: Evidence, weights: Evidence) -> str:
    totals: dict[str, float] = {}
    for heading, amount, weight in zip(_HEADINGS, evidence, weights, strict=False):
        if amount:
            totals[heading] = totals.get(heading, 0.0) + amount * weight
    parts = {heading: f"{heading} {total:+.1f}" for heading, total in totals.items() if abs(total) >= 0.05}
    if "co-authors" in parts:
        parts["co-authors"] += _NAMES_HERE
    return f"weight {sum(totals.values()):+.1f}: {', '.join(parts.values())}"
