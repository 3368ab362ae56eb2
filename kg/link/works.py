"""From the keys of all records to `works`: one row for each publication and each venue in use."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from kg.link.clusters import Cluster, Clusters
from kg.link.identity import Groups, join_by_identifiers, settle_disputes, start_cluster
from kg.link.merge import conflicts, merge, rank, without
from kg.link.rows import Key, Part, record_id
from kg.link.venues import join_venues
from kg.problems import quoted
from kg.read.chunk import Run
from kg.spill.records import encode, load
from kg.spill.tables import Tables

_RECORDS_PER_TASK = 2000


class Finding(Struct):
    """A problem with the record at this place in the spill."""

    place: int
    line: int
    code: str
    message: str


class Member(Struct):
    id: str
    work: str


class _Merge(Struct):
    keys: list[Key]
    withheld: list[str]


def link_works(tables: Tables, run: Run, base: str, first_part: int) -> list[Finding]:
    findings: list[Finding] = []

    def warn(key: Key, code: str, message: str) -> None:
        findings.append(Finding(key.place, key.line, code, message))

    tables.attach("read_keys", Key)
    tables.run("""
        CREATE TABLE keys AS FROM read_keys;
        DELETE FROM keys WHERE place NOT IN (SELECT min(place) FROM keys GROUP BY id)
    """)
    groups = _shared_identifiers(tables)
    clusters = Clusters(start_cluster)
    join_by_identifiers(groups, clusters, warn)
    settle_disputes(groups, clusters, warn)
    join_venues(groups, clusters)

    changed = clusters.changed()
    tasks = enumerate(_batches(changed), first_part)
    for found in run(partial(_merge_batch, tables.folder, base), tasks):
        findings += found
    members = [Member(key.id, work) for cluster in changed for work in [_id_of(cluster.keys)] for key in cluster.keys]
    tables.add("member_rows", Member, members)
    tables.attach("merged_keys", Key)
    tables.run("""
        CREATE TABLE members AS FROM member_rows;
        CREATE TABLE works AS
        SELECT key.* EXCLUDE (identifiers, authors)
            REPLACE (if(venue.work = key.id, '', coalesce(venue.work, container)) AS container)
        FROM (FROM keys ANTI JOIN members USING (id) UNION ALL FROM merged_keys) key
        LEFT JOIN members venue ON venue.id = key.container;

        -- A venue that only a losing record named is not part of the graph.
        DELETE FROM works WHERE format = '' AND id NOT IN (
            WITH RECURSIVE used AS (
                SELECT container AS id FROM works WHERE format != ''
                UNION SELECT container FROM works JOIN used USING (id)
            ) FROM used
        )
    """)
    return findings


def _shared_identifiers(tables: Tables) -> Groups:
    tables.run("""
        CREATE TABLE shared AS
        WITH claims AS (
            SELECT id, unnest(string_split(identifiers, chr(9))) AS identifier FROM keys WHERE identifiers != ''
            UNION ALL SELECT id, 'iri:' || iri FROM keys WHERE format = ''
        )
        FROM claims SEMI JOIN (SELECT identifier FROM claims GROUP BY ALL HAVING count(*) > 1) USING (identifier)
    """)
    keys = {row[0]: Key(*row) for row in tables.rows("FROM keys SEMI JOIN shared USING (id)")}
    groups: Groups = defaultdict(list)
    for identifier, ids in tables.rows("SELECT identifier, string_agg(id, ' ') FROM shared GROUP BY ALL ORDER BY 1"):
        name, _, value = identifier.partition(":")
        groups[name].append((value, [keys[id_] for id_ in sorted(ids.split())]))
    return groups


def _id_of(keys: list[Key]) -> str:
    return min(keys, key=lambda key: (not key.format, key.id)).id


def _batches(clusters: list[Cluster]) -> Iterator[list[_Merge]]:
    batch: list[_Merge] = []
    size = 0
    for cluster in clusters:
        batch.append(_Merge(cluster.keys, sorted(cluster.withheld)))
        if (size := size + len(cluster.keys)) >= _RECORDS_PER_TASK:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _merge_batch(folder: str, base: str, task: tuple[int, list[_Merge]]) -> list[Finding]:
    number, merges = task
    spilled = load(folder, (key.place for entry in merges for key in entry.keys))
    part = Part(folder, number, base)
    findings = []
    for entry in merges:
        keys = sorted(entry.keys, key=lambda key: (rank(spilled[key.place]), key.id), reverse=True)
        records = [without(spilled[key.place], entry.withheld) for key in keys]
        work = merge(records)
        row = part.add(work, encode(work), _id_of(keys), record_id(work.container) if work.container else "", 0)
        row.aliases = " ".join(sorted({iri for record in records for iri in (record.openalex, record.dblp)}))
        if not work.format:
            row.iri = min(keys, key=lambda key: (not key.aliases.strip(), "issn:" not in key.identifiers, key.iri)).iri
        for key, record in zip(keys, records, strict=True):
            # An older version of the winning record is out of date, not in conflict.
            if record.format and not (record.openalex and record.openalex == work.openalex):
                findings += [
                    Finding(
                        key.place,
                        key.line,
                        "field-conflict",
                        f"{name} is {quoted(lost)} here; another record's {quoted(kept)} was kept",
                    )
                    for name, lost, kept in conflicts(work, record)
                ]
    part.save("merged_keys")
    return findings
