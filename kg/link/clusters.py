"""Sets of records that are one thing, grown join by join."""

from collections.abc import Callable, Iterable

from kg.link.evidence import Pair
from kg.link.rows import SEPARATOR, Key
from kg.values.identifiers import tidy_doi

# A record is held against this many rivals at most, so that junk shared by thousands stays linear.
_MAX_RIVALS = 30


class Cluster:
    __slots__ = ("apart_from", "doi", "identifier_types", "keys", "publication", "volume", "withheld")

    def __init__(self, key: Key) -> None:
        self.keys = [key]
        self.doi = tidy_doi(key.doi)
        self.apart_from: list[Key] = []  # by a decision
        self.publication = bool(key.format)
        self.volume = key.volume
        self.identifier_types = {identifier.partition(":")[0] for identifier in key.identifiers.split(SEPARATOR)}
        self.withheld: set[str] = set()  # identifiers that its records claim and that are not theirs


class Clusters:
    def __init__(self) -> None:
        self.joins: list[Pair] = []
        self._of: dict[str, Cluster] = {}

    def of(self, key: Key) -> Cluster:
        if key.id not in self._of:
            self._of[key.id] = Cluster(key)
        return self._of[key.id]

    def distinct(self, keys: Iterable[Key]) -> list[Cluster]:
        return list(dict.fromkeys(map(self.of, keys)))

    def changed(self) -> list[Cluster]:
        """Those that are more, or less, than one record as it was read."""
        return [cluster for cluster in dict.fromkeys(self._of.values()) if len(cluster.keys) > 1 or cluster.withheld]

    def keep_apart(self, one: Key, other: Key) -> None:
        self.of(one).apart_from.append(other)
        self.of(other).apart_from.append(one)

    def are_kept_apart(self, one: Key, other: Key) -> bool:
        """One "no" keeps two whole clusters apart."""
        return any(self.of(key) is self.of(other) for key in self.of(one).apart_from)

    def join(self, one: Key, other: Key, evidence: str) -> bool:
        """Whether they are now one."""
        large, small = sorted((self.of(one), self.of(other)), key=lambda cluster: -len(cluster.keys))
        if large is small or self.are_kept_apart(one, other):
            return large is small
        self.joins.append(Pair(one.id, other.id, 0, evidence))
        large.apart_from += small.apart_from
        large.keys += small.keys
        large.doi = large.doi or small.doi
        large.publication |= small.publication
        large.volume = max(large.volume, small.volume)
        large.identifier_types |= small.identifier_types
        large.withheld |= small.withheld
        for key in small.keys:
            self._of[key.id] = large
        return True

    def join_agreeing(self, keys: list[Key], agree: Callable[[Key, Key], bool], evidence: str) -> None:
        """Each key joins the one earlier cluster that it agrees with. One that agrees with several joins none."""
        clear: list[Key] = []
        doubtful: list[Key] = []
        first_with_title: dict[str, Key] = {}
        seen = set()
        for key in keys:
            if self.of(key) in seen:
                continue
            twin = first_with_title.setdefault(key.title, key)
            fits = [rival for rival in clear if agree(rival, key)]
            if len(fits) > 1:
                fits = [rival for rival in fits if rival.title == key.title] or fits
            rivals = doubtful if len(fits) > 1 else clear
            if len(fits) > 1:
                fits = [rival for rival in doubtful if agree(rival, key)]
            elif not fits and twin is not key and agree(twin, key):
                fits = [twin]
            if not (fits and self.join(fits[0], key, evidence)) and len(rivals) < _MAX_RIVALS:
                rivals.append(key)
            seen.add(self.of(key))
