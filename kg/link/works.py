"""From the keys of all records to `works`: one row for each publication and each venue in use."""

from collections import defaultdict

from msgspec import Struct

from kg.link.clusters import Clusters
from kg.link.context import Finding, Linking
from kg.link.decisions import decide_works
from kg.link.evidence import Pair
from kg.link.identity import Groups, join_by_identifiers, settle_disputes
from kg.link.likeness import join_alike
from kg.link.merging import id_of, merge_clusters
from kg.link.rows import KEY_WITH_VENUE, Key
from kg.link.venues import join_abbreviated, join_venues
from kg.records import Kind
from kg.spill.tables import Tables


class Member(Struct):
    id: str
    work: str


def link_works(linking: Linking, first_part: int) -> None:
    tables = linking.tables
    tables.attach("read_keys", Key, leaving=["venue", "venue_kind"])
    tables.run("""
        CREATE TABLE keys AS FROM read_keys;
        DELETE FROM keys WHERE place NOT IN (SELECT min(place) FROM keys GROUP BY id)
    """)
    _collect_works(linking, _cluster(linking), first_part)


def _cluster(linking: Linking) -> Clusters:
    def warn(key: Key, code: str, message: str) -> None:
        linking.findings.append(Finding(key.place, key.line, code, message))

    tables = linking.tables
    groups = _shared_identifiers(tables)
    clusters = Clusters()
    decide_works(linking, clusters)
    join_by_identifiers(groups, clusters, warn)
    close_calls, versions = join_alike(tables, linking.run, clusters) if linking.infers else ([], [])
    settle_disputes(groups, clusters, warn)
    tables.add("work_close_calls", Pair, close_calls)
    tables.add("versions", Pair, versions)
    tables.add("work_joins", Pair, clusters.joins)
    has_merges = bool(clusters.joins)
    join_venues(groups, clusters)
    if has_merges and linking.infers:
        journals = tables.rows(f"""FROM keys WHERE kind = '{Kind.JOURNAL}' AND format = '' AND id IN (
            SELECT container FROM keys WHERE id IN (SELECT unnest([one, other]) FROM work_joins))""")
        join_abbreviated({row[0]: Key(*row) for row in journals}, clusters)
    return clusters


def _collect_works(linking: Linking, clusters: Clusters, first_part: int) -> None:
    tables = linking.tables
    changed = clusters.changed()
    merge_clusters(linking, changed, first_part)
    members = [Member(key.id, work) for cluster in changed for work in [id_of(cluster.keys)] for key in cluster.keys]
    tables.add("member_rows", Member, members)
    tables.run("""
        CREATE TABLE members AS FROM member_rows;
        CREATE TABLE works AS
        SELECT key.* EXCLUDE (identifiers, title, letters)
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


def _shared_identifiers(tables: Tables) -> Groups:
    tables.run("""
        CREATE TABLE shared AS
        WITH claims AS (
            SELECT id, unnest(string_split(identifiers, chr(31))) AS identifier FROM keys WHERE identifiers != ''
            UNION ALL SELECT id, 'iri:' || iri FROM keys WHERE format = ''
        )
        FROM claims SEMI JOIN (SELECT identifier FROM claims GROUP BY ALL HAVING count(*) > 1) USING (identifier)
    """)
    keys = {row[0]: Key(*row) for row in tables.rows(f"{KEY_WITH_VENUE} SEMI JOIN shared USING (id)")}
    groups: Groups = defaultdict(list)
    for identifier, ids in tables.rows("SELECT identifier, string_agg(id, ' ') FROM shared GROUP BY ALL ORDER BY 1"):
        name, _, value = identifier.partition(":")
        groups[name].append((value, [keys[id_] for id_ in sorted(ids.split())]))
    return groups
