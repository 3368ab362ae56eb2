"""Which mentions in one block are one person.

People grow in rounds, the surest joins first. Each join weighs all that is known of both people, and not one pair of
their mentions, so one weak link cannot chain a crowd together.
"""

import math
from collections import defaultdict

from kg.match.people.coauthors import coauthors_of
from kg.match.people.model import FEW_TEAMS, Evidence, coauthor_evidence, log_odds, trait_evidence
from kg.match.people.names import may_be_a_crowd, name_evidence
from kg.match.people.weights import (
    CLOSE_CALL,
    LEAD_OVER_A_RIVAL,
    NAME_IS_ENOUGH,
    ROUNDS,
    TEAM_IS_ENOUGH,
    WEIGHTS,
    in_words,
)
from kg.match.works.weights import in_tenths
from kg.resolve.people.clusters import PersonCluster, TraitsReader, count_teams, names_to_compare
from kg.resolve.people.pairs import pairs_to_weigh
from kg.resolve.people.schema import BlockMention, MentionPair
from kg.resolve.union_find import UnionFind
from kg.values.likeness import close_names

_RIVALS_SEEN = 8

_Scored = tuple[float, PersonCluster, PersonCluster]


class Block:
    def __init__(
        self,
        mentions: list[BlockMention],
        traits_of: TraitsReader,
        weights: Evidence = WEIGHTS,
    ) -> None:
        self._mentions = sorted(mentions, key=lambda mention: mention.order)
        self._traits_of, self._weights = traits_of, weights
        self._close_names: dict[str, list[str]] = {}
        self.people = UnionFind(PersonCluster)
        self.joins: list[MentionPair] = []
        self.close_calls: list[MentionPair] = []
        self.first_with_identity: dict[str, BlockMention] = {}
        self._weighed: dict[tuple[PersonCluster, int, PersonCluster, int], tuple[float, Evidence]] = {}
        self._bearers: dict[str, list[BlockMention]] = defaultdict(list)
        self._team_counts: dict[str, int] = {}
        for mention in self._mentions:
            self._bearers[mention.name_key].append(mention)
            self.people.of(mention)
            if mention.identity:
                self.people.union(self.first_with_identity.setdefault(mention.identity, mention), mention)

    def infer(self) -> None:
        self._close_names = close_names(self._bearers)
        for mentions in self._bearers.values():
            if len(mentions) > 1:
                self._join_equal_names(mentions)
        if len(self.people.of(self._mentions[0]).members) == len(self._mentions):
            return
        scored = self._scored_pairs()
        for least in ROUNDS:
            while scored and self._join_best(scored, least):
                scored = self._scored_pairs()
        self._note_close_calls(scored)

    def evidence(self, one: PersonCluster, other: PersonCluster) -> Evidence:
        traits = one.read_traits(self._traits_of), other.read_traits(self._traits_of)
        name, by_name = min(one.name, other.name), name_evidence(*names_to_compare(one, other))
        teams = min(self._teams(one.name), self._teams(other.name)) if may_be_a_crowd(by_name) else 0
        return (
            *by_name,
            *coauthor_evidence(one.coauthors, other.coauthors, name),
            *trait_evidence(*traits, name, min(len(one.members), len(other.members)), teams),
        )

    def _teams(self, name_key: str) -> int:
        if name_key not in self._team_counts:
            self._team_counts[name_key] = count_teams(self._bearers[name_key])
        return self._team_counts[name_key]

    def _join_equal_names(self, mentions: list[BlockMention]) -> None:
        """Most mentions are settled here, by the name alone or with the co-authors, and need not be read any further.

        A name that is known to be several people's is left to the rounds.
        """
        people = self.people.distinct(mentions)
        is_shared_in_a_work = len({(each.work, each.is_author) for each in mentions}) < len(mentions)
        if len(people) == 1 or is_shared_in_a_work or sum(bool(person.identity) for person in people) > 1:
            return
        name = mentions[0].name_key
        by_name = name_evidence(name, name)
        weight = log_odds(by_name, self._weights)
        is_enough = weight >= NAME_IS_ENOUGH and not by_name.only_an_initial
        if is_enough and not (len(mentions) > FEW_TEAMS and may_be_a_crowd(by_name) and self._teams(name) > FEW_TEAMS):
            said = in_words(by_name, self._weights, set())
            for mention in mentions[1:]:
                self._join_if_possible(mentions[0], mention, weight, said)
            return
        teams = {mention: coauthors_of(mention.name_key, mention.authors) for mention in mentions}
        latest_with: dict[str, BlockMention] = {}
        for mention, team in teams.items():
            for earlier in dict.fromkeys([latest_with[term] for term in sorted(team) if term in latest_with]):
                if self.people.of(earlier) is not self.people.of(mention):
                    evidence = (*by_name, *coauthor_evidence(team, teams[earlier], name))
                    if (weight := log_odds(evidence, self._weights)) >= TEAM_IS_ENOUGH:
                        said = in_words(evidence, self._weights, team & teams[earlier])
                        self._join_if_possible(earlier, mention, weight, said)
            latest_with |= dict.fromkeys(team, mention)

    def _scored_pairs(self) -> list[_Scored]:
        pairs = pairs_to_weigh(self.people.distinct(), self._close_names, self._traits_of)
        scored = [(self._score(one, other), one, other) for one, other in pairs if self._can_join(one, other)]
        return sorted(scored, key=lambda each: -each[0])

    def _join_best(self, scored: list[_Scored], least: float) -> bool:
        """Joins the pairs that score at least this, and returns whether there were any."""
        partners: dict[PersonCluster, list[tuple[float, PersonCluster]]] = defaultdict(list)
        for score, one, other in scored:
            if score > least - LEAD_OVER_A_RIVAL:
                partners[one].append((score, other))
                partners[other].append((score, one))
        joined = len(self.joins)
        for score, first, second in scored:
            if score < least:
                break
            one, other = self.people.of(first.members[0]), self.people.of(second.members[0])
            if one is other or not self._can_join(one, other):
                continue
            if self._is_torn(first, other, score, partners) or self._is_torn(second, one, score, partners):
                continue
            if (weight := self._score(one, other)) >= least:
                self._join(first.members[0], second.members[0], weight, self._in_words(one, other))
        return len(self.joins) > joined

    def _is_torn(
        self,
        person: PersonCluster,
        partner: PersonCluster,
        score: float,
        partners: dict[PersonCluster, list[tuple[float, PersonCluster]]],
    ) -> bool:
        """Whether the person fits about as well with someone who cannot be the partner."""
        own = self.people.of(person.members[0])
        rivals = (
            self.people.of(each.members[0])
            for theirs, each in partners[person][:_RIVALS_SEEN]
            if theirs > score - LEAD_OVER_A_RIVAL
        )
        return any(
            rival not in (own, partner) and self._can_join(own, rival) and not self._can_be_one(rival, partner)
            for rival in rivals
        )

    def _note_close_calls(self, scored: list[_Scored]) -> None:
        """Each person's best refused partner. The score says how many mentions a verdict is expected to move."""
        seen: set[PersonCluster] = set()
        for score, one, other in scored:
            smaller = min(other, one, key=lambda person: len(person.members))
            if score > CLOSE_CALL and smaller not in seen:
                seen.add(smaller)
                moved = round(1000 * len(smaller.members) / (1 + math.exp(-min(score, 0))))
                said = self._in_words(one, other)
                self.close_calls.append(_pair(one.members[0], other.members[0], moved, said))

    def _weigh(self, one: PersonCluster, other: PersonCluster) -> tuple[float, Evidence]:
        # A score holds until one of the two grows.
        if (state := (one, len(one.members), other, len(other.members))) not in self._weighed:
            evidence = self.evidence(one, other)
            self._weighed[state] = log_odds(evidence, self._weights), evidence
        return self._weighed[state]

    def _score(self, one: PersonCluster, other: PersonCluster) -> float:
        return self._weigh(one, other)[0]

    def _in_words(self, one: PersonCluster, other: PersonCluster) -> str:
        return in_words(self._weigh(one, other)[1], self._weights, one.coauthors & other.coauthors)

    def _join(self, one: BlockMention, other: BlockMention, weight: float, evidence: str) -> None:
        if self.people.union(one, other):
            self.joins.append(_pair(one, other, in_tenths(weight), evidence))

    def _join_if_possible(self, one: BlockMention, other: BlockMention, weight: float, evidence: str) -> None:
        if self._can_be_one(self.people.of(one), self.people.of(other)):
            self._join(one, other, weight, evidence)

    def _can_join(self, one: PersonCluster, other: PersonCluster) -> bool:
        return self._can_be_one(one, other) and not self.people.are_kept_apart(one, other)

    def _can_be_one(self, one: PersonCluster, other: PersonCluster) -> bool:
        if not one.registries.isdisjoint(other.registries) or not one.roles.isdisjoint(other.roles):
            return False
        return all(theirs in self._close_names[ours] for ours in one.name_keys for theirs in other.name_keys)


def _pair(one: BlockMention, other: BlockMention, score: int, evidence: str) -> MentionPair:
    return MentionPair(one.record_offset, one.position, other.record_offset, other.position, score, evidence)
