"""Workers merge the records of each cluster, and spill the result like any other record."""

from contextlib import closing

from kg.match.summary import Summary
from kg.model.databases import FORMATS_OF_DOI_REGISTRIES
from kg.model.problems import quoted
from kg.model.records import Record
from kg.resolve.context import RecordWarning
from kg.resolve.parts import Part, venue_id
from kg.resolve.spill.records import decode, encode, load
from kg.resolve.venues.merging import VenueMerger
from kg.resolve.works.clusters import RecordCluster
from kg.resolve.works.fields import conflicts, merge, rank, value_of, without
from kg.resolve.works.schema import DISPUTES, SPILLED_MEMBERS, Dispute, Member
from kg.values.identifiers import doi_iri, tidy_doi

_Ranked = list[tuple[Summary, Record]]  # the records of one cluster, best first


def merge_clusters(
    folder: str, base: str, number: int, clusters: list[RecordCluster], venues: VenueMerger
) -> list[RecordWarning]:
    """Adds a part to `merged_summaries`, `merged_mentions`, `disputes` and `spilled_members`."""
    spilled = load(folder, (summary.record_offset for cluster in clusters for summary in cluster.members))
    members: list[Member] = []
    disputes: list[Dispute] = []
    warnings: list[RecordWarning] = []
    with closing(Part(folder, number, base, is_merged=True)) as part:
        for cluster in clusters:
            ranked = [
                (each, without(decode(spilled[each.record_offset]), cluster.withheld)) for each in cluster.members
            ]
            ranked.sort(key=lambda member: (rank(member[1]), member[0].id), reverse=True)
            work, work_id = merge([record for _, record in ranked]), cluster.id
            if work.is_venue:
                work = venues.finish(work, ranked)
            merged = part.add(work, encode(work), work_id, venue_id(work.container) if work.container else "")
            merged.id, merged.stem = work_id, min(cluster.members, key=_stem_rank).stem
            merged.aliases = _aliases(work, ranked) or merged.aliases
            if work.is_venue:
                merged.iri = venues.iris[cluster]
            members += [Member(id=summary.id, work=work_id) for summary in cluster.members]
            _note_conflicts(work, ranked, disputes, warnings)
    SPILLED_MEMBERS.save(folder, number, members)
    DISPUTES.save(folder, number, disputes)
    return warnings


def _aliases(work: Record, ranked: _Ranked) -> str:
    other_dois = {doi_iri(each.doi) for _, each in ranked if each.doi and tidy_doi(each.doi) != tidy_doi(work.doi)}
    return " ".join(sorted(other_dois | {iri for _, each in ranked for iri in (each.openalex, each.dblp)}))


def _stem_rank(record: Summary) -> tuple[bool, bool, str]:
    """People enrich their own lists with a registry's records, and that should change no minted IRI."""
    return record.is_venue, record.format in FORMATS_OF_DOI_REGISTRIES, record.stem


def _note_conflicts(work: Record, ranked: _Ranked, disputes: list[Dispute], warnings: list[RecordWarning]) -> None:
    newest_version = {record.openalex: summary for summary, record in reversed(ranked)}
    for summary, record in ranked:
        for field, lost, kept in () if record.is_venue else conflicts(work, record):
            winner = next((each for each, other in ranked if value_of(other, field) == kept), ranked[0][0])
            disputes.append(Dispute(winner=winner.id, loser=summary.id, field=field, kept=kept, lost=lost))
            # An older version of a record is out of date, and not in conflict.
            if not record.openalex or newest_version[record.openalex] is summary:
                message = f"{field} is {quoted(lost)} here; another record's {quoted(kept)} was kept"
                warnings.append(RecordWarning(summary.record_offset, summary.line, "field-conflict", message))
