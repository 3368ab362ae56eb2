"""Joins the venues, once the publications are clustered, and has every cluster of either kind merged."""

from functools import partial

from kg.match.summary import SEPARATOR
from kg.resolve.context import Finding, Linking
from kg.resolve.venues.joining import join_abbreviated, join_venues
from kg.resolve.works.clusters import RecordClusters
from kg.resolve.works.components import Batch, PackedBatch, batches
from kg.resolve.works.identity import claims_in
from kg.resolve.works.merging import merge_clusters
from kg.resolve.works.schema import LinkKind


def link_venues(linking: Linking, first_free_part: int) -> None:
    """Starts from `shared_identifiers` and `cluster_links`, and spills the merged records."""
    tables = linking.tables
    links = f"""(
        WITH found AS (FROM shared_identifiers WHERE claimants > publications UNION ALL BY NAME FROM cluster_links)
        FROM found UNION ALL BY NAME
        SELECT '{LinkKind.NAMED}' AS link_kind, container AS one, container AS other, count(*) AS score,
            '' AS evidence, 0 AS decision, '' AS withheld
        FROM summaries WHERE container IN (SELECT unnest([one, other]) FROM found) GROUP BY container
    )"""
    task = partial(_join_venues_and_merge, tables.folder, linking.base)
    for findings in linking.run(task, enumerate(batches(tables, links), first_free_part)):
        linking.warn(findings)


def _join_venues_and_merge(folder: str, base: str, task: tuple[int, PackedBatch]) -> list[Finding]:
    number, batch = task[0], Batch(task[1])
    clusters = RecordClusters()
    for link in batch.links(LinkKind.MEMBER):
        work = batch.records[link.one]
        clusters.union(work, batch.records[link.other])
        clusters.of(work).withheld.update(filter(None, link.withheld.split(SEPARATOR)))
    join_venues(claims_in(batch), clusters)
    join_abbreviated(batch, clusters)
    times_named = {link.one: link.score for link in batch.links(LinkKind.NAMED)}
    return merge_clusters(folder, base, number, clusters.changed(), times_named)
