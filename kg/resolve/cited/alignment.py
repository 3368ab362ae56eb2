"""Aligns the lists of references of each work that several records give one for."""

from collections import defaultdict
from functools import partial

from kg.match.cited.alignment import align
from kg.match.cited.clusters import rank
from kg.match.cited.description import Description
from kg.resolve.cited.blocking import whole_groups
from kg.resolve.cited.schema import COUNTERPARTS, Counterpart
from kg.resolve.context import Linking
from kg.resolve.spill.rows import as_line, parse_line

# What every list of a work has needs no aligning, and that is all of it when two exports of one database overlap.
_UNALIGNED = f"""
    WITH several AS (
        SELECT work, count(DISTINCT record_offset) AS lists FROM cited SEMI JOIN (SELECT work FROM members) USING (work)
        WHERE {{}} GROUP BY work HAVING lists > 1
    ), listed AS (
        SELECT DISTINCT work, record_offset, key, lists FROM cited JOIN several USING (work)
        QUALIFY count(DISTINCT record_offset) OVER (PARTITION BY work, key) < lists
    )
    SELECT work, {as_line(Description)}, work || ' ' || id
    FROM listed JOIN descriptions USING (key) JOIN (SELECT id, record_offset FROM summaries) USING (record_offset)
    ORDER BY work
"""


def align_lists(linking: Linking) -> None:
    """Fills `counterparts`."""
    tasks = whole_groups(linking.tables, _UNALIGNED, "work")
    list(linking.run(partial(_align_batch, linking.tables.folder), enumerate(tasks)))


def _align_batch(folder: str, task: tuple[int, list[tuple[str, str]]]) -> None:
    number, rows = task
    lists: dict[str, dict[str, list[Description]]] = defaultdict(lambda: defaultdict(list))
    for line, ids in rows:
        work, record = ids.split()
        lists[work][record].append(parse_line(Description, line))
    found = [each for work, own in lists.items() for each in _counterparts(work, [own[id_] for id_ in sorted(own)])]
    COUNTERPARTS.save(folder, number, found)


def _counterparts(work: str, lists: list[list[Description]]) -> list[Counterpart]:
    """Each list is aligned with what the earlier ones came to."""
    merged, *others = lists
    found = []
    for other in others:
        dropped = set()
        for *pair, is_sure in align(merged, other):
            better, worse = sorted(pair, key=rank)
            dropped.add(worse)
            if better.key != worse.key:
                found.append(Counterpart(work, better.key, worse.key, is_sure))
        merged = [each for each in merged + other if each not in dropped]
    return found
