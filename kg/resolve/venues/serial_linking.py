"""Decides which serials are one. They are few beside the works, so one process looks at all of them together."""

from collections import Counter
from collections.abc import Iterator

from kg.match.summary import SEPARATOR
from kg.model import iris
from kg.model.records import Kind, Record
from kg.registries import journals
from kg.resolve.context import Linking
from kg.resolve.spill.tables import Tables
from kg.resolve.venues import by_issn
from kg.resolve.venues.by_name import NameJoiner
from kg.resolve.venues.by_section import join_sections
from kg.resolve.venues.numbering import Numbering
from kg.resolve.venues.schema import DOUBTS, SERIAL_CLOSE_CALLS, SERIAL_EVIDENCE, SERIAL_LINKS, Doubt, SerialNote
from kg.resolve.venues.serials import Serial, SerialCluster, SerialClusters, load_serials
from kg.resolve.works.schema import Link, LinkKind, RecordPair


def link_serials(linking: Linking) -> None:
    """Makes `serial_links`, `serial_evidence` and `serial_close_calls`, and takes false ISSNs out of `summaries`."""
    tables = linking.tables
    serials = load_serials(tables)
    clusters = _cluster(serials, linking)
    listed = sum(bool(_listed_name(cluster)) for cluster in clusters.distinct(serials))
    tables.run(f"CREATE TABLE listed_serials AS SELECT {listed} AS total")
    tables.fill(SERIAL_LINKS, _links(serials, clusters))
    notes = (SerialNote(id_, why, each.is_listed) for each in serials if (why := _evidence(each)) for id_ in each.ids)
    tables.fill(SERIAL_EVIDENCE, notes)
    close_calls = [RecordPair(one.ids[0], other.ids[0], *why.value) for one, other, why in clusters.close_calls]
    tables.fill(SERIAL_CLOSE_CALLS, close_calls)
    if doubts := [doubt for serial in serials if serial.doubted_issns for doubt in _doubts(serial, linking.base)]:
        tables.fill(DOUBTS, doubts)
        tables.run("""
            UPDATE summaries SET iri = doubts.iri, identifiers = doubts.identifiers
            FROM doubts WHERE doubts.id = summaries.id
        """)


def journal_list_releases(tables: Tables) -> list[str]:
    """The release of the list of journals, if the graph draws on it."""
    return [journals.release()] if tables.rows("FROM listed_serials WHERE total > 0") else []


def _cluster(serials: list[Serial], linking: Linking) -> SerialClusters:
    clusters, numbering = SerialClusters(), Numbering(linking.tables)
    # OpenAlex has done this work for its own sources, so the list stays closed if there are no others.
    uses_list = any(not each.is_from_openalex and (each.issns or each.may_be_listed) for each in serials)
    by_issn.doubt_issns(serials, clusters, numbering)
    by_issn.join_by_identifiers(serials, clusters)
    if uses_list:
        by_issn.join_by_listed_issns(serials, clusters)
    names = NameJoiner(serials, clusters, uses_list and linking.by_likeness)
    names.join_namesakes()
    if linking.by_likeness:
        names.join_listed_names()
        _join_names_of_one_work(serials, clusters, linking)
        names.join_doubtful_names(numbering)
        join_sections(serials, clusters, numbering)
    return clusters


def _join_names_of_one_work(serials: list[Serial], clusters: SerialClusters, linking: Linking) -> None:
    """Two records of one work show what an abbreviation means, even one that the list gives to several journals."""
    by_id = {id_: serial for serial in serials for id_ in serial.ids}
    pairs = linking.tables.rows(f"""
        SELECT one, other FROM cluster_links WHERE link_kind = '{LinkKind.ABBREVIATION}'
        GROUP BY ALL ORDER BY count(*) DESC, one, other
    """)
    for pair in pairs:
        short, full = sorted(map(by_id.__getitem__, pair), key=lambda serial: len(serial.title))
        ours, theirs = clusters.of(short), clusters.of(full)
        are_at_odds = (ours.issns and theirs.issns) or (ours.journals and theirs.journals)
        if not are_at_odds and not clusters.are_two_in_openalex(short, full):
            clusters.join(full, short, f"another record of one of its works has {full.title}")


def _links(serials: list[Serial], clusters: SerialClusters) -> Iterator[Link]:
    bearers = Counter(cluster.listed_name for cluster in clusters.distinct(serials))
    for cluster in clusters.distinct(serials):
        ids, first = [id_ for member in cluster.members for id_ in member.ids], cluster.members[0]
        name = _listed_name(cluster)
        # In a list of venues, only its place tells "Medicine (Spain)" from another journal called "Medicine".
        if bearers[name] > 1 and all(member.title.endswith(")") for member in cluster.members):
            name = ""
        # A serial that stays as it is need not be merged.
        if len(ids) > 1 or first.doubted_issns or name not in ("", first.title):
            yield from (Link(LinkKind.SERIAL, ids[0], id_, evidence=name) for id_ in ids)


def _listed_name(cluster: SerialCluster) -> str:
    """OpenAlex names its own sources well."""
    return "" if all(member.is_from_openalex for member in cluster.members) else cluster.listed_name


def _evidence(serial: Serial) -> str:
    doubts = [f"its ISSN {issn} is another venue's" for issn in sorted(serial.doubted_issns)]
    return "; ".join(filter(None, [serial.evidence, *doubts]))


def _doubts(serial: Serial, base: str) -> list[Doubt]:
    venue = Record(Kind(serial.kind), serial.title, issns=tuple(sorted(serial.issns)))
    identifiers = SEPARATOR.join([*(f"issn:{issn}" for issn in venue.issns), f"title:{iris.venue_title(venue)}"])
    return [Doubt(id_, iris.venue_iri(venue, base), identifiers) for id_ in serial.ids]
