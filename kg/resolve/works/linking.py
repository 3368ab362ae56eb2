"""From the summaries of all records to `works`: one row for each publication and each venue in use.

Publications are clustered first, since their clusters say which journals may be one. Then venues join each other and
the publications that they are, and every cluster is merged.
"""

from collections.abc import Iterator
from functools import partial

from kg.match.summary import SEPARATOR, Summary
from kg.model.corrections import BY_DECISION, Verdict
from kg.resolve.context import Linking, RecordWarning
from kg.resolve.schema import MERGED_SUMMARIES
from kg.resolve.spill.tables import Tables, literal
from kg.resolve.venues.joining import abbreviations
from kg.resolve.venues.linking import link_venues
from kg.resolve.works.clusters import RecordClusters
from kg.resolve.works.components import Batch, PackedBatch, batches
from kg.resolve.works.identity import PUBLICATION_ID_TYPES, claims_in, join_by_identifiers, settle_disputes
from kg.resolve.works.judging import judge_candidate_pairs
from kg.resolve.works.likeness import VenueSynonyms, join_alike
from kg.resolve.works.schema import (
    CLUSTER_LINKS,
    DECIDED_LINKS,
    DISPUTES,
    REFUSED_JOINS,
    SPILLED_MEMBERS,
    WORK_JOINS,
    Link,
    LinkKind,
)


def link_works(linking: Linking, first_free_part: int) -> None:
    tables = linking.tables
    _omit_records(linking)
    tables.run(f"""
        CREATE TABLE shared_identifiers AS
        WITH claims AS (
            SELECT id, format, unnest(string_split(identifiers, '{SEPARATOR}')) AS evidence
            FROM summaries WHERE identifiers != ''
        )
        SELECT '{LinkKind.SHARED_IDENTIFIER}' AS link_kind, min(id) OVER same AS one, id AS other, 0 AS score, evidence,
            0 AS decision, '' AS withheld,
            count(nullif(format, '')) OVER same AS publications, count(*) OVER same AS claimants
        FROM claims SEMI JOIN (SELECT evidence FROM claims GROUP BY ALL HAVING count(*) > 1) USING (evidence)
        WINDOW same AS (PARTITION BY evidence)
    """)
    _cluster_publications(linking)
    link_venues(linking, first_free_part)
    _collect_works(tables, linking.base)


def _omit_records(linking: Linking) -> None:
    corrections = linking.corrections
    if not corrections.omitted:
        return
    linking.tables.run(f"DELETE FROM summaries WHERE id IN ({', '.join(map(literal, corrections.omitted))})")
    for correction in corrections.works:
        correction.pairs = [pair for pair in correction.pairs if corrections.omitted.isdisjoint(pair)]
        if not correction.pairs:
            corrections.unused[correction.number] = "another decision leaves one of its records out"


def _cluster_publications(linking: Linking) -> None:
    """Makes `cluster_links`, `work_joins`, `work_close_calls` and `versions`."""
    tables = linking.tables
    synonyms = judge_candidate_pairs(linking)
    decided = [
        Link(
            link_kind=LinkKind.DECIDED_SAME if correction.verdict is Verdict.SAME else LinkKind.DECIDED_DIFFERENT,
            one=one,
            other=other,
            decision=correction.number,
            evidence=BY_DECISION,
        )
        for correction in linking.corrections.works
        for one, other in correction.pairs
    ]
    tables.fill(DECIDED_LINKS, decided)
    links = f"""(
        FROM shared_identifiers WHERE publications > 1 AND split_part(evidence, ':', 1) IN {PUBLICATION_ID_TYPES}
        UNION ALL BY NAME FROM judged_links WHERE link_kind = '{LinkKind.ALIKE}' UNION ALL BY NAME FROM decided_links
    )"""
    task = partial(_cluster_batch, tables.folder, linking.by_likeness, synonyms)
    for warnings, overruled in linking.run(task, enumerate(batches(tables, links))):
        linking.warn(warnings)
        linking.corrections.unused |= dict.fromkeys(overruled, "another decision keeps these records apart")
    tables.attach(CLUSTER_LINKS, WORK_JOINS, REFUSED_JOINS)
    tables.run(f"""
        CREATE VIEW versions AS SELECT one, other FROM judged_links WHERE link_kind = '{LinkKind.VERSIONS}';
        CREATE VIEW work_close_calls AS
        SELECT one, other, score, evidence FROM judged_links WHERE link_kind = '{LinkKind.CLOSE_CALL}'
        UNION ALL FROM refused_joins
    """)


