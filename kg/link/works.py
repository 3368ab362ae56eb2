"""From the keys of all records to `works`: one row for each publication and each venue in use."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from msgspec import Struct

from kg.link.clusters import Cluster, Clusters
from kg.link.identity import Groups, join_by_identifiers, settle_disputes, start_cluster
from kg.link.merge import conflicts, merge, rank, without
from kg.link.rows import Key, Part, record_id
from kg.link.venues import join_venues
from kg.problems import quoted
from kg.read.chunk import Run
from kg.spill.records import decode, encode, load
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
            SELECT id, unnest(string_split(identifiers, chr(31))) AS identifier FROM keys WHERE identifiers != ''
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
    with closing(Part(folder, number, base, "merged_keys")) as part:
        return [finding for entry in merges for finding in _merge_one(entry, spilled, part)]


def _merge_one(entry: _Merge, spilled: dict[int, bytes], part: Part) -> Iterator[Finding]:
    members = [(key, without(decode(spilled[key.place]), entry.withheld)) for key in entry.keys]
    members.sort(key=lambda member: (rank(member[1]), member[0].id), reverse=True)
    work = merge([record for _, record in members])
    aliases = " ".join(sorted({iri for _, record in members for iri in (record.openalex, record.dblp)}))
    # A venue takes a member's IRI, which no other venue can have.
    iri = "" if work.format else min(entry.keys, key=_iri_rank).iri
    part.add(
        work, encode(work), _id_of(entry.keys), record_id(work.container) if work.container else "", 0, iri, aliases
    )
    for key, record in members:
        # An older version of the winning record is out of date, not in conflict.
        if record.format and not (record.openalex and record.openalex == work.openalex):
            for name, lost, kept in conflicts(work, record):
                message = f"{name} is {quoted(lost)} here; another record's {quoted(kept)} was kept"
                yield Finding(key.place, key.line, "field-conflict", message)


def _iri_rank(key: Key) -> tuple[bool, bool, str]:
    return not key.aliases.strip(), "issn:" not in key.identifiers, key.iri
