"""Joins the pairs that were found alike, best first, unless a third record shows that they are not one work."""

from collections import defaultdict
from itertools import combinations, product

from kg.match.summary import Summary
from kg.match.works.comparison import Comparison
from kg.match.works.evidence import evidence_of
from kg.match.works.title_likeness import TitleMatch
from kg.match.works.two_works import why_two_works
from kg.match.works.weights import (
    CLOSE_CALL,
    LEAD_OVER_A_RIVAL,
    gain_in_one_venue,
    in_tenths,
    strongest_objection,
    weigh,
)
from kg.resolve.works.clusters import RecordCluster, RecordClusters
from kg.resolve.works.components import Batch
from kg.resolve.works.schema import Link, LinkKind, RecordPair

_MAX_CHECKED = 12  # This many records of each cluster are compared before two clusters join.

VenueSynonyms = set[tuple[str, str]]  # unlike names, sorted, that have turned out to be one venue's


def join_alike(batch: Batch, clusters: RecordClusters, synonyms: VenueSynonyms) -> list[RecordPair]:
    """Returns the pairs that were refused, which are close calls."""
    alike = batch.links(LinkKind.ALIKE)
    onlookers = _Onlookers(alike, synonyms)
    rival_partners = _rival_partners(alike, batch.records, onlookers)
    refused = []
    for link in alike:
        one, other = batch.records[link.one], batch.records[link.other]
        ours, theirs = clusters.of(one), clusters.of(other)
        if ours is theirs or clusters.are_kept_apart(ours, theirs):
            continue
        if link.one in rival_partners[link.other] or link.other in rival_partners[link.one]:
            obstacle = "another work fits as well"
        elif link.score < 0 and len(ours.members) + len(theirs.members) > 2:
            obstacle = "another record fits better"
        else:
            obstacle = _obstacle(Comparison(one, other), ours, theirs, onlookers)
        if obstacle:
            evidence = f"{link.evidence}; but {obstacle}"
            refused.append(RecordPair(one=link.one, other=link.other, score=link.score, evidence=evidence))
        else:
            clusters.join(one, other, link.evidence)
    return refused


class _Onlookers:
    """Judges two records that a join of others would put in one work."""

    def __init__(self, alike: list[Link], synonyms: VenueSynonyms) -> None:
        self._synonyms = synonyms
        # The pairs that were found alike need no second look.
        self._objections = {(link.one, link.other): "" for link in alike}

    def objection(self, one: Summary, other: Summary) -> str:
        """Why they are two works, if they are. That too little agrees is no reason."""
        ids = min(one.id, other.id), max(one.id, other.id)
        if ids not in self._objections:
            self._objections[ids] = "" if one.doi and one.doi == other.doi else self._weigh(Comparison(one, other))
        return self._objections[ids]

    def _weigh(self, pair: Comparison) -> str:
        if reason := why_two_works(pair):
            return reason
        has_other_title = pair.title_match <= TitleMatch.SIMILAR and pair.one.title and pair.other.title
        if has_other_title and not (pair.same_page or pair.is_undated):
            return "other titles"
        if not (evidence := evidence_of(pair)):
            return ""
        is_one_venue = tuple(sorted((pair.one.venue, pair.other.venue))) in self._synonyms
        weight = weigh(evidence) + (gain_in_one_venue(evidence) if is_one_venue else 0)
        return strongest_objection(evidence) if weight < (CLOSE_CALL if pair.same_page else 0) else ""


def _rival_partners(alike: list[Link], records: dict[str, Summary], onlookers: _Onlookers) -> dict[str, set[str]]:
    """For each record, its nearly equally good partners that cannot all be one work. It joins none of those."""
    best: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for link in alike:
        for id_, partner in (link.one, link.other), (link.other, link.one):
            lead = best[id_][0][0] - link.score if best[id_] else 0
            if lead < in_tenths(LEAD_OVER_A_RIVAL) and len(best[id_]) < _MAX_CHECKED:
                best[id_].append((link.score, partner))
    rivals: dict[str, set[str]] = defaultdict(set)
    for id_, partners in best.items():
        for (_, one), (_, other) in combinations(partners, 2):
            if onlookers.objection(records[one], records[other]):
                rivals[id_] |= {one, other}
    return rivals


def _obstacle(pair: Comparison, ours: RecordCluster, theirs: RecordCluster, onlookers: _Onlookers) -> str:
    """Why the clusters of an alike pair may not join, if anything speaks against it."""
    if ours.doi and theirs.doi and ours.doi != theirs.doi:
        return "other records of theirs have different DOIs"
    if ours.withheld & theirs.withheld:
        return "they were found to be different works with one identifier"
    are_confirmed = len(ours.members) > 1 and len(theirs.members) > 1
    if are_confirmed and pair.title_match < TitleMatch.MISSPELLED and not (pair.same_page or pair.is_undated):
        return "another record confirms each title"
    for one, other in product(ours.members[:_MAX_CHECKED], theirs.members[:_MAX_CHECKED]):
        if objection := onlookers.objection(one, other):
            return f"other records of theirs disagree ({objection})"
    return ""
