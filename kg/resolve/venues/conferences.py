"""Finds the volumes of one conference: by dblp's key for it, by its name, and by its acronym."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Self

from kg.match.venues.conferences import Conference
from kg.resolve.union_find import Cluster, UnionFind

_MAX_RIVALS = 30  # A name is compared with this many conferences at most, so that the cost stays linear.
_DOMINANT = 4  # A bare acronym means the conference that has this many times the volumes of all others with it.


@dataclass(eq=False)
class Naming:
    """One way to name a conference, with the volumes that do so."""

    conference: Conference
    prefix: str  # of dblp's keys: "ppopp" in "conf/ppopp/2014"
    volumes: list[tuple[str, str, str]] = field(default_factory=list)  # the id, year and title of each
    evidence: str = ""

    @property
    def spelling(self) -> str:
        return self.conference.spelling or self.prefix.upper()


class NamingCluster(Cluster[Naming]):
    def __init__(self, naming: Naming) -> None:
        super().__init__(naming)
        self.prefixes = {naming.prefix} - {""}
        self.acronyms = {naming.conference.acronym_key, naming.prefix} - {""}
        self.societies = set(naming.conference.societies)
        self.volume_count = len(naming.volumes)

    def absorb(self, other: Self) -> None:
        super().absorb(other)
        self.prefixes |= other.prefixes
        self.acronyms |= other.acronyms
        self.societies |= other.societies
        self.volume_count += other.volume_count

    def is_at_odds_with(self, other: Self) -> bool:
        """The ACM and the IEEE each hold a conference on multimedia. An acronym in common outweighs that."""
        if _differ(self.prefixes, other.prefixes) or _differ(self.acronyms, other.acronyms):
            return True
        return self.acronyms.isdisjoint(other.acronyms) and _differ(self.societies, other.societies)


class NamingClusters(UnionFind[Naming, NamingCluster]):
    def __init__(self, namings: list[Naming], by_likeness: bool) -> None:
        super().__init__(NamingCluster)
        self.close_calls: list[tuple[Naming, Naming]] = []
        # Those that say the most go first, so that a vaguer one meets all that it could mean.
        namings = sorted(namings, key=_vagueness)
        for same in _grouped(namings, lambda each: [each.prefix]).values():
            for naming in same[1:]:
                self._join(same[0], naming, f"same key at dblp, conf/{naming.prefix}")
        named = [each for each in namings if each.conference.words]
        by_acronym = _grouped(named, lambda each: {each.conference.acronym_key, each.prefix})
        for same in by_acronym.values() if by_likeness else ():
            self._join_fitting(same, _are_worded_alike, "same acronym, and a like name")
        for same in _grouped(named, lambda each: each.conference.name_keys()).values():
            self._join_fitting(same, _are_of_one_type, "same name")
        self._join_bare_acronyms(namings, by_likeness)

    def _join_fitting(self, namings: list[Naming], fit: Callable[[Naming, Naming], bool], evidence: str) -> None:
        """Joins each to the one earlier cluster that it fits."""
        earlier: list[Naming] = []
        for naming in namings:
            rivals = self._rivals(naming, [each for each in earlier if fit(each, naming)])
            if len(rivals) == 1:
                self._join(rivals[0], naming, evidence)
            else:
                self.close_calls += [(naming, rival) for rival in rivals]
            if len(earlier) < _MAX_RIVALS:
                earlier.append(naming)

    def _join_bare_acronyms(self, namings: list[Naming], by_likeness: bool) -> None:
        # One volume with a theme for its title says too little about the acronym that stands beside it.
        known = [
            each
            for each in namings
            if each.conference.words and (each.conference.types or each.prefix or self.of(each).volume_count > 1)
        ]
        given = _grouped(known, lambda each: {each.conference.acronym_key, each.prefix})
        spelt = _grouped(known, lambda each: () if self.of(each).acronyms else each.conference.spelt_acronyms())
        bare = [each for each in namings if not each.conference.words]
        for acronym, same in _grouped(bare, lambda each: {each.conference.acronym_key, each.prefix}).items():
            self._join_fitting(same, lambda *_: True, "same acronym")
            rivals = self._rivals(same[0], given.get(acronym) or spelt.get(acronym, [])) if by_likeness else []
            counts = sorted((self.of(each).volume_count for each in rivals), reverse=True)
            if rivals and counts[0] >= _DOMINANT * sum(counts[1:]):
                best = max(rivals, key=lambda each: self.of(each).volume_count)
                self._join(best, same[0], f"the acronym of {best.spelling}")
            else:
                self.close_calls += [(same[0], rival) for rival in rivals]

    def _rivals(self, naming: Naming, others: list[Naming]) -> list[Naming]:
        """One of these for each other cluster that the naming could join."""
        own, by_cluster = self.of(naming), {self.of(each): each for each in reversed(others)}
        return [each for cluster, each in by_cluster.items() if cluster is not own and not own.is_at_odds_with(cluster)]

    def _join(self, known: Naming, other: Naming, evidence: str) -> None:
        if self.union(known, other):
            other.evidence = other.evidence or evidence


def _vagueness(naming: Naming) -> tuple[bool, bool, bool]:
    return not naming.prefix, not naming.conference.acronym, not naming.conference.societies


def _grouped(namings: list[Naming], keys: Callable[[Naming], Iterable[str]]) -> dict[str, list[Naming]]:
    groups = defaultdict(list)
    for naming in namings:
        for key in sorted(filter(None, keys(naming))):
            groups[key].append(naming)
    return groups


def _are_worded_alike(one: Naming, other: Naming) -> bool:
    return one.conference.is_worded_like(other.conference)


def _are_of_one_type(one: Naming, other: Naming) -> bool:
    """A workshop on a subject is not the conference on it, and a book may have the subject for its whole title."""
    return one.conference.types == other.conference.types


def _differ(ours: set[str], theirs: set[str]) -> bool:
    return bool(ours and theirs) and ours.isdisjoint(theirs)
