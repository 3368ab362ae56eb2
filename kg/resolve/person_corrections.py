"""Follows the decisions on people from the records that they name to the works that those were merged into."""

from collections import defaultdict
from typing import NamedTuple

from kg.model.corrections import Author
from kg.resolve.context import Linking
from kg.resolve.spill.tables import Tables, literal
from kg.resolve.union_find import Cluster, UnionFind
from kg.values.names import Likeness, likeness


class WorkMention(NamedTuple):
    record_offset: int
    position: int
    name_key: str
    block: str
    identity: str


class MentionCorrection(NamedTuple):
    number: int  # of the decision
    is_same: bool
    one: WorkMention
    other: WorkMention


def mention_corrections(linking: Linking) -> tuple[list[MentionCorrection], dict[str, str]]:
    """The corrections, and for each block that they touch, the block that it is resolved with."""
    corrections, unused = linking.corrections.people, linking.corrections.unused
    if not corrections:
        return [], {}
    mentions = _work_mentions(
        linking.tables, {author.record_id for each in corrections for author in (each.one, each.other)}
    )
    found = []
    blocks = UnionFind[str, Cluster[str]](Cluster)
    for correction in corrections:
        one, other = (_as_merged(author, mentions[author.record_id]) for author in (correction.one, correction.other))
        if not one or not other:
            unused[correction.number] = "the merged work's list of authors lacks that person"
        elif not correction.is_same and one == other:
            unused[correction.number] = "both are the same author of one work; part the works first"
        elif not correction.is_same and one.identity and one.identity == other.identity:
            unused[correction.number] = f"both have the identifier {one.identity}; correct the record that is wrong"
        else:
            found.append(MentionCorrection(correction.number, correction.is_same, one, other))
            blocks.union(one.block, other.block)
    return found, {block: min(joined.members) for joined in blocks.distinct() for block in joined.members}


def _work_mentions(tables: Tables, record_ids: set[str]) -> dict[str, list[WorkMention]]:
    """For each record, the mentions of the work that it is part of."""
    mentions = defaultdict(list)
    for record_id, *row in tables.rows(f"""
        SELECT id, {", ".join(WorkMention._fields)}
        FROM (SELECT unnest([{", ".join(map(literal, record_ids))}]) AS id) LEFT JOIN members USING (id)
        JOIN identified ON identified.work = coalesce(members.work, id) ORDER BY position
    """):
        mentions[record_id].append(WorkMention(*row))
    return mentions


def _as_merged(author: Author, mentions: list[WorkMention]) -> WorkMention | None:
    fitting = [each for each in mentions if likeness(author.name_key, each.name_key) >= Likeness.COMPATIBLE]
    return max(
        fitting,
        key=lambda each: (likeness(author.name_key, each.name_key), each.position == author.position),
        default=None,
    )
