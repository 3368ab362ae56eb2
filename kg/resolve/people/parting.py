"""Finds the people of a block so that none has two mentions which the user's decisions keep apart."""

from kg.resolve.people.clusters import PersonCluster, TraitsReader
from kg.resolve.people.corrections import Parting
from kg.resolve.people.growing import Block
from kg.resolve.people.schema import BlockMention


def inferred_block(
    mentions: list[BlockMention], traits_of: TraitsReader, partings: list[Parting]
) -> tuple[Block, set[PersonCluster]]:
    """Also returns the people whom a decision has split from someone with more mentions."""
    undecided = Block(mentions, traits_of)
    undecided.infer()
    if not partings or not (apart := _mentions_kept_apart(undecided, mentions, partings)):
        return undecided, set()
    block = Block(mentions, traits_of)
    for one, other in apart:
        block.people.keep_apart(one, other)
    block.infer()
    # A decision on two who are apart anyway splits nobody.
    splits = [pair for pair in apart if len(undecided.people.distinct(pair)) == 1]
    parts = [(block.people.of(one), block.people.of(other)) for one, other in splits]
    return block, {min(pair, key=_size) for pair in parts if _size(pair[0]) != _size(pair[1])}


def _size(person: PersonCluster) -> int:
    return len(person.members)


def _mentions_kept_apart(
    undecided: Block, mentions: list[BlockMention], partings: list[Parting]
) -> list[tuple[BlockMention, BlockMention]]:
    """One that is kept from only one mention of a person would join again through the next."""
    at: dict[tuple[int, int] | str, BlockMention] = {(each.record_offset, each.position): each for each in mentions}
    at.update(undecided.first_with_identity.items())
    own = [each for each in partings if each.one in at and each.other in at]
    # Two mentions that leave a person may well be one other person.
    leaving = {at[each.one] for each in own if each.is_from_the_person}
    apart = []
    for each in own:
        one, other = at[each.one], at[each.other]
        person = undecided.people.of(other).members if each.is_from_the_person else []
        apart += [(one, other), *((one, mention) for mention in person if mention not in leaving)]
    return apart
