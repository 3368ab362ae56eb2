"""Sets of records that are one thing, grown join by join."""

from collections.abc import Callable, Iterable

from kg.link.rows import SEPARATOR, Key

# A record is held against this many rivals at most, so that junk shared by thousands stays linear.
_MAX_RIVALS = 30


class Cluster:
    __slots__ = ("doi", "identifier_types", "keys", "publication", "volume", "withheld")

    def __init__(self, key: Key) -> None:
        self.keys = [key]
        self.doi = ""
        self.publication = bool(key.format)
        self.volume = key.volume
        self.identifier_types = {identifier.partition(":")[0] for identifier in key.identifiers.split(SEPARATOR)}
        self.withheld: set[str] = set()  # identifiers that its records claim and that are not theirs


class Clusters:
    def __init__(self, start: Callable[[Key], Cluster] = Cluster) -> None:
        self._start = start
        self._of: dict[str, Cluster] = {}

    def of(self, key: Key) -> Cluster:
        if key.id not in self._of:
            self._of[key.id] = self._start(key)
        return self._of[key.id]

    def distinct(self, keys: Iterable[Key]) -> list[Cluster]:
        return list(dict.fromkeys(map(self.of, keys)))

    def changed(self) -> list[Cluster]:
        """Those that are more, or less, than one record as it was read."""
        return [cluster for cluster in dict.fromkeys(self._of.values()) if len(cluster.keys) > 1 or cluster.withheld]

    def join(self, one: Key, other: Key) -> None:
        large, small = sorted((self.of(one), self.of(other)), key=lambda cluster: -len(cluster.keys))
        if large is small:
            return
        large.keys += small.keys
        large.doi = large.doi or small.doi
        large.publication |= small.publication
        large.volume = max(large.volume, small.volume)
        large.identifier_types |= small.identifier_types
        large.withheld |= small.withheld
        for key in small.keys:
            self._of[key.id] = large

    def join_agreeing(self, keys: list[Key], agree: Callable[[Key, Key], bool]) -> None:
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
            if fits:
                self.join(fits[0], key)
            elif len(rivals) < _MAX_RIVALS:
                rivals.append(key)
            seen.add(self.of(key))
