"""Follows the decisions on people from the records that they name to the works that those were merged into."""

from itertools import product
from typing import NamedTuple

from kg.model.corrections import PersonCorrection, Verdict
from kg.resolve.context import Linking
from kg.resolve.people.named import WorkMention, mentions_labelled, mentions_of, why_not_found
from kg.resolve.union_find import Cluster, UnionFind


class Parting(NamedTuple):
    one: tuple[int, int]  # a mention's place
    other: tuple[int, int] | str  # another's place, or an identity
    is_from_the_person: bool  # `one` leaves the whole person, and not only the mention that stands for it here.


class MentionCorrection(NamedTuple):
    number: int  # of the decision
    verdict: Verdict
    one: WorkMention
    other: WorkMention | None
    denied: str = ""  # the identity that `one` may not have
    detaches: bool = False  # whether `one` loses its identifiers for that


def mention_corrections(linking: Linking) -> list[MentionCorrection]:
    corrections = linking.corrections
    if not corrections.people:
        return []
    authors = [author for each in corrections.people for author in (each.one, each.other) if author]
    disowned = [each.one for each in corrections.people if each.verdict is Verdict.NOT]
    merged = mentions_of(linking.tables, authors, disowned)
    labelled = mentions_labelled(linking.tables, authors)
    found: list[MentionCorrection] = []
    detached: set[WorkMention] = set()
    for each in sorted(corrections.people, key=lambda each: each.verdict is not Verdict.NOT):
        one, other = merged.get(each.one), merged.get(each.other) if each.other else None
        if each.other and (ours := labelled.get(each.one)) and (theirs := labelled.get(each.other)):
            found += [MentionCorrection(each.number, each.verdict, mention, theirs[0]) for mention in ours + theirs[1:]]
        elif not one or (each.other and not other):
            corrections.unused[each.number] = why_not_found(each.other if one and each.other else each.one)
        elif obstacle := _obstacle(each, one, other, detached):
            corrections.unused[each.number] = obstacle
        else:
            found.append(_correction(each, one, other))
            if found[-1].detaches:
                detached.add(one)
    return found


def partings(corrections: list[MentionCorrection]) -> list[Parting]:
    """What inference may not join. If A is not B, neither is a mention that the user has called the same as A."""
    same = UnionFind[tuple[int, int], Cluster[tuple[int, int]]](Cluster)
    denials = [each for each in corrections if each.verdict is not Verdict.SAME]
    for each in denials:
        if each.other:
            same.keep_apart(each.one.place, each.other.place)
    for each in corrections:
        if each.verdict is Verdict.SAME and each.other:
            same.union(each.one.place, each.other.place)
    found: list[Parting] = []
    for each in denials:
        others: list[tuple[int, int] | str] = [*same.of(each.other.place).members] if each.other else []
        pairs = product(same.of(each.one.place).members, [*others, each.denied] if each.denied else others)
        found += [Parting(one, other, each.verdict is Verdict.NOT) for one, other in pairs]
    return found


def _obstacle(
    correction: PersonCorrection, one: WorkMention, other: WorkMention | None, detached: set[WorkMention]
) -> str:
    if correction.verdict is Verdict.SAME:
        return ""
    if one == other:
        return "both are the same author of one work; part the works first"
    if correction.verdict is Verdict.NOT:
        return "" if other or correction.person or one.identity else "the mention has no identifier; say whom it is not"
    if other and one.identity == other.identity != "" and detached.isdisjoint([one, other]):
        return f"both have the identifier {one.identity}; give the verdict not on the one that is wrong"
    return ""


def _correction(correction: PersonCorrection, one: WorkMention, other: WorkMention | None) -> MentionCorrection:
    if correction.verdict is not Verdict.NOT:
        return MentionCorrection(correction.number, correction.verdict, one, other)
    denied = other.identity if other else correction.person or one.identity
    detaches = bool(denied) and denied in (one.identity, one.own_iri, one.openalex)
    return MentionCorrection(correction.number, Verdict.NOT, one, other, one.identity if detaches else denied, detaches)
