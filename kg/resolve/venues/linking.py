"""Joins the venues, once the publications are clustered, and has every cluster of either kind merged.

The serials are decided first, all together. Workers then join the volumes, apply the verdicts, and merge.
"""

from functools import partial
from itertools import chain

from kg.match.summary import SEPARATOR
from kg.resolve.context import Linking, RecordWarning
from kg.resolve.venues.joining import join_volumes
from kg.resolve.venues.merging import VenueMerger
from kg.resolve.venues.schema import INFERRED_IRIS, VENUE_VERDICTS, VOLUME_EVIDENCE, Note
from kg.resolve.venues.serial_linking import link_serials
from kg.resolve.venues.serials import IS_A_SERIAL
from kg.resolve.venues.verdicts import decided_links, has_verdicts, with_verdicts
from kg.resolve.works.clusters import RecordClusters
from kg.resolve.works.components import Batch, PackedBatch, batches
from kg.resolve.works.identity import claims_in
from kg.resolve.works.merging import merge_clusters
from kg.resolve.works.schema import LinkKind

# The ISSNs and titles of serials have been weighed already. Venues that would have one IRI go to one worker.
_INFERRED_LINKS = f"""
    FROM shared_identifiers WHERE claimants > publications AND NOT (
        split_part(evidence, ':', 1) IN ('issn', 'title') AND other IN (SELECT id FROM summaries WHERE {IS_A_SERIAL}))
    UNION ALL BY NAME
    SELECT '{LinkKind.SHARED_IDENTIFIER}' AS link_kind, min(id) OVER same AS one, id AS other, 0 AS score,
        'iri:' || iri AS evidence, 0 AS decision, '' AS withheld
    FROM summaries WHERE is_venue(format) WINDOW same AS (PARTITION BY iri) QUALIFY count(*) OVER same > 1
    UNION ALL BY NAME FROM cluster_links WHERE link_kind = '{LinkKind.MEMBER}'
    UNION ALL BY NAME FROM serial_links
"""


def link_venues(linking: Linking, first_free_part: int) -> None:
    """Starts from `shared_identifiers` and `cluster_links`, and spills the merged records."""
    tables = linking.tables
    tables.run("""
        CREATE TABLE venue_mentions AS
        SELECT container AS id, count(*) AS mentions FROM summaries WHERE container != '' GROUP BY ALL
    """)
    link_serials(linking)
    links = _INFERRED_LINKS
    if has_verdicts(linking):
        # A verdict names things as the user saw them, so they are first found without it.
        inferred = linking.run(partial(_infer_iris, linking.base), batches(tables, _with_mentions(links)))
        tables.fill(INFERRED_IRIS, list(chain.from_iterable(inferred)))
        tables.fill(VENUE_VERDICTS, decided_links(linking))
        links += "UNION ALL BY NAME FROM venue_verdicts"
    task = partial(_join_and_merge, tables.folder, linking.base)
    for warnings, refused in linking.run(task, enumerate(batches(tables, _with_mentions(links)), first_free_part)):
        linking.warn(warnings)
        linking.corrections.unused |= refused
    tables.attach(VOLUME_EVIDENCE)


def _with_mentions(links: str) -> str:
    return f"""(
        WITH found AS MATERIALIZED ({links})
        FROM found UNION ALL BY NAME
        SELECT '{LinkKind.NAMED}' AS link_kind, id AS one, id AS other, mentions AS score, '' AS evidence,
            0 AS decision, '' AS withheld
        FROM venue_mentions WHERE id IN (SELECT unnest([one, other]) FROM found)
    )"""


def _join_and_merge(
    folder: str, base: str, task: tuple[int, PackedBatch]
) -> tuple[list[RecordWarning], dict[int, str]]:
    """Returns the warnings, and why each decision that could not be applied was not."""
    number, batch = task[0], Batch(task[1])
    inferred = _infer(batch)
    clusters, moved, refused = with_verdicts(batch, inferred)
    evidence = {pair.other: pair.evidence for pair in inferred.joins} | moved
    VOLUME_EVIDENCE.save(folder, number, [Note(*each) for each in evidence.items()])
    venues = VenueMerger(batch, clusters, base, parted=moved)
    changed = dict.fromkeys([*clusters.changed(), *venues.changed()])
    return merge_clusters(folder, base, number, list(changed), venues), refused


def _infer_iris(base: str, packed: PackedBatch) -> list[Note]:
    batch = Batch(packed)
    iris = VenueMerger(batch, _infer(batch), base).iris
    return [Note(member.id, iri) for cluster, iri in iris.items() for member in cluster.members]


def _infer(batch: Batch) -> RecordClusters:
    clusters = RecordClusters()
    for link in batch.links(LinkKind.MEMBER):
        work = batch.records[link.one]
        clusters.union(work, batch.records[link.other])
        clusters.of(work).withheld.update(filter(None, link.withheld.split(SEPARATOR)))
    for link in batch.links(LinkKind.SERIAL):
        clusters.union(batch.records[link.one], batch.records[link.other])
    join_volumes(claims_in(batch), clusters)
    return clusters
