"""Joins the pairs that the rules found alike, best first, unless a third record shows that they are not one work."""

from collections import defaultdict
from itertools import combinations, product

from kg.match.summary import Summary
from kg.match.works.comparison import Comparison
from kg.match.works.rule import Occasion, Outcome
from kg.match.works.rules import deciding_rule
from kg.resolve.works.clusters import RecordCluster, RecordClusters
from kg.resolve.works.components import Batch
from kg.resolve.works.schema import Link, LinkKind, RecordPair

_MAX_CHECKED = 12  # This many records of each cluster are compared before two clusters join.
LEFT_OVER = 0  # the score of a pair that may join only if neither record has joined another

VenueSynonyms = set[tuple[str, str]]  # unlike names, sorted, that have turned out to be one venue's


def join_alike(batch: Batch, clusters: RecordClusters, synonyms: VenueSynonyms) -> list[RecordPair]:
    """Returns the pairs that were refused, which are close calls."""
    alike = batch.links(LinkKind.ALIKE)
    rival_partners = _rival_partners(alike, batch.records, synonyms)
    refused = []
    for link in alike:
        one, other = batch.records[link.one], batch.records[link.other]
        ours, theirs = clusters.of(one), clusters.of(other)
        if ours is theirs or clusters.are_kept_apart(ours, theirs):
            continue
        if link.one in rival_partners[link.other] or link.other in rival_partners[link.one]:
            obstacle = "another work fits as well"
        elif link.score == LEFT_OVER:
            is_taken = len(ours.members) + len(theirs.members) > 2
            obstacle = "another record fits better" if is_taken else ""
        else:
            obstacle = _obstacle(Comparison(one, other), ours, theirs, synonyms)
        if obstacle:
            evidence = f"{link.evidence}; but {obstacle}"
            refused.append(RecordPair(one=link.one, other=link.other, score=link.score, evidence=evidence))
        else:
            clusters.join(one, other, link.evidence)
    return refused


def _rival_partners(alike: list[Link], records: dict[str, Summary], synonyms: VenueSynonyms) -> dict[str, set[str]]:
    """For each record, its equally good partners that cannot all be one work. It joins none of those."""
    best: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for link in alike:
        for id_, partner in (link.one, link.other), (link.other, link.one):
            if not best[id_] or (link.score == best[id_][0][0] and len(best[id_]) < _MAX_CHECKED):
                best[id_].append((link.score, partner))
    rivals: dict[str, set[str]] = defaultdict(set)
    for id_, partners in best.items():
        for (_, one), (_, other) in combinations(partners, 2):
            if _parting_rule(records[one], records[other], synonyms):
                rivals[id_] |= {one, other}
    return rivals


def _obstacle(pair: Comparison, ours: RecordCluster, theirs: RecordCluster, synonyms: VenueSynonyms) -> str:
    """Why the clusters of an alike pair may not join, if anything speaks against it."""
    if ours.doi and theirs.doi and ours.doi != theirs.doi:
        return "other records of theirs have different DOIs"
    if ours.withheld & theirs.withheld:
        return "they were found to be different works with one identifier"
    if len(ours.members) > 1 and len(theirs.members) > 1 and not (pair.same_page or pair.same_title):
        return "another record confirms each title"
    for one, other in product(ours.members[:_MAX_CHECKED], theirs.members[:_MAX_CHECKED]):
        if name := _parting_rule(one, other, synonyms):
            return f"[{name}] holds for other records of theirs"
    return ""


def _parting_rule(one: Summary, other: Summary, synonyms: VenueSynonyms) -> str:
    pair = Comparison(one, other, venues_are_one=tuple(sorted((one.venue, other.venue))) in synonyms)
    rule = deciding_rule(pair, Occasion.BYSTANDERS)
    return rule.name if rule and rule.outcome is not Outcome.JOIN else ""