def _cluster_batch(
    folder: str, by_likeness: bool, synonyms: VenueSynonyms, task: tuple[int, PackedBatch]
) -> tuple[list[RecordWarning], list[int]]:
    """Returns the warnings, and the numbers of the decisions that another decision overrules."""

    def warn(record: Summary, code: str, message: str) -> None:
        warnings.append(RecordWarning(record.record_offset, record.line, code, message))

    number, batch = task[0], Batch(task[1])
    warnings: list[RecordWarning] = []
    claims, clusters = claims_in(batch), _parted_by_decisions(batch)
    same, overruled = batch.links(LinkKind.DECIDED_SAME), []
    if same:
        # What joins without these verdicts stays joined, though the larger cluster might now speak against it.
        unaided = _inferred(batch, _parted_by_decisions(batch), synonyms)
        for link in same:
            if not clusters.join(batch.records[link.one], batch.records[link.other], link.evidence):
                overruled.append(link.decision)
        for pair in unaided.joins:
            clusters.join(batch.records[pair.one], batch.records[pair.other], pair.evidence)
    join_by_identifiers(claims, clusters, warn)
    REFUSED_JOINS.save(folder, number, join_alike(batch, clusters, synonyms))
    settle_disputes(claims, clusters, warn)
    WORK_JOINS.save(folder, number, clusters.joins)
    CLUSTER_LINKS.save(folder, number, [*_as_links(clusters, by_likeness), *_splits(batch, synonyms)])
    return warnings, overruled


def _inferred(batch: Batch, clusters: RecordClusters, synonyms: VenueSynonyms) -> RecordClusters:
    """Grows the clusters as if the user had said `same` of nothing, and gives no warnings."""
    join_by_identifiers(claims_in(batch), clusters, lambda *_: None)
    join_alike(batch, clusters, synonyms)
    return clusters


def _splits(batch: Batch, synonyms: VenueSynonyms) -> Iterator[Link]:
    """A `different` on two records that are apart anyway splits nothing, and so must change no IRI."""
    if different := batch.links(LinkKind.DECIDED_DIFFERENT):
        undecided = _inferred(batch, RecordClusters(), synonyms)
        for link in different:
            if undecided.of(batch.records[link.one]) is undecided.of(batch.records[link.other]):
                yield Link(link_kind=LinkKind.SPLIT, one=link.one, other=link.other)


def _parted_by_decisions(batch: Batch) -> RecordClusters:
    clusters = RecordClusters()
    for link in batch.links(LinkKind.DECIDED_DIFFERENT):
        clusters.keep_apart(batch.records[link.one], batch.records[link.other])
    return clusters


def _as_links(clusters: RecordClusters, by_likeness: bool) -> Iterator[Link]:
    for cluster in clusters.changed():
        work = cluster.id
        for record in cluster.members:
            withheld = SEPARATOR.join(cluster.withheld) if record.id == work else ""
            yield Link(link_kind=LinkKind.MEMBER, one=work, other=record.id, withheld=withheld)
        for one, other in abbreviations(cluster.members) if by_likeness else ():
            yield Link(link_kind=LinkKind.ABBREVIATION, one=one, other=other, evidence=work)


def _collect_works(tables: Tables, base: str) -> None:
    tables.attach(MERGED_SUMMARIES, DISPUTES, SPILLED_MEMBERS)
    tables.run(f"""
        DROP TABLE shared_identifiers; DROP TABLE links;
        CREATE TABLE members AS FROM spilled_members;
        CREATE TABLE works AS
        WITH chosen AS NOT MATERIALIZED (
            FROM summaries ANTI JOIN members USING (id) UNION ALL FROM merged_summaries
        ), twins AS (
            SELECT stem FROM chosen WHERE NOT is_venue(format) GROUP BY stem HAVING count(*) > 1
        ), sized AS (
            SELECT id, work, count(*) OVER (PARTITION BY work) AS size FROM members
        ), parted AS (
            -- The smaller side of a split gives up its stem, so that the earlier IRI can lead to the larger.
            SELECT if(coalesce(a.size, 1) < coalesce(b.size, 1), coalesce(a.work, one), coalesce(b.work, other))
            FROM cluster_links LEFT JOIN sized a ON a.id = one LEFT JOIN sized b ON b.id = other
            WHERE link_kind = '{LinkKind.SPLIT}' AND coalesce(a.size, 1) != coalesce(b.size, 1)
        ), anchored AS (
            SELECT *, CASE WHEN is_venue(format) THEN digest(iri)
                WHEN stem IN (FROM twins) OR id IN (FROM parted) THEN digest(stem || coalesce(nullif(iri, ''), id))
                ELSE stem END AS anchor
            FROM chosen
        )
        SELECT own.* EXCLUDE (fingerprint, stem, identifiers, title, letters) REPLACE (
            if(own.iri = '', {literal(base)} || 'work/' || anchor, own.iri) AS iri,
            if(venue.work = own.id, '', coalesce(venue.work, container)) AS container)
        FROM anchored own LEFT JOIN members venue ON venue.id = own.container;

        -- A venue that only a losing record named is not part of the graph.
        DELETE FROM works WHERE is_venue(format) AND id NOT IN (
            WITH RECURSIVE used AS (
                SELECT container AS id FROM works WHERE NOT is_venue(format)
                UNION SELECT container FROM works JOIN used USING (id)
            ) FROM used
        )
    """)
