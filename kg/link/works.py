"""From the keys of all records to `works`: one row for each publication and each venue in use.

Publications are clustered first, since their clusters say which journals may be one. Then venues join each other and
the publications that they are, and every cluster is merged.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from kg.link.clusters import Clusters
from kg.link.components import Batch, batches
from kg.link.context import Finding, Linking
from kg.link.decisions import apply_verdicts, work_verdicts
from kg.link.evidence import Dispute, Link, Pair, Sort
from kg.link.identity import PUBLICATION_TYPES, Groups, join_by_identifiers, settle_disputes
from kg.link.likeness import Synonyms, join_alike
from kg.link.merging import Member, id_of, merge_clusters
from kg.link.rows import SEPARATOR, Key
from kg.link.venues import abbreviations, join_abbreviated, join_venues
from kg.link.verdicts import compare_pairs
from kg.spill.tables import Tables, save

_JOINED_IN = ["venue", "venue_kind"]


def load_keys(tables: Tables) -> None:
    tables.attach("read_keys", Key, leaving=_JOINED_IN)
    tables.run("CREATE TABLE keys AS FROM read_keys")


def link_works(linking: Linking, first_part: int) -> None:
    tables = linking.tables
    tables.run(f"""
        DELETE FROM keys WHERE place NOT IN (SELECT min(place) FROM keys GROUP BY id);

        CREATE TABLE shared AS
        WITH claims AS (
            SELECT id, format, unnest(string_split(identifiers, chr(31))) AS evidence FROM keys WHERE identifiers != ''
            UNION ALL SELECT id, format, 'iri:' || iri FROM keys WHERE format = ''
        )
        SELECT '{Sort.IDENTIFIER}' AS sort, min(id) OVER same AS one, id AS other, 0 AS score, evidence,
            count(nullif(format, '')) OVER same AS publications, count(*) OVER same AS records
        FROM claims SEMI JOIN (SELECT evidence FROM claims GROUP BY ALL HAVING count(*) > 1) USING (evidence)
        WINDOW same AS (PARTITION BY evidence)
    """)
    _link_publications(linking)
    links = "(FROM shared WHERE records > publications UNION ALL BY NAME FROM clustered)"
    task = partial(_finish_batch, tables.folder, linking.base)
    for findings in linking.run(task, enumerate(batches(tables, links), first_part)):
        linking.warn(findings)
    _collect_works(tables)


def _link_publications(linking: Linking) -> None:
    """Makes `clustered`, `work_joins`, `work_close_calls` and `versions`."""
    tables = linking.tables
    synonyms = compare_pairs(linking)
    decisions = work_verdicts(linking)
    links = f"""(
        FROM shared WHERE publications > 1 AND split_part(evidence, ':', 1) IN {PUBLICATION_TYPES}
        UNION ALL BY NAME FROM verdicts WHERE sort = '{Sort.ALIKE}' {"UNION ALL BY NAME FROM decided" * bool(decisions)}
    )"""
    task = partial(_cluster_batch, tables.folder, linking.infers, synonyms)
    for findings, overruled in linking.run(task, enumerate(batches(tables, links))):
        linking.warn(findings)
        linking.unused += [(decisions[number], "another decision keeps these records apart") for number in overruled]
    tables.attach("clustered", Link)
    tables.attach("work_joins", Pair)
    tables.attach("refused_joins", Pair)
    tables.run(f"""
        CREATE VIEW versions AS SELECT one, other FROM verdicts WHERE sort = '{Sort.VERSIONS}';
        CREATE VIEW work_close_calls AS
        SELECT one, other, score, evidence FROM verdicts WHERE sort = '{Sort.UNSURE}' UNION ALL FROM refused_joins
    """)


def _cluster_batch(
    folder: str, infers: bool, synonyms: Synonyms, task: tuple[int, str]
) -> tuple[list[Finding], list[int]]:
    def warn(key: Key, code: str, message: str) -> None:
        findings.append(Finding(key.place, key.line, code, message))

    number, batch = task[0], Batch(task[1])
    findings: list[Finding] = []
    groups, clusters = _groups(batch), Clusters()
    overruled = apply_verdicts(batch, clusters)
    join_by_identifiers(groups, clusters, warn)
    save(folder, "refused_joins", number, join_alike(batch, clusters, synonyms))
    settle_disputes(groups, clusters, warn)
    save(folder, "work_joins", number, clusters.joins)
    save(folder, "clustered", number, _as_links(clusters, infers))
    return findings, overruled


def _as_links(clusters: Clusters, infers: bool) -> Iterable[Link]:
    for cluster in clusters.changed():
        work, withheld = id_of(cluster.keys), SEPARATOR.join(cluster.withheld)
        yield from (Link(Sort.MEMBER, work, key.id, 0, withheld * (key.id == work)) for key in cluster.keys)
        if infers:
            yield from (Link(Sort.ABBREVIATION, *journals, 0, work) for journals in abbreviations(cluster.keys))


def _finish_batch(folder: str, base: str, task: tuple[int, str]) -> list[Finding]:
    number, batch = task[0], Batch(task[1])
    clusters = Clusters()
    for pair in batch.links(Sort.MEMBER):
        work = batch.keys[pair.one]
        clusters.join(work, batch.keys[pair.other], "")
        clusters.of(work).withheld.update(filter(None, pair.evidence.split(SEPARATOR)))
    join_venues(_groups(batch), clusters)
    join_abbreviated(batch, clusters)
    return merge_clusters(folder, base, number, clusters.changed())


def _groups(batch: Batch) -> Groups:
    claims: dict[str, list[Key]] = defaultdict(list)
    for pair in batch.links(Sort.IDENTIFIER):
        claims[pair.evidence].append(batch.keys[pair.other])
    groups: Groups = defaultdict(list)
    for identifier in sorted(claims):
        name, _, value = identifier.partition(":")
        groups[name].append((value, claims[identifier]))
    return groups


def _collect_works(tables: Tables) -> None:
    tables.attach("merged_keys", Key, leaving=_JOINED_IN)
    tables.attach("disputes", Dispute)
    tables.attach("member_rows", Member)
    tables.run("""
        DROP TABLE shared; DROP TABLE links;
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
