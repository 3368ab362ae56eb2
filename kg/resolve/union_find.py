"""Sets that grow by joining, and that a decision can keep apart. Records, mentions and blocks all use this one."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, Self, TypeVar

Member = TypeVar("Member", bound=Hashable)


class Cluster(Generic[Member]):
    """A subclass keeps what it needs to know of the members as a whole, and extends `absorb` to merge that."""

    def __init__(self, member: Member) -> None:
        self.members = [member]
        self.apart_from: list[Member] = []

    def absorb(self, other: Self) -> None:
        self.members += other.members
        self.apart_from += other.apart_from


AnyCluster = TypeVar("AnyCluster", bound=Cluster[Any])


class UnionFind(Generic[Member, AnyCluster]):
    def __init__(self, new_cluster: Callable[[Member], AnyCluster]) -> None:
        self._new_cluster = new_cluster
        self._cluster_of: dict[Member, AnyCluster] = {}

    def of(self, member: Member) -> AnyCluster:
        """A member that was not met before is a cluster of its own."""
        if (cluster := self._cluster_of.get(member)) is None:
            cluster = self._cluster_of[member] = self._new_cluster(member)
        return cluster

    def distinct(self, members: Iterable[Member] | None = None) -> list[AnyCluster]:
        """The clusters of these members, or of all that were met, in the order of their first members."""
        return list(dict.fromkeys(self._cluster_of.values() if members is None else map(self.of, members)))

    def keep_apart(self, one: Member, other: Member) -> None:
        """This holds for their whole clusters, however those grow."""
        self.of(one).apart_from.append(other)
        self.of(other).apart_from.append(one)

    def are_kept_apart(self, one: AnyCluster, other: AnyCluster) -> bool:
        return bool(one.apart_from) and any(self.of(member) is other for member in one.apart_from)

    def union(self, one: Member, other: Member) -> bool:
        """Returns whether two clusters became one, which they do not if they were one already or are kept apart."""
        large, small = self.of(one), self.of(other)
        if large is small or self.are_kept_apart(large, small):
            return False
        if len(large.members) < len(small.members):
            large, small = small, large
        large.absorb(small)
        for member in small.members:
            self._cluster_of[member] = large
        return True
