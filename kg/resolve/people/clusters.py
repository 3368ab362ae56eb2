"""The mentions that are one person so far, with all that is known of that person."""

from collections.abc import Callable
from typing import Self

from kg.match.people.coauthors import coauthors_of
from kg.match.people.traits import Traits
from kg.model.iris import SCOPUS_AUTHOR
from kg.resolve.people.schema import BlockMention
from kg.resolve.union_find import Cluster, UnionFind
from kg.values.likeness import Likeness, likeness

_WORKS_READ = 12  # A person's traits come from at most this many works, spread over the years.

TraitsReader = Callable[[BlockMention], Traits]


def identity_rank(iri: str) -> tuple[bool, str]:
    """A person gets the IRI that ranks highest: an ORCID iD, then an OpenAlex id, then a Scopus id."""
    return bool(iri) and not iri.startswith(SCOPUS_AUTHOR), iri


def count_teams(mentions: list[BlockMention]) -> int:
    """How many groups the mentions form that have no co-author in common. Those with no co-author are left out."""
    teams = UnionFind[BlockMention, Cluster[BlockMention]](Cluster)
    first_with: dict[str, BlockMention] = {}
    for mention in mentions:
        for coauthor in coauthors_of(mention.name_key, mention.authors):
            teams.union(first_with.setdefault(coauthor, mention), mention)
    return len(teams.distinct())


class PersonCluster(Cluster[BlockMention]):
    def __init__(self, mention: BlockMention) -> None:
        super().__init__(mention)
        self.identity = mention.identity
        # Two identities from one registry are two people. ORCID and OpenAlex know of each other, and Scopus of neither.
        self.registries = {mention.identity.startswith(SCOPUS_AUTHOR)} if mention.identity else set()
        self.name = mention.name_key  # the fullest
        self.name_keys, self.roles = {mention.name_key}, {(mention.work, mention.is_author)}
        self._coauthors: set[str] | None = None
        self.traits: Traits | None = None  # They are read from the spill only when nothing cheaper settles it.

    def absorb(self, other: Self) -> None:
        super().absorb(other)
        if other.identity:
            self.identity = max(self.identity, other.identity, key=identity_rank)
            self.registries |= other.registries
        if other.name != self.name:
            self.name = max(self.name, other.name, key=lambda name: (len(name), name))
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

    def read_traits(self, traits_of: TraitsReader) -> Traits:
        if not self.traits:
            members = sorted(self.members, key=lambda mention: mention.order)
            self.traits, *others = map(traits_of, members[:: 1 + (len(members) - 1) // _WORKS_READ])
            for traits in others:
                self.traits.add(traits)
        return self.traits


def names_to_compare(one: PersonCluster, other: PersonCluster) -> tuple[str, str]:
    """The fullest name of each, unless one of them is known to go by the other's shorter name as well."""
    shared = [person.name for person in (one, other) if person.name in one.name_keys & other.name_keys]
    is_shortened = shared and likeness(one.name, other.name) is not Likeness.EQUAL
    return (shared[0], shared[0]) if is_shortened else (one.name, other.name)
