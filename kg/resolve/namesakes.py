"""Which mentions in one block are one person: they need compatible names, and evidence."""

from collections import defaultdict
from itertools import combinations
from typing import Self

from kg.match.person_evidence import Namesake, are_compatible, describe, features_of, weight_needed, weight_of
from kg.model.corrections import BY_DECISION, Verdict
from kg.resolve.person_corrections import MentionCorrection
from kg.resolve.schema import MentionPair
from kg.resolve.union_find import Cluster, UnionFind

_MAX_SHARERS = 40  # What more namesakes than this have in common tells nothing.


class PersonCluster(Cluster[Namesake]):
    def __init__(self, mention: Namesake) -> None:
        super().__init__(mention)
        self.identity = mention.identity
        self.names, self.roles = {mention.name_key}, {(mention.work, mention.is_author)}

    def absorb(self, other: Self) -> None:
        super().absorb(other)
        self.identity = max(self.identity, other.identity)
        self.names |= other.names
        self.roles |= other.roles


_Witnesses = dict[str, Namesake]  # for each shared feature, a mention of the other person that has it
_Fit = tuple[int, PersonCluster, _Witnesses]


class Block:
    def __init__(self, mentions: list[Namesake]) -> None:
        self._mentions = sorted(mentions, key=Namesake.order)
        self.people = UnionFind(PersonCluster)
        self.joins: list[MentionPair] = []
        self.close_calls: list[MentionPair] = []
        self._identified: dict[str, list[Namesake]] = defaultdict(list)
        self._sharers: dict[str, dict[PersonCluster, Namesake]] = defaultdict(dict)
        for mention in self._mentions:
            self._identified[mention.identity].append(mention)
            if mention.identity:
                self.people.union(self._identified[mention.identity][0], mention)

    def apply(self, corrections: list[MentionCorrection]) -> list[int]:
        """Returns the numbers of the decisions that another decision overrules."""
        at = {(mention.record_offset, mention.position): mention for mention in self._mentions}
        overruled = []
        for correction in sorted(corrections, key=lambda each: each.verdict is Verdict.SAME):
            if not (one := at.get(correction.one[:2])):
                continue
            others = [at[correction.other[:2]]] if correction.other and correction.other[:2] in at else []
            if correction.verdict is not Verdict.SAME:
                for other in others + (self._identified.get(correction.denied, [])[:1] if correction.denied else []):
                    self.people.keep_apart(one, other)
            elif not all(self._join(one, other, BY_DECISION) for other in others):
                overruled.append(correction.number)
        return overruled

    def smaller_parts(self) -> set[PersonCluster]:
        """The people whom a decision keeps apart from someone with more mentions."""
        return {
            person
            for person in self.people.distinct()
            if any(len(self.people.of(other).members) > len(person.members) for other in person.apart_from)
        }

    def infer(self) -> None:
        unidentified = self._identified.pop("", [])
        names = {mention.name_key for mention in unidentified}
        for mentions in self._identified.values():
            for mention in mentions:
                if len(names) > _MAX_SHARERS or any(are_compatible(mention.name_key, name) for name in names):
                    self._remember(mention, features_of(mention))
        for mention in sorted(unidentified, key=lambda each: -len(each.name_key)):
            self._assign(mention, features := features_of(mention))
            self._remember(mention, features)

    def _remember(self, mention: Namesake, features: list[str]) -> None:
        for feature in features:
            self._sharers[feature].setdefault(self.people.of(mention), mention)

    def _assign(self, mention: Namesake, features: list[str]) -> None:
        shared: dict[PersonCluster, _Witnesses] = defaultdict(dict)
        for feature in features:
            for witness in self._sharers[feature].values() if len(self._sharers[feature]) <= _MAX_SHARERS else ():
                shared[self.people.of(witness)][feature] = witness
        own = self.people.of(mention)
        fits: list[_Fit] = []
        doubts: list[_Fit] = []
        for other, witnesses in shared.items():
            if other is not own and self._can_join(own, other):
                weight = weight_of(witnesses)
                is_enough = weight > 2 or weight >= weight_needed(mention.name_key, other.names)
                (fits if is_enough else doubts).append((weight, other, witnesses))
        fits.sort(key=lambda fit: -fit[0])
        for (weight, one, _), (rival_weight, rival, _) in combinations(fits[:], 2):
            if not self._can_join(one, rival):
                losers = (one, rival) if weight < 2 * rival_weight else (rival,)
                doubts += [fit for fit in fits if fit[1] in losers]
                fits = [fit for fit in fits if fit[1] not in losers]
        for _, _, witnesses in fits:
            self._join(mention, next(iter(witnesses.values())), "|".join(witnesses))
        if doubts and not fits:
            weight, _, witnesses = max(doubts, key=lambda doubt: doubt[0])
            self.close_calls.append(
                _pair(mention, next(iter(witnesses.values())), weight, describe("|".join(witnesses)))
            )

    def _join(self, one: Namesake, other: Namesake, evidence: str) -> bool:
        if self.people.union(one, other):
            self.joins.append(_pair(one, other, 0, evidence))
        return self.people.of(one) is self.people.of(other)

    def _can_join(self, one: PersonCluster, other: PersonCluster) -> bool:
        if (one.identity and other.identity) or not one.roles.isdisjoint(other.roles):
            return False
        if self.people.are_kept_apart(one, other):
            return False
        return all(are_compatible(ours, theirs) for ours in one.names for theirs in other.names)


def _pair(one: Namesake, other: Namesake, score: int, evidence: str) -> MentionPair:
    return MentionPair(one.record_offset, one.position, other.record_offset, other.position, score, evidence)
