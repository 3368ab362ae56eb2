"""The user's verdicts on journals, proceedings and books. They are applied after all inference, and change no more."""

from collections import defaultdict

from kg.match.summary import Summary
from kg.model.corrections import BY_DECISION, KEPT_APART, SpelledKind, Verdict
from kg.resolve.context import Linking
from kg.resolve.spelling_verdicts import decided_pairs
from kg.resolve.venues.spellings import IDENTIFIERS, TEXT
from kg.resolve.works.clusters import RecordClusters
from kg.resolve.works.components import Batch
from kg.resolve.works.schema import Link, LinkKind

_SPELLINGS_AS_INFERRED = f"""
    SELECT id AS key, {TEXT} AS text, coalesce(note, iri) AS iri, {IDENTIFIERS} AS identifiers, mentions,
        '' AS evidence, false AS is_a_guess
    FROM summaries JOIN venue_mentions USING (id) LEFT JOIN inferred_iris USING (id)
"""
_LINK_KINDS = {Verdict.SAME: LinkKind.DECIDED_SAME, Verdict.DIFFERENT: LinkKind.DECIDED_DIFFERENT}


def has_verdicts(linking: Linking) -> bool:
    return any(each.one.kind is SpelledKind.VENUE for each in linking.corrections.spellings)


def decided_links(linking: Linking) -> list[Link]:
    """Where a verdict parts two venues, `one` is on the side that leaves."""
    return [
        Link(_LINK_KINDS[correction.verdict], one, other, decision=correction.number)
        for correction, one, other in decided_pairs(linking, SpelledKind.VENUE, _SPELLINGS_AS_INFERRED)
    ]


def with_verdicts(batch: Batch, inferred: RecordClusters) -> tuple[RecordClusters, dict[str, str], dict[int, str]]:
    """Returns the clusters, the evidence for each venue that has moved, and why a decision could not be applied."""
    same, different = batch.links(LinkKind.DECIDED_SAME), batch.links(LinkKind.DECIDED_DIFFERENT)
    if not same and not different:
        return inferred, {}, {}
    clusters = RecordClusters()
    leaving: dict[str, set[int]] = defaultdict(set)  # with the decisions that part it
    for link in different:
        one, other = batch.records[link.one], batch.records[link.other]
        clusters.keep_apart(one, other)
        if inferred.of(one) is inferred.of(other):
            leaving[one.id].add(link.decision)
    for cluster in inferred.distinct():
        first: dict[frozenset[int], Summary] = {}
        for member in cluster.members:
            clusters.union(first.setdefault(frozenset(leaving.get(member.id, ())), member), member)
            if not member.is_venue:
                clusters.of(member).withheld = cluster.withheld
    moved, refused = dict.fromkeys(leaving, BY_DECISION), {}
    for link in same:
        one, other = batch.records[link.one], batch.records[link.other]
        ours, theirs = clusters.of(one), clusters.of(other)
        if ours is theirs:
            continue
        if ours.is_publication and theirs.is_publication:
            refused[link.decision] = "both are publications of the input, so the verdict must name their records"
        elif clusters.union(one, other):
            moved[one.id] = BY_DECISION
        else:
            refused[link.decision] = KEPT_APART
    return clusters, moved, refused
