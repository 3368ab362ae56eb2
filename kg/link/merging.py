"""Workers merge the records of each cluster, and spill the result like any other record."""

from collections.abc import Iterator
from contextlib import closing

from msgspec import Struct

from kg.link.clusters import Cluster
from kg.link.context import Finding
from kg.link.evidence import Dispute
from kg.link.fields import conflicts, merge, rank, value_of, without
from kg.link.rows import Key, Part, record_id
from kg.problems import quoted
from kg.spill.records import decode, encode, load
from kg.spill.tables import RowWriter, save
from kg.values.identifiers import doi_iri, tidy_doi


class Member(Struct):
    id: str
    work: str


def merge_clusters(folder: str, base: str, number: int, clusters: list[Cluster]) -> list[Finding]:
    """Adds a part to `merged_keys`, `disputes` and `member_rows`."""
    members = (Member(key.id, work) for each in clusters for work in [id_of(each.keys)] for key in each.keys)
    save(folder, "member_rows", number, members)
    spilled = load(folder, (key.place for cluster in clusters for key in cluster.keys))
    with (
        closing(Part(folder, number, base, "merged_keys")) as part,
        closing(RowWriter(folder, "disputes", number)) as disputes,
    ):
        return [finding for cluster in clusters for finding in _merge_one(cluster, spilled, part, disputes)]


def id_of(keys: list[Key]) -> str:
    return min(keys, key=lambda key: (not key.format, key.id)).id


def _merge_one(cluster: Cluster, spilled: dict[int, bytes], part: Part, disputes: RowWriter) -> Iterator[Finding]:
    members = [(key, without(decode(spilled[key.place]), cluster.withheld)) for key in cluster.keys]
    members.sort(key=lambda member: (rank(member[1]), member[0].id), reverse=True)
    work = merge([record for _, record in members])
    other_dois = {
        doi_iri(record.doi) for _, record in members if record.doi and tidy_doi(record.doi) != tidy_doi(work.doi)
    }
    aliases = " ".join(sorted(other_dois | {iri for _, record in members for iri in (record.openalex, record.dblp)}))
    # A venue takes a member's IRI, which no other venue can have.
    iri = "" if work.format else min(cluster.keys, key=_iri_rank).iri
    part.add(
        work, encode(work), id_of(cluster.keys), record_id(work.container) if work.container else "", 0, iri, aliases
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
