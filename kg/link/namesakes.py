"""Which mentions of one family name and initial are one person: a compatible name, and evidence."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from kg.values.common_names import COMMON_FAMILY_NAMES
from kg.values.nicknames import are_forms_of_one_name
from kg.values.text import fold

_MAX_SHARERS = 40  # what more namesakes than this have in common tells nothing
_VENUE, _TOPIC, _AFFILIATION = _MARKS = "@", "%", "#"  # a co-author's name has no mark
_INSTITUTION = re.compile(r"univ|instit|hospit|colleg|acad|polyte|politec|hochsch|[ée]cole", re.I)


class Seen(NamedTuple):
    """A mention, with what its work says around it. Sorting these does not depend on the order of the input."""

    work: str
    position: str
    place: str
    role: str
    identity: str  # the IRI from its identifiers, if any
    name: str  # as a key
    affiliations: str  # between bars
    venue: str
    topic: str
    coauthors: str  # name keys between bars, its own among them


class Person:
    __slots__ = ("identity", "into", "mentions", "names", "roles")

    def __init__(self, mentions: list[Seen]) -> None:
        self.mentions = mentions
        self.identity = mentions[0].identity
        self.names = {mention.name for mention in mentions}
        self.roles = {mention.work + mention.role for mention in mentions}
        self.into: Person | None = None

    def root(self) -> "Person":
        person = self
        while person.into:
            person = person.into
        return person


_Fit = tuple[int, Person, dict[str, Seen]]  # the weight of what is shared with a person, and where each thing was seen


class Namesakes:
    def __init__(self, mentions: list[Seen]) -> None:
        groups: dict[object, list[Seen]] = defaultdict(list)
        for mention in sorted(mentions):
            groups[mention.identity or mention[:2]].append(mention)
        self.people = [Person(group) for group in groups.values()]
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
        sharers: dict[str, dict[Person, Seen]] = defaultdict(dict)
        units = [
            (person, [mention for mention in person.mentions if mention.identity] or person.mentions[:1])
            for person in self.people
        ]
        for person, mentions in sorted(units, key=lambda unit: (not unit[1][0].identity, -len(unit[1][0].name))):
            for mention in mentions:
                features = _features(mention)
                if not mention.identity:
                    self._place(mention, person, features, sharers)
                root = person.root()
                for feature in features:
                    sharers[feature].setdefault(root, mention)

    def _place(
        self, mention: Seen, person: Person, features: list[str], sharers: dict[str, dict[Person, Seen]]
    ) -> None:
        shared: dict[Person, dict[str, Seen]] = {}
        for feature in features:
            if (known := sharers.get(feature)) and len(known) <= _MAX_SHARERS:
                for other, witness in known.items():
                    shared.setdefault(other.root() if other.into else other, {})[feature] = witness
        own = person.root()
        fits: list[_Fit] = []
        doubts: list[_Fit] = []
        for other, witnesses in shared.items():
            if other is not own and self._can_join(own, other):
                weight = _weight(witnesses)
                entry = (weight, other, witnesses)
                (fits if weight >= _needed(mention.name, other.names) else doubts).append(entry)
        if len(fits) > 1:
            fits.sort(key=lambda fit: -fit[0])
            # Of two who cannot be one person, only a clear favourite counts.
            for (weight, one, _), (rival_weight, rival, _) in combinations(fits[:], 2):
                if not self._can_join(one, rival):
                    losers = (one, rival) if weight < 2 * rival_weight else (rival,)
                    doubts += [fit for fit in fits if fit[1] in losers]
                    fits = [fit for fit in fits if fit[1] not in losers]
        for _, other, witnesses in fits:
            self.join(mention, person, next(iter(witnesses.values())), other, _describe(witnesses))
        if doubts and not fits:
            weight, _, witnesses = max(doubts, key=lambda doubt: doubt[0])
            self.close_calls.append((mention, next(iter(witnesses.values())), weight, _describe(witnesses)))

    def _can_join(self, one: Person, other: Person) -> bool:
        if (one.identity and other.identity) or not one.roles.isdisjoint(other.roles):
            return False
        if self.kept_apart and self.are_kept_apart(one, other):
            return False
        return all(ours == theirs or _compatible(ours, theirs) for ours in one.names for theirs in other.names)


def _features(mention: Seen) -> list[str]:
    own = _coauthor(mention.name)
    features = [name for name in map(_coauthor, mention.coauthors.split("|")) if name != own and name]
    if mention.affiliations:
        features += [feature for text in mention.affiliations.split("|") for feature in _institutions(text)]
    if mention.venue:
        features.append(_VENUE + mention.venue)
    if mention.topic and not own.endswith("."):
        features.append(_TOPIC + mention.topic)
    return features


@lru_cache(1 << 16)
def _coauthor(name: str) -> str:
    """An initial and an uncommon family name, or the whole of a common name, which is then marked by a final dot."""
    given, _, family = name.rpartition(" ")
    return f"{name}." if family in COMMON_FAMILY_NAMES else f"{name[0]} {family}" if given else name


@lru_cache(1 << 14)
def _institutions(affiliation: str) -> list[str]:
    parts = [part for part in re.split("[,;]", affiliation) if _INSTITUTION.search(part)] or [affiliation]
    return [_AFFILIATION + folded for part in parts if (folded := fold(part).removeprefix("the "))]


def _weight(shared: dict[str, Seen]) -> int:
    weight = has_affiliation = 0
    for feature in shared:
        if feature[0] == _AFFILIATION:
            has_affiliation = 1
        else:
            weight += 1 if feature[0] in _MARKS or feature[-1] == "." else 2
    return weight + has_affiliation


def _needed(name: str, names: set[str]) -> int:
    words = name.split()
    is_full = len(words) > 1 and len(words[0]) > 1 and any(len(other.partition(" ")[0]) > 1 for other in names)
    return 1 + (words[-1] in COMMON_FAMILY_NAMES) + (not is_full)


@lru_cache(1 << 14)
def _compatible(one: str, other: str) -> bool:
    *ours, family = one.split() or [""]
    *theirs, other_family = other.split() or [""]
    if family != other_family or not ours or not theirs:
        return False
    if "".join(ours) == "".join(theirs):
        return True
    is_common = family in COMMON_FAMILY_NAMES
    short, long = sorted((ours, theirs), key=len)
    # "Xiao Li" is not "Xiao Ming Li", though "Ada Byron" may be "Ada Augusta Byron".
    if is_common and len(short[0]) > 1 and any(len(word) > 1 for word in long[len(short) :]):
        return False
    if not _one_given_name(short[0], long[0], is_common):
        return False
    rest = iter(long[1:])
    return all(any(_one_given_name(word, rival, is_common) for rival in rest) for word in short[1:])


def _one_given_name(one: str, other: str, is_common: bool) -> bool:
    short, long = sorted((one, other), key=len)
    is_shortened = long.startswith(short) and (len(short) == 1 or (len(short) > 2 and not is_common))
    return short == long or is_shortened or are_forms_of_one_name(one, other)


def _describe(shared: dict[str, Seen]) -> str:
    coauthors = [feature.rstrip(".") for feature in shared if feature[0] not in _MARKS]
    evidence = [f"co-author {' and '.join(coauthors[:3]).title()}"] if coauthors else []
    evidence += [f"affiliation {feature[1:]}" for feature in shared if feature[0] == _AFFILIATION][:1]
    marks = {feature[0] for feature in shared}
    evidence += [name for mark, name in ((_VENUE, "venue"), (_TOPIC, "topic")) if mark in marks]
    return "shared " + ", ".join(evidence)
