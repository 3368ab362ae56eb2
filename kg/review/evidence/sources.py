"""What each source gave: its records and works, its overlap with the others, and the numbers of a PRISMA diagram."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from kg.errors import InputError
from kg.query.filters import named_labels
from kg.query.results import Result
from kg.resolve.spill.tables import literal
from kg.review.evidence.stored_evidence import StoredEvidence
from kg.review.evidence.tabulating import Cell, tabulate
from kg.review.older_formats.evidence import refuse_first_format
from kg.wording import counted

MAX_COMPARED_SOURCES = 300  # which make 44,850 pairs

_HOLDINGS = "(SELECT about AS work, one AS source, facts[1]::BIGINT AS records FROM evidence WHERE sort = 'holding')"
_SOURCES = f"""
    SELECT source, records, rejected, records - rejected - coalesce(kept, 0), coalesce(works, 0), coalesce(own, 0)
    FROM (
        SELECT one AS source, sum(facts[2]::BIGINT) AS records, sum(facts[3]::BIGINT) AS rejected,
            min(facts[4]::BIGINT) AS rank
        FROM evidence WHERE sort = 'source' GROUP BY one
    ) LEFT JOIN (
        SELECT source, sum(records) AS kept, count(*) AS works, count(*) FILTER (holders = 1) AS own
        FROM (SELECT *, count(*) OVER (PARTITION BY work) AS holders FROM {_HOLDINGS}) GROUP BY source
    ) USING (source)
    ORDER BY rank, source
"""
_SHARED = f"""
    SELECT a.source, b.source, count(*) FROM {_HOLDINGS} a JOIN {_HOLDINGS} b USING (work)
    WHERE a.source != b.source GROUP BY ALL
"""


class _Source(NamedTuple):
    source: str
    records: int  # with those that were rejected or omitted
    rejected: int
    omitted: int  # by a verdict
    works: int
    unique: int  # the works that no other source has


def sources(graph: Path, view: str, not_in: Sequence[str] = ()) -> Result:
    views: dict[str, Callable[[list[_Source], StoredEvidence], Result]] = {
        "counts": _counts,
        "overlap": _overlap,
        "prisma": partial(_prisma, not_in),
    }
    if view not in views:
        raise InputError(f"The view must be one of {', '.join(views)}, not {view!r}.")
    if not_in and view != "prisma":
        raise InputError("--not-in goes with `kg sources prisma`.")
    evidence = StoredEvidence(graph)
    refuse_first_format(evidence, "every file that holds a record")
    result = views[view](list(map(_Source._make, evidence.rows(_SOURCES))), evidence)
    if lost := evidence.rows("SELECT one FROM evidence WHERE sort = 'loss' ORDER BY one"):
        files = lost[0][0] + (f" and of {len(lost) - 1:,} more" if lost[1:] else "")
        result.notes.append(f"These counts lack what could not be read of {files}. The build's report says why.")
    return result


def _counts(listed: list[_Source], evidence: StoredEvidence) -> Result:
    return tabulate(_Source._fields, listed)


def _overlap(listed: list[_Source], evidence: StoredEvidence) -> Result:
    if len(listed) > MAX_COMPARED_SOURCES:
        raise InputError(
            f"The graph has {len(listed):,} sources, and at most {MAX_COMPARED_SOURCES} are compared. "
            "`kg build --label NAME=FOLDER` makes one source of a folder's files."
        )
    shared = {(left, right): works for left, right, works in evidence.rows(_SHARED)}
    rows = []
    for left, right in combinations(listed, 2):
        both = shared.get((left.source, right.source), 0)
        rows.append((left.source, right.source, both, left.works - both, right.works - both))
    notes = [] if rows else ["The graph has one source, so there is no pair to compare."]
    return tabulate(("left", "right", "both", "only_left", "only_right"), rows, notes)


def _prisma(not_in: Sequence[str], listed: list[_Source], evidence: StoredEvidence) -> Result:
    """For an update, the numbers are those of the new searches, since the earlier ones had a diagram of their own."""
    earlier = named_labels(not_in, [each.source for each in listed])
    notes = [
        f"Not counted, as an earlier search: {each.source}, "
        f"with {counted(each.records, 'record')} of {counted(each.works, 'work')}."
        for each in listed
        if each.source in earlier
    ]
    listed = [each for each in listed if each.source not in earlier]
    [(works, screened)] = evidence.rows(f"""
        SELECT count(*), count(*) FILTER (is_in_earlier) FROM (
            SELECT bool_or(is_earlier) AS is_in_earlier FROM (
                SELECT work, source IN ({", ".join(map(literal, ["", *earlier]))}) AS is_earlier FROM {_HOLDINGS}
            ) GROUP BY work HAVING NOT bool_and(is_earlier)
        )
    """)
    identified = sum(each.records for each in listed)
    rejected, omitted = sum(each.rejected for each in listed), sum(each.omitted for each in listed)
    rows: list[tuple[Cell, ...]] = [("records from source", each.source, each.records) for each in listed]
    rows += [
        ("records identified", None, identified),
        ("records rejected", None, rejected),
        ("records omitted", None, omitted),
        ("duplicates removed", None, identified - rejected - omitted - works),
        *([("records screened before", None, screened)] if earlier else []),
        ("works to screen", None, works - screened),
    ]
    return tabulate(("step", "source", "count"), rows, notes)
