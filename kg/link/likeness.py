"""Joins the records that are alike, unless a third record shows that they are not one work."""

from collections import defaultdict
from itertools import combinations

from kg.link.clusters import Cluster, Clusters
from kg.link.compare import at_two_meetings, conflict, same_page
from kg.link.components import Batch
from kg.link.designations import designate_differently
from kg.link.evidence import Pair, Sort
from kg.link.rows import Key
from kg.link.titles import Match, match_titles, parse_title

_MAX_CHECKED = 12  # members of each cluster that are held against each other before a join

Synonyms = set[tuple[str, str]]  # unlike names, in order, that have turned out to be one venue's


def join_alike(batch: Batch, clusters: Clusters, synonyms: Synonyms) -> list[Pair]:
    """Returns the pairs that were refused, which are close calls."""
    keys, same = batch.keys, batch.links(Sort.ALIKE)
    torn = _torn(same, keys, synonyms)
    unsure = []
    for pair in same:
        one, other = keys[pair.one], keys[pair.other]
        if clusters.of(one) is clusters.of(other) or clusters.are_kept_apart(one, other):
            continue
        if pair.one in torn[pair.other] or pair.other in torn[pair.one]:
            unsure.append(Pair(pair.one, pair.other, pair.score, f"{pair.evidence}; but another work fits as well"))
        elif obstacle := _obstacle(clusters.of(one), clusters.of(other), _is_sure(one, other), synonyms):
            unsure.append(
                Pair(pair.one, pair.other, pair.score, f"{pair.evidence}; but {obstacle} through a third record")
            )
        else:
            clusters.join(one, other, pair.evidence)
    return unsure


def _torn(pairs: list[Pair], keys: dict[str, Key], synonyms: Synonyms) -> dict[str, set[str]]:
    """For each record, the best partners that cannot all be one work. It has no way to choose among those."""
    best: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for pair in pairs:
        for id_, partner in (pair.one, pair.other), (pair.other, pair.one):
            if not best[id_] or (pair.score == best[id_][0][0] and len(best[id_]) < _MAX_CHECKED):
                best[id_].append((pair.score, partner))
    torn: dict[str, set[str]] = defaultdict(set)
    for id_, partners in best.items():
        for (_, one), (_, other) in combinations(partners, 2):
            if _apart(keys[one], keys[other], synonyms):
                torn[id_] |= {one, other}
    return torn


def _apart(one: Key, other: Key, synonyms: Synonyms) -> str:
    if one.doi and other.doi:
        return "different DOIs" if one.doi != other.doi else ""
    if one.dblp and other.dblp and one.dblp != other.dblp:
        return "different dblp records"
    titles = parse_title(one.title), parse_title(other.title)
    is_unlike = match_titles(*titles) <= Match.CLOSE or designate_differently(*titles)
    if one.title and other.title and is_unlike and not same_page(one, other):
        return "different titles"
    if at_two_meetings(one, other) and tuple(sorted((one.venue, other.venue))) not in synonyms:
        return "different venues"
    return conflict(one, other)


def _is_sure(one: Key, other: Key) -> bool:
    return same_page(one, other) or match_titles(parse_title(one.title), parse_title(other.title)) >= Match.MISSPELLED


def _obstacle(ours: Cluster, theirs: Cluster, is_sure: bool, synonyms: Synonyms) -> str:
    if ours.doi and theirs.doi and ours.doi != theirs.doi:
        return "different DOIs"
    if ours.withheld & theirs.withheld:
        return "a disputed identifier"
    if len(ours.keys) > 1 and len(theirs.keys) > 1 and not is_sure:
        return "each title is confirmed"
    pairs = ((one, other) for one in ours.keys[:_MAX_CHECKED] for other in theirs.keys[:_MAX_CHECKED])
    return next(filter(None, (_apart(one, other, synonyms) for one, other in pairs)), "")
