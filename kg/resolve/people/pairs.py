"""Which pairs of people in a block are weighed: all of them where they are few, and the likeliest in a crowd."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product

from kg.resolve.people.clusters import PersonCluster, TraitsReader

_ALL_PAIRS_UP_TO = 24  # Among more people of one name than this, each meets only those with whom it shares the most.
_PARTNERS = 8
_SHARERS_SEEN = 12  # A term that more people have than this pairs each with the largest of them only.

Pair = tuple[PersonCluster, PersonCluster]


def pairs_to_weigh(
    everyone: list[PersonCluster], close_names: dict[str, list[str]], traits_of: TraitsReader
) -> list[Pair]:
    bearers: dict[str, list[PersonCluster]] = defaultdict(list)
    for person in everyone:
        bearers[person.name].append(person)
    pairs: list[Pair] = []
    crowd: dict[PersonCluster, None] = {}
    for key, people in bearers.items():
        # Each two names meet once, when it is the turn of the one that sorts later.
        others = [each for name in close_names[key] if name < key for each in bearers.get(name, ())]
        if min(len(people), len(others)) > _PARTNERS or len(people) > _ALL_PAIRS_UP_TO:
            crowd |= dict.fromkeys([*people, *others])
        else:
            pairs += [*combinations(people, 2), *product(others, people)]
    return [*pairs, *_likely_pairs(list(crowd), close_names, traits_of)]


def _likely_pairs(
    crowd: list[PersonCluster], close_names: dict[str, list[str]], traits_of: TraitsReader
) -> Iterator[Pair]:
    """Pairs each person with the few who share the most terms, so that the time for a crowd stays near linear."""
    people = sorted(crowd, key=lambda person: -len(person.members))
    sharers: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))  # by name, and then by term
    for number, person in enumerate(people):
        terms = _terms(person, traits_of)
        shared: dict[int, int] = defaultdict(int)
        for name in close_names[person.name]:
            theirs = sharers[name]
            for term in terms.keys() & theirs.keys():
                for earlier in theirs[term]:
                    shared[earlier] += terms[term]
        ours = sharers[person.name]
        for term in terms:
            if len(ours[term]) < _SHARERS_SEEN:
                ours[term].append(number)
        yield from ((people[at], person) for at in sorted(shared, key=lambda at: (-shared[at], at))[:_PARTNERS])


def _terms(person: PersonCluster, traits_of: TraitsReader) -> dict[str, int]:
    """What the person may share, with points for each. Everyone has the empty term, so nobody lacks a partner."""
    traits = person.read_traits(traits_of)
    words = [*traits.words.weights, *traits.venues.weights, *traits.affiliations.weights]
    return {"": 1} | dict.fromkeys(words, 10) | dict.fromkeys(person.coauthors, 100)
