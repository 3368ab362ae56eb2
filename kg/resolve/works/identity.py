"""Joins the records that share an identifier, and settles who keeps one that different works claim."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from kg.match.summary import Summary
from kg.match.works.comparison import Comparison
from kg.match.works.identifiers import deciding_rule
from kg.model.databases import authority
from kg.model.problems import quoted
from kg.model.records import VOLUME_KINDS
from kg.resolve.works.clusters import RecordCluster, RecordClusters
from kg.resolve.works.components import Batch
from kg.resolve.works.schema import LinkKind

Claims = dict[str, list[tuple[str, list[Summary]]]]  # by type: each shared identifier, with the records that have it
Warn = Callable[[Summary, str, str], None]

_OTHER_TYPES = ("openalex", "dblp", "pmid", "pmcid", "arxiv", "mag", "accession")
PUBLICATION_ID_TYPES = ("doi", *_OTHER_TYPES)


def claims_in(batch: Batch) -> Claims:
    claimants: dict[str, list[Summary]] = defaultdict(list)
    for link in batch.links(LinkKind.SHARED_IDENTIFIER):
        claimants[link.evidence].append(batch.records[link.other])
    claims: Claims = defaultdict(list)
    for identifier in sorted(claimants):
        id_type, _, value = identifier.partition(":")
        claims[id_type].append((value, claimants[identifier]))
    return claims


def join_by_identifiers(claims: Claims, clusters: RecordClusters, warn: Warn) -> None:
    def agreement(shared: str, one: Summary, other: Summary) -> str:
        if len({clusters.of(one).doi, clusters.of(other).doi} - {""}) > 1 and not shared.startswith("DOI"):
            return ""
        rule = deciding_rule(Comparison(one, other))
        return f"same {shared} [{rule.name}]" if rule.joins else ""

    for doi, records in _publications(claims, "doi"):
        clusters.join_agreeing(records, partial(agreement, f"DOI {doi}"))
        _settle("doi", doi, records, clusters, warn)
    for id_type in _OTHER_TYPES:
        for value, records in _publications(claims, id_type):
            records.sort(key=lambda record: not clusters.of(record).doi)
            clusters.join_agreeing(records, partial(agreement, f"{id_type} id {value}"))


def settle_disputes(claims: Claims, clusters: RecordClusters, warn: Warn) -> None:
    """DOIs are settled at once. The other identifiers wait for this, as likeness may yet join their claimants."""
    for id_type in _OTHER_TYPES:
        for value, records in _publications(claims, id_type):
            _settle(id_type, value, records, clusters, warn)


def _publications(claims: Claims, id_type: str) -> Iterator[tuple[str, list[Summary]]]:
    for value, records in claims.get(id_type, ()):
        if len(publications := [record for record in records if not record.is_venue]) > 1:
            yield value, sorted(publications, key=lambda record: not record.title)


def _settle(id_type: str, value: str, records: list[Summary], clusters: RecordClusters, warn: Warn) -> None:
    """An identifier on several works stays with the one that has the best claim, or with none."""
    if len(rivals := clusters.distinct(records)) == 1:
        return
    strengths: dict[RecordCluster, tuple[bool, int, str]] = {}
    for record in records:
        strength = (
            record.kind in VOLUME_KINDS,
            authority(record.database, record.format, id_type),
            record.modified if id_type in ("openalex", "dblp") else "",
        )
        strengths[clusters.of(record)] = max(strength, strengths.get(clusters.of(record), strength))
    second, best = sorted(strengths.values())[-2:]
    for record in records:
        cluster = clusters.of(record)
        if strengths[cluster] == best > second:
            continue
        cluster.withheld.add(f"{id_type}:{value}")
        if id_type == "doi":
            cluster.doi = ""
        message = f"{id_type} {quoted(value)} is on {len(rivals)} different works, and was left out for this one"
        warn(record, "identifier-conflict", message)
