"""Workers merge the records of each cluster, and spill the result like any other record."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial

from msgspec import Struct

from kg.link.clusters import Cluster
from kg.link.context import Finding, Linking
from kg.link.evidence import Dispute
from kg.link.fields import conflicts, merge, rank, value_of, without
from kg.link.rows import Key, Part, record_id
from kg.problems import quoted
from kg.spill.records import decode, encode, load
from kg.spill.tables import RowWriter
from kg.values.identifiers import doi_iri, tidy_doi

_RECORDS_PER_TASK = 2000


class _Merge(Struct):
    keys: list[Key]
    withheld: list[str]


def merge_clusters(linking: Linking, clusters: list[Cluster], first_part: int) -> None:
    """Makes `merged_keys` and `disputes`."""
    task = partial(_merge_batch, linking.tables.folder, linking.base)
    for findings in linking.run(task, enumerate(_batches(clusters), first_part)):
        linking.findings += findings
    linking.tables.attach("merged_keys", Key, leaving=["venue", "venue_kind"])
    linking.tables.attach("disputes", Dispute)


def id_of(keys: list[Key]) -> str:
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
    with (
        closing(Part(folder, number, base, "merged_keys")) as part,
        closing(RowWriter(folder, "disputes", number)) as disputes,
    ):
        return [finding for entry in merges for finding in _merge_one(entry, spilled, part, disputes)]


def _merge_one(entry: _Merge, spilled: dict[int, bytes], part: Part, disputes: RowWriter) -> Iterator[Finding]:
    members = [(key, without(decode(spilled[key.place]), entry.withheld)) for key in entry.keys]
    members.sort(key=lambda member: (rank(member[1]), member[0].id), reverse=True)
    work = merge([record for _, record in members])
    other_dois = {
        doi_iri(record.doi) for _, record in members if record.doi and tidy_doi(record.doi) != tidy_doi(work.doi)
    }
    aliases = " ".join(sorted(other_dois | {iri for _, record in members for iri in (record.openalex, record.dblp)}))
    # A venue takes a member's IRI, which no other venue can have.
    iri = "" if work.format else min(entry.keys, key=_iri_rank).iri
    part.add(
        work, encode(work), id_of(entry.keys), record_id(work.container) if work.container else "", 0, iri, aliases
    )
    newest = {record.openalex: key for key, record in reversed(members)}
    for key, record in members:
        for name, lost, kept in conflicts(work, record) if record.format else ():
            winner = next((each for each, other in members if value_of(other, name) == kept), members[0][0])
            disputes.add(Dispute(winner.id, key.id, name, kept, lost))
            # An older version of a record is out of date, not in conflict.
            if not record.openalex or newest[record.openalex] is key:
                message = f"{name} is {quoted(lost)} here; another record's {quoted(kept)} was kept"
                yield Finding(key.place, key.line, "field-conflict", message)


def _iri_rank(key: Key) -> tuple[bool, bool, str]:
    return not key.aliases.strip(), "issn:" not in key.identifiers, key.iri
