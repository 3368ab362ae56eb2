"""What is particular to merging venues: the name, the kind and the IRI that a cluster of them gets."""

from collections import Counter
from collections.abc import Container

from msgspec.structs import replace

from kg.match.summary import Summary
from kg.match.venues.usual_name import usual_name
from kg.model.iris import mint
from kg.model.records import Kind, Record
from kg.resolve.works.clusters import RecordCluster, RecordClusters
from kg.resolve.works.components import Batch
from kg.resolve.works.schema import LinkKind

_SERIAL_KINDS = Kind.JOURNAL, Kind.BOOK_SERIES


class VenueMerger:
    """A venue that a verdict has `parted` from others is no longer the journal that the list took it for."""

    def __init__(self, batch: Batch, clusters: RecordClusters, base: str, parted: Container[str] = ()) -> None:
        self._mentions = {link.one: link.score for link in batch.links(LinkKind.NAMED)}
        serials = batch.links(LinkKind.SERIAL)
        self._listed_names = {link.other: "" if link.other in parted else link.evidence for link in serials}
        venues = [each for each in clusters.distinct(batch.records.values()) if not each.is_publication]
        self.iris: dict[RecordCluster, str] = {}
        # A venue takes the IRI of one of its members. If parted venues have the same, the most mentioned keeps it.
        taken = set()
        for cluster in sorted(venues, key=lambda each: (-sum(map(self._weight, each.members)), each.id)):
            free = (member.iri for member in sorted(cluster.members, key=_iri_rank) if member.iri not in taken)
            first = min(cluster.members, key=lambda member: (member.title, member.iri))
            iri = self.iris[cluster] = next(free, "") or mint(base, "venue", "parted", first.iri, first.title)
            if iri in taken:
                iri = self.iris[cluster] = mint(base, "venue", "parted", cluster.id)
            taken.add(iri)

    def changed(self) -> list[RecordCluster]:
        """A venue that joins no other may still get another name or IRI."""
        return [
            cluster
            for cluster, iri in self.iris.items()
            if cluster.members[0].id in self._listed_names or iri != cluster.members[0].iri
        ]

    def finish(self, venue: Record, members: list[tuple[Summary, Record]]) -> Record:
        """Gives the merged record what most records call the venue, and only the ISSNs that are believed."""
        names: Counter[str] = Counter()
        kinds: Counter[Kind] = Counter()
        listed: Counter[str] = Counter()
        # The name of a conference stands in only until some record gives the title of its proceedings.
        has_own_title = any(record.title and not record.is_named_after_meeting for _, record in members)
        for summary, record in members:
            weight = self._weight(summary)
            kinds[record.kind] += weight
            if record.title and not (has_own_title and record.is_named_after_meeting):
                names[record.title] += weight
            if name := self._listed_names.get(summary.id):
                listed[name] += weight
        title = usual_name(names, max(sorted(listed), key=listed.__getitem__, default=""))
        venue = replace(venue, title=title, short_title="" if venue.short_title == title else venue.short_title)
        if venue.kind in _SERIAL_KINDS:
            believed = "".join(summary.identifiers for summary, _ in members)
            venue.kind = max(_SERIAL_KINDS, key=kinds.__getitem__)
            venue.issns = tuple(issn for issn in venue.issns if issn in believed)
            venue.issn_l = venue.issn_l if venue.issn_l in believed else ""
        return venue

    def _weight(self, venue: Summary) -> int:
        return self._mentions.get(venue.id, 1)


def _iri_rank(venue: Summary) -> tuple[bool, bool, str]:
    """An IRI from OpenAlex or dblp comes first, and then one minted from an ISSN."""
    return not venue.aliases.strip(), "issn:" not in venue.identifiers, venue.iri
