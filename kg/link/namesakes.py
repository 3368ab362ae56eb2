"""Which mentions of one family name and initial are one person: a compatible name, and evidence."""

from collections import defaultdict
from itertools import combinations

from kg.link.person_evidence import Seen, are_compatible, describe, features_of, weight_needed, weight_of

_MAX_SHARERS = 40  # what more namesakes than this have in common tells nothing


class Person:
    __slots__ = ("first", "identity", "into", "mentions", "names", "roles")

    def __init__(self, mentions: list[Seen]) -> None:
        self.mentions = mentions
        self.first = first = mentions[0]
        self.identity = first.identity
        self.names, self.roles = {first.name}, {first.work + first.role}
        for mention in mentions[1:]:
            self.names.add(mention.name)
            self.roles.add(mention.work + mention.role)
        self.into: Person | None = None

    def root(self) -> "Person":
        person = self
        while person.into:
            person = person.into
        return person


_Fit = tuple[int, Person, dict[str, Seen]]  # the weight of what is shared with a person, and where each thing was seen
_Sharers = dict[str, dict[Person, Seen]]  # who has each feature, and where it was seen


class Namesakes:
    def __init__(self, mentions: list[Seen]) -> None:
        mentions.sort()
        identified: dict[str, list[Seen]] = defaultdict(list)
        for mention in mentions:
            identified[mention.identity].append(mention)
        self.people = [Person([mention]) for mention in identified.pop("", ())] + list(map(Person, identified.values()))
        self.joins: list[tuple[Seen, Seen, str]] = []
        self.close_calls: list[tuple[Seen, Seen, int, str]] = []
        self.kept_apart: list[tuple[Person, Person]] = []

    def join(self, one: Seen, ours: Person, other: Seen, theirs: Person, evidence: str) -> None:
        large, small = ours.root(), theirs.root()
        if large is small:
            return
        if len(large.mentions) < len(small.mentions):
            large, small = small, large
        small.into = large
        large.mentions += small.mentions
        large.names |= small.names
        large.roles |= small.roles
        large.identity = max(large.identity, small.identity)
        self.joins.append((one, other, evidence))

    def are_kept_apart(self, one: Person, other: Person) -> bool:
        return any({a.root(), b.root()} == {one, other} for a, b in self.kept_apart)

    def infer(self) -> None:
        """People with identifiers come first, then full names, so that initials meet all whom they might be."""
        unidentified = [(person.first, person) for person in self.people if not person.first.identity]
        names = {mention.name for mention, _ in unidentified}
        sharers: _Sharers = {}
        for person in self.people:
            for mention in person.mentions if person.first.identity else ():
                if len(names) > _MAX_SHARERS or any(are_compatible(mention.name, name) for name in names):
                    _remember(mention, person.root(), features_of(mention), sharers)
        if len(names) > 1:
            unidentified.sort(key=lambda entry: -len(entry[0].name))
        for mention, person in unidentified:
            features = features_of(mention)
            if shared := _shared(features, sharers):
                self._place(mention, person, shared)
            _remember(mention, person.root(), features, sharers)

    def _place(self, mention: Seen, person: Person, shared: dict[Person, dict[str, Seen]]) -> None:
        own = person.root()
        fits: list[_Fit] = []
        doubts: list[_Fit] = []
        for other, witnesses in shared.items():
            if other is not own and self._can_join(own, other):
                weight = weight_of(witnesses)
                is_enough = weight > 2 or weight >= weight_needed(mention.name, other.names)
                (fits if is_enough else doubts).append((weight, other, witnesses))
        if len(fits) > 1:
            fits.sort(key=lambda fit: -fit[0])
            # Of two who cannot be one person, only a clear favourite counts.
            for (weight, one, _), (rival_weight, rival, _) in combinations(fits[:], 2):
                if not self._can_join(one, rival):
                    losers = (one, rival) if weight < 2 * rival_weight else (rival,)
                    doubts += [fit for fit in fits if fit[1] in losers]
                    fits = [fit for fit in fits if fit[1] not in losers]
        for _, other, witnesses in fits:
            self.join(mention, person, next(iter(witnesses.values())), other, "|".join(witnesses))
        if doubts and not fits:
            weight, _, witnesses = max(doubts, key=lambda doubt: doubt[0])
            self.close_calls.append((mention, next(iter(witnesses.values())), weight, describe("|".join(witnesses))))

    def _can_join(self, one: Person, other: Person) -> bool:
        if (one.identity and other.identity) or not one.roles.isdisjoint(other.roles):
            return False
        if self.kept_apart and self.are_kept_apart(one, other):
            return False
        if len(one.names) == 1 and one.names == other.names:
            return True
        return all(are_compatible(ours, theirs) for ours in one.names for theirs in other.names)


def _remember(mention: Seen, person: Person, features: list[str], sharers: _Sharers) -> None:
    for feature in features:
        if feature in sharers:
            sharers[feature].setdefault(person, mention)
        else:
            sharers[feature] = {person: mention}


def _shared(features: list[str], sharers: _Sharers) -> dict[Person, dict[str, Seen]]:
    shared: dict[Person, dict[str, Seen]] = {}
    for feature in features:
        if feature in sharers and len(known := sharers[feature]) <= _MAX_SHARERS:
            for other, witness in known.items():
                shared.setdefault(other.root() if other.into else other, {})[feature] = witness
    return shared
