"""Clusters of records that are one work, or one venue."""

from collections.abc import Callable
from typing import Self

from kg.match.summary import SEPARATOR, Summary
from kg.resolve.union_find import Cluster, UnionFind
from kg.resolve.works.schema import RecordPair
from kg.values.identifiers import tidy_doi

# A record is compared with this many rivals at most, so that a junk identifier on thousands of records stays linear.
_MAX_RIVALS = 30


class RecordCluster(Cluster[Summary]):
    def __init__(self, record: Summary) -> None:
        super().__init__(record)
        self.doi = tidy_doi(record.doi)
        self.is_publication = not record.is_venue
        self.volume = record.volume
        self.identifier_types = {identifier.partition(":")[0] for identifier in record.identifiers.split(SEPARATOR)}
        self.withheld: set[str] = set()  # identifiers that its records claim, but that belong to another work

    def absorb(self, other: Self) -> None:
        super().absorb(other)
        self.doi = self.doi or other.doi
        self.is_publication |= other.is_publication
        self.volume = max(self.volume, other.volume)
        self.identifier_types |= other.identifier_types
        self.withheld |= other.withheld

    @property
    def id(self) -> str:
        """The least id among its records, which becomes the id of the merged work."""
        return min(self.members, key=lambda record: (record.is_venue, record.id)).id


class RecordClusters(UnionFind[Summary, RecordCluster]):
    def __init__(self) -> None:
        super().__init__(RecordCluster)
        self.joins: list[RecordPair] = []

    def changed(self) -> list[RecordCluster]:
        """The clusters that have several records, or that lost an identifier."""
        return [cluster for cluster in self.distinct() if len(cluster.members) > 1 or cluster.withheld]

    def join(self, one: Summary, other: Summary, evidence: str) -> bool:
        """Returns whether the records are now in one cluster."""
        if self.union(one, other):
            self.joins.append(RecordPair(one=one.id, other=other.id, score=0, evidence=evidence))
        return self.of(one) is self.of(other)

    def join_agreeing(self, records: list[Summary], agreement: Callable[[Summary, Summary], str]) -> None:
        """Joins each record to the one earlier cluster that it agrees with.

        `agreement` gives the evidence, or nothing if two records disagree. A record that agrees with several clusters
        joins none of them, but it may join another record that is in the same doubt.
        """

        def agreeing(rivals: list[Summary], record: Summary) -> list[tuple[Summary, str]]:
            return [(rival, evidence) for rival in rivals if (evidence := agreement(rival, record))]

        clear: list[Summary] = []
        doubtful: list[Summary] = []
        first_with_title: dict[str, Summary] = {}
        seen = set()
        for record in records:
            if self.of(record) in seen:
                continue
            twin = first_with_title.setdefault(record.title, record)
            fits = agreeing(clear, record)
            if len(fits) > 1:
                fits = [(rival, evidence) for rival, evidence in fits if rival.title == record.title] or fits
            rivals = doubtful if len(fits) > 1 else clear
            if len(fits) > 1:
                fits = agreeing(doubtful, record)
            elif not fits and twin is not record:
                fits = agreeing([twin], record)
            if not (fits and self.join(fits[0][0], record, fits[0][1])) and len(rivals) < _MAX_RIVALS:
                rivals.append(record)
            seen.add(self.of(record))
