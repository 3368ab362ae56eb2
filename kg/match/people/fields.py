"""The field in which a work stands, as the works of its venue show it, and how near two people's fields are."""

import math
from collections import Counter, defaultdict
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

from kg.match.people.coauthors import coauthor_rarity, coauthor_term
from kg.match.people.terms import TermVector, Vocabulary, rarities, stems, unit
from kg.values.names import family_of

_TOPIC_WORDS = 60
_ENOUGH_TOPIC_WORDS = 40  # With fewer, two venues may share none by chance.
_TELLING_RARITY = 0.5  # Every field has its Y. Wang, so two venues are no nearer for sharing such a name.
_OTHER_TOPICS, _SAME_TOPICS = 0.25, 0.6  # The likeness of two venues' topics says no more outside this range.
_SAME_COMMUNITY = 0.05  # Two venues that share this much of their authors are as near as any.


class Field:
    """A sample of one venue's works. Each is a title, a tab, and its authors' name keys separated by bars."""

    def __init__(self, works: list[str]) -> None:
        self.works = works
        titles, teams = zip(*(work.split("\t") for work in works), strict=True)
        rarity = rarities(Vocabulary.WORDS)
        counts = Counter([stem for title in titles for stem in stems(title)])
        ranked = sorted([(count * rarity.get(stem, 1.0), stem) for stem, count in counts.items()], reverse=True)
        self.topics = TermVector(unit({stem: weight for weight, stem in ranked[:_TOPIC_WORDS]}))
        self._name_keys = set("|".join(teams).split("|")) - {""}
        self.authors = {term for term in map(coauthor_term, self._name_keys) if coauthor_rarity(term) > _TELLING_RARITY}

    @cached_property
    def halves(self) -> tuple["Field", "Field"]:
        return (Field(self.works[::2]), Field(self.works[1::2])) if len(self.works) > 1 else (self, self)

    @cached_property
    def first_names(self) -> dict[str, list[str]]:
        """The first given names that the sample's authors have, by family name."""
        by_family = defaultdict(list)
        for name_key in self._name_keys:
            if " " in name_key:
                by_family[family_of(name_key)].append(name_key.partition(" ")[0])
        return by_family


class FieldComparison(NamedTuple):
    near_topics: float  # how alike the titles in the venues are
    other_topics: float  # up to 1 where each has a venue with enough titles to tell, and no two venues are alike
    near_community: float  # up to 1 where the nearest two venues have many other authors in common
    family_bearers: int  # how many different given names the venues have with the family name


def compare_fields(ours: list[Field], theirs: list[Field], name_key: str) -> FieldComparison:
    own_term = coauthor_term(name_key)
    topics, communities = [], []
    for pair in product(ours, theirs):
        one, other, likeness, shared = _overlap(*pair)
        # The name that is being weighed stands in both venues in any case, and so it does not count.
        shared -= own_term in one and own_term in other
        topics.append(likeness)
        communities.append(shared and shared / math.sqrt(len(one) * len(other)))
    # Six venues with one title each say no more of a field than one title does.
    topic_words = min(max(len(field.topics.weights) for field in side) for side in (ours, theirs))
    family = family_of(name_key)
    return FieldComparison(
        near_topics=min(math.fsum(topics) / len(topics), _SAME_TOPICS),
        other_topics=max(0, 1 - max(topics) / _OTHER_TOPICS) * min(1, topic_words / _ENOUGH_TOPIC_WORDS),
        near_community=min(1, math.sqrt(max(communities) / _SAME_COMMUNITY)),
        family_bearers=len({first for field in ours + theirs for first in field.first_names.get(family, ())}),
    )


@lru_cache(1 << 13)
def _overlap(one: Field, other: Field) -> tuple[set[str], set[str], float, int]:
    """The authors of each, the likeness of their topics, and how many authors they share.

    A venue is as near to itself as its two halves are, so one that takes any subject says little.
    """
    if one.works == other.works:
        one, other = one.halves
    return one.authors, other.authors, math.sqrt(one.topics.dot(other.topics)), len(one.authors & other.authors)
