"""Which mentions in one block are one person.

People grow in rounds, the surest joins first. Each join weighs all that is known of both people, and not one pair of
their mentions, so one weak link cannot chain a crowd together.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations, product
from typing import Self

from kg.match.people.model import Evidence, Name, coauthor_evidence, log_odds, name_evidence, trait_evidence
from kg.match.people.traits import Traits, coauthors_of
from kg.match.people.weights import (
    CLOSE_CALL,
    LEAD_OVER_A_RIVAL,
    NAME_IS_ENOUGH,
    ROUNDS,
    TEAM_IS_ENOUGH,
    WEIGHTS,
    in_words,
)
from kg.model.iris import SCOPUS_AUTHOR
from kg.resolve.people.corrections import Parting
from kg.resolve.people.schema import MentionPair, Namesake
from kg.resolve.union_find import Cluster, UnionFind
from kg.values.likeness import close_names

_ALL_PAIRS_UP_TO = 24  # Among more people of one name than this, each meets only those with whom it shares the most.
_PARTNERS = 8
_WORKS_READ = 12  # of a person who is already known to have more, spread over the years
_SHARERS_SEEN = 12  # A term that more people have than this pairs each with the largest of them only.


def identity_rank(iri: str) -> tuple[bool, str]:
    """The highest names the person: an ORCID, then an OpenAlex id, then a Scopus id."""
    return bool(iri) and not iri.startswith(SCOPUS_AUTHOR), iri


class PersonCluster(Cluster[Namesake]):
    def __init__(self, mention: Namesake) -> None:
        super().__init__(mention)
        self.identity = mention.identity
        # Two identities from one registry are two people. ORCID and OpenAlex know of each other, and Scopus of neither.
        self.registries = {mention.identity.startswith(SCOPUS_AUTHOR)} if mention.identity else set()
        self.name = Name(mention.name_key, mention.family_bearers, mention.given_bearers)  # the fullest
        self.name_keys, self.roles = {mention.name_key}, {(mention.work, mention.is_author)}
        self._coauthors: set[str] | None = None
        self.traits: Traits | None = None  # They are read from the spill only when nothing cheaper settles it.

    def absorb(self, other: Self) -> None:
        super().absorb(other)
        if other.identity:
            self.identity = max(self.identity, other.identity, key=identity_rank)
            self.registries |= other.registries
        if other.name != self.name:
            self.name = max(self.name, other.name, key=lambda name: (len(name.key), name))
        self.name_keys |= other.name_keys
        self.roles |= other.roles
        if self._coauthors is not None:
            self._coauthors |= other.coauthors
        if self.traits and other.traits:
            self.traits.add(other.traits)
        else:
            self.traits = None

    @property
    def coauthors(self) -> set[str]:
        if self._coauthors is None:
            self._coauthors = {term for each in self.members for term in coauthors_of(each.name_key, each.authors)}
        return self._coauthors


_Scored = tuple[float, PersonCluster, PersonCluster]


class Block:
    def __init__(
        self,
        mentions: list[Namesake],
        traits_of: Callable[[Namesake], Traits],
        focus: float,
        weights: Evidence = WEIGHTS,
    ) -> None:
        self._mentions = sorted(mentions, key=lambda mention: mention.order)
        self._traits_of, self._focus, self._weights = traits_of, focus, weights
        self._close_names: dict[str, list[str]] = {}
        self.people = UnionFind(PersonCluster)
        self.joins: list[MentionPair] = []
        self.close_calls: list[MentionPair] = []
        self._first_with_identity: dict[str, Namesake] = {}
        self._scores: dict[tuple[PersonCluster, int, PersonCluster, int], float] = {}
        for mention in self._mentions:
            self.people.of(mention)
            if mention.identity:
                self.people.union(self._first_with_identity.setdefault(mention.identity, mention), mention)

    def keep_apart(self, partings: list[Parting]) -> None:
        at: dict[tuple[int, int] | str, Namesake] = {
            (each.record_offset, each.position): each for each in self._mentions
        }
        at.update(self._first_with_identity.items())
        for one, other in partings:
            if one in at and other in at:
                self.people.keep_apart(at[one], at[other])

    def smaller_parts(self) -> set[PersonCluster]:
        """The people whom a decision keeps apart from someone with more mentions."""
        return {
            person
            for person in self.people.distinct()
            if any(len(self.people.of(other).members) > len(person.members) for other in person.apart_from)
        }

    def infer(self) -> None:
        bearers = defaultdict(list)
        for mention in self._mentions:
            bearers[mention.name_key].append(mention)
        self._close_names = close_names(bearers)
        for mentions in bearers.values():
            if len(mentions) > 1:
                self._join_equal_names(mentions)
        scored = self._scored_pairs()
        for least in ROUNDS:
            while scored and self._join_best(scored, least):
                scored = self._scored_pairs()
        self._note_close_calls(scored)

    def evidence(self, one: PersonCluster, other: PersonCluster) -> Evidence:
        return (
            *name_evidence(one.name, other.name, self._focus),
            *coauthor_evidence(one.coauthors, other.coauthors),
            *trait_evidence(self._traits(one), self._traits(other), min(len(one.members), len(other.members))),
        )

    def _join_equal_names(self, mentions: list[Namesake]) -> None:
        """Most mentions are settled here, by the name alone or with the co-authors, and need not be read any further.

        A name that is known to be several people's is left to the rounds.
        """
        people = self.people.distinct(mentions)
        is_shared_in_a_work = len({(each.work, each.is_author) for each in mentions}) < len(mentions)
        if len(people) == 1 or is_shared_in_a_work or sum(bool(person.identity) for person in people) > 1:
            return
        name = Name(mentions[0].name_key, mentions[0].family_bearers, mentions[0].given_bearers)
        by_name = name_evidence(name, name, self._focus)
        if log_odds(by_name, self._weights) >= NAME_IS_ENOUGH and not by_name.only_an_initial:
            said = in_words(by_name, self._weights, set())
            for mention in mentions[1:]:
                self._join_if_possible(mentions[0], mention, said)
            return
        teams = {mention: coauthors_of(mention.name_key, mention.authors) for mention in mentions}
        latest_with: dict[str, Namesake] = {}
        for mention, team in teams.items():
            for earlier in dict.fromkeys([latest_with[term] for term in sorted(team) if term in latest_with]):
                if self.people.of(earlier) is not self.people.of(mention):
                    evidence = (*by_name, *coauthor_evidence(team, teams[earlier]))
                    if log_odds(evidence, self._weights) >= TEAM_IS_ENOUGH:
                        said = in_words(evidence, self._weights, team & teams[earlier])
                        self._join_if_possible(earlier, mention, said)
            latest_with |= dict.fromkeys(team, mention)

    def _scored_pairs(self) -> list[_Scored]:
        bearers: dict[str, list[PersonCluster]] = defaultdict(list)
        for person in self.people.distinct():
            bearers[person.name.key].append(person)
        pairs: list[tuple[PersonCluster, PersonCluster]] = []
        crowd: dict[PersonCluster, None] = {}
        for key, people in bearers.items():
            # Each two names meet once, when it is the turn of the one that sorts later.
            others = [each for name in self._close_names[key] if name < key for each in bearers.get(name, ())]
            if min(len(people), len(others)) > _PARTNERS or len(people) > _ALL_PAIRS_UP_TO:
                crowd |= dict.fromkeys([*people, *others])
            else:
                pairs += [*combinations(people, 2), *product(others, people)]
        pairs += self._likely_pairs(list(crowd))
        scored = [(self._score(one, other), one, other) for one, other in pairs if self._can_join(one, other)]
        return sorted(scored, key=lambda each: -each[0])

    def _likely_pairs(self, people: list[PersonCluster]) -> Iterator[tuple[PersonCluster, PersonCluster]]:
        """Pairs each person with the few who share the most terms, so that a crowd of namesakes stays near linear."""
        people = sorted(people, key=lambda person: -len(person.members))
        sharers: dict[tuple[str, str], list[int]] = defaultdict(list)
        for number, person in enumerate(people):
            traits, key = self._traits(person), person.name.key
            terms = {"": 0.01} | dict.fromkeys(sorted(person.coauthors), 1.0)
            for vector in traits.words, traits.venues, traits.affiliations:
                terms |= dict.fromkeys(vector.weights, 0.1)
            shared: dict[int, float] = defaultdict(float)
            for term, weight in terms.items():
                for other_key in self._close_names[key]:
                    for earlier in sharers.get((term, other_key), ()):
                        shared[earlier] += weight
                if len(own := sharers[term, key]) < _SHARERS_SEEN:
                    own.append(number)
            yield from (
                (people[earlier], person) for earlier in sorted(shared, key=lambda at: (-shared[at], at))[:_PARTNERS]
            )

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
            if self._score(one, other) >= least:
                self._join(first.members[0], second.members[0], self._in_words(one, other))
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
            for theirs, each in partners[person][:_PARTNERS]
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

    def _score(self, one: PersonCluster, other: PersonCluster) -> float:
        # A score holds until one of the two grows.
        if (state := (one, len(one.members), other, len(other.members))) not in self._scores:
            self._scores[state] = log_odds(self.evidence(one, other), self._weights)
        return self._scores[state]

    def _in_words(self, one: PersonCluster, other: PersonCluster) -> str:
        return in_words(self.evidence(one, other), self._weights, one.coauthors & other.coauthors)

    def _traits(self, person: PersonCluster) -> Traits:
        if not person.traits:
            members = sorted(person.members, key=lambda mention: mention.order)
            person.traits, *others = map(self._traits_of, members[:: 1 + (len(members) - 1) // _WORKS_READ])
            for traits in others:
                person.traits.add(traits)
        return person.traits

    def _join(self, one: Namesake, other: Namesake, evidence: str) -> None:
        if self.people.union(one, other):
            self.joins.append(_pair(one, other, 0, evidence))

    def _join_if_possible(self, one: Namesake, other: Namesake, evidence: str) -> None:
        if self._can_be_one(self.people.of(one), self.people.of(other)):
            self._join(one, other, evidence)

    def _can_join(self, one: PersonCluster, other: PersonCluster) -> bool:
        return self._can_be_one(one, other) and not self.people.are_kept_apart(one, other)

    def _can_be_one(self, one: PersonCluster, other: PersonCluster) -> bool:
        if not one.registries.isdisjoint(other.registries) or not one.roles.isdisjoint(other.roles):
            return False
        return all(theirs in self._close_names[ours] for ours in one.name_keys for theirs in other.name_keys)


def _pair(one: Namesake, other: Namesake, score: int, evidence: str) -> MentionPair:
    return MentionPair(one.record_offset, one.position, other.record_offset, other.position, score, evidence)
