"""What each fact of `evidence.py` weighs for two records being one work, in the log of the odds.

`benchmarks/fit_works.py` fits the weights and rewrites this table. Every pair has one fact about its titles, so that
weight also holds the odds of a pair of which nothing else is known.
"""

from kg.match.works.evidence import CONTRADICTIONS, UNLIKE_VENUES, Evidence

WEIGHTS = {
    "same title": -0.6,
    "same title but for spelling": -0.9,
    "one title extends the other": -1.2,
    "one title has more words": -2.1,
    "same title but for a sign": -5.7,
    "one title has words in front": -6.5,
    "similar titles": -6.5,
    "titles in two languages": -9.5,
    "titles on one subject": -10.0,
    "a long title": 2.8,
    "a short title": -1.8,
    "a title that many works have": -5.9,
    "same authors": 3.6,
    "but not all of them": -0.3,
    "some of the same authors": 1.3,
    "authors with similar names": 0.9,
    "authors in two scripts": -3.0,
    "other authors": -2.4,
    "only common names": -1.5,
    "same year": 0.3,
    "next year in one volume": -2.2,
    "other year in one volume": -2.8,
    "online a year before print": -0.8,
    "next year": -4.7,
    "other year": -9.4,
    "same venue": 0.3,
    "two venue names with one volume": -0.4,
    "other venue in a sparse record": -0.3,
    "other venue": -4.5,
    "a paper and an article": -3.7,
    "other kind of work": -4.5,
    "same volume": 0.6,
    "other volume in one year": -6.3,
    "other volume": -7.1,
    "same issue": 0.3,
    "other issue": -6.9,
    "same pages": 5.4,
    "same article number": 4.0,
    "same first page": 3.0,
    "a page that several works may share": 0.3,
    "same last page": 1.9,
    "same pages from 1": 2.1,
    "same first page but other last page": -0.5,
    "pages counted in two ways": -2.6,
    "other article number": -3.1,
    "other pages": -8.8,
    "no page bears that out": -3.6,
    "no venue or page bears that out": -3.9,
    "slips are likely in an undated record": 2.1,
}

# At a weight of 0 the odds are even, and a pair joins.
CLOSE_CALL = -5.0  # A refused pair above this is worth a review.
LEFT_OVER = -7.0  # Between two whole catalogues of a venue, this is enough for two records that have no other partner.
LEAD_OVER_A_RIVAL = 1.0  # A record that fits two different works joins the better only with this lead.


def weigh(evidence: Evidence) -> float:
    return sum(WEIGHTS[fact] * amount for fact, amount in evidence.items())


def in_words(evidence: Evidence) -> str:
    """The evidence as `kg explain` shows it: "same title -1.0, same authors +3.2, other pages -9.1"."""
    return ", ".join(f"{fact} {WEIGHTS[fact] * amount:+.1f}" for fact, amount in evidence.items())


def gain_in_one_venue(evidence: Evidence) -> float:
    """What the pair gains if other works show that its venues' unlike names are one venue's."""
    against = [WEIGHTS[fact] for fact in UNLIKE_VENUES if fact in evidence]
    return WEIGHTS["same venue"] - against[0] if against else 0


def in_tenths(weight: float) -> int:
    """Links carry a weight as a whole number, so that ties and sums are exact."""
    return round(10 * weight)


def strongest_objection(evidence: Evidence) -> str:
    """The weightiest of the `CONTRADICTIONS`, if any. Other authors are none, since lists are often garbled."""
    fact = min(evidence, key=lambda fact: WEIGHTS[fact] if fact in CONTRADICTIONS else 0)
    return fact if fact in CONTRADICTIONS else ""
