"""Finds which references are one work, and which are a work of the graph."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain, combinations, product

from kg.match.cited.clusters import Pair, cluster, rank
from kg.match.cited.description import Description
from kg.match.cited.fit import Fit, fit
from kg.resolve.cited.blocking import ALIGNED_PAIR, ONE_PLACE, components
from kg.resolve.cited.schema import JOINED_THINGS, RIVALS, Joined, Rival
from kg.resolve.context import Linking
from kg.resolve.spill.rows import parse_line

_SPELLINGS_COMPARED = 6  # of one thing in one block
_SCORE_PER_FIT = 10


def cluster_references(linking: Linking) -> None:
    """Fills `joined_references` and `reference_rivals`."""
    list(linking.run(partial(_cluster_batch, linking.tables.folder), enumerate(components(linking.tables))))


def _cluster_batch(folder: str, task: tuple[int, list[tuple[str, str]]]) -> None:
    number, rows = task
    descriptions, blocks = [], defaultdict(list)
    for line, names in rows:
        descriptions.append(description := parse_line(Description, line))
        for name in names.split():
            blocks[name].append(description)
    groups = cluster(descriptions, _pairs(blocks))
    joined = [
        Joined(thing, group.leader.thing, found.evidence)
        for group in groups
        for thing, found in group.joined_by.items()
    ]
    rivals = [
        Rival(
            thing=thing,
            rival=rival.leader.thing,
            is_tie=all(each.leader.is_held for each in group.rivals),
            score=_SCORE_PER_FIT * group.rivals_fit,
            evidence=f"{group.rivals_fit.evidence}, but so has another work",
        )
        for group in groups
        for rival in group.rivals
        for thing in {member.thing for member in group.members}
    ]
    JOINED_THINGS.save(folder, number, joined)
    RIVALS.save(folder, number, rivals)


def _pairs(blocks: dict[str, list[Description]]) -> Iterator[Pair]:
    compared: set[tuple[Description, Description]] = set()
    for name, members in blocks.items():
        if name[0] != ALIGNED_PAIR:
            compared.update(_worth_comparing(members, name[0] == ONE_PLACE))
        elif len(members) == 2:
            yield Pair(Fit.ALIGNED, members[0].thing, members[1].thing)
    for one, other in compared:
        # The order of the input must not matter, and a record must come second.
        if other.is_record < one.is_record or (other.is_record == one.is_record and other.key < one.key):
            one, other = other, one
        if one.thing != other.thing and not (one.is_held and other.is_held) and (found := fit(one, other)):
            yield Pair(found, one.thing, other.thing)


def _worth_comparing(members: list[Description], is_one_place: bool) -> Iterator[tuple[Description, Description]]:
    if len(members) > _SPELLINGS_COMPARED:
        members = _best_of_each_thing(members)
    if is_one_place:
        return combinations(members, 2)
    with_doi, without = [each for each in members if each.doi], [each for each in members if not each.doi]
    return chain(combinations(without, 2), product(without, with_doi))


def _best_of_each_thing(members: list[Description]) -> list[Description]:
    """A much cited work has any number of spellings with its DOI, and few of them tell anything new."""
    by_thing = defaultdict(list)
    for member in sorted(members, key=rank):
        by_thing[member.thing].append(member)
    return [member for own in by_thing.values() for member in own[:_SPELLINGS_COMPARED]]
