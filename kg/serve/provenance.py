"""What the pages show of a build's evidence. The server may be public, so a file has its bare name and no path."""

from collections import Counter
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from kg.errors import InputError
from kg.query.results import Result
from kg.resolve.spill.tables import literal
from kg.review.evidence.sources import sources
from kg.review.evidence.stored_evidence import StoredEvidence
from kg.review.evidence.tabulating import Cell, tabulate

SOURCE_VIEWS = "counts", "overlap", "prisma"
_NAME_COLUMNS = ("source", "left", "right")


class Merge(NamedTuple):
    records: list[tuple[str, str]]
    """Each record's file and line, and its title."""
    joins: list[tuple[int, int, str]]
    """Two records, counted from 1, and why they were joined."""
    locations: dict[str, str]
    """By each record's id, which is the end of its IRI."""

    def location_of(self, record: str) -> str:
        return self.locations.get(record.rpartition("/")[2], "")


def source_table(graph: Path, view: str) -> Result | None:
    """A view of `kg sources`, or None if the evidence cannot give it. Pairs that share no work are left out."""
    try:
        table = sources(graph, view)
        names = _public_names(StoredEvidence(graph))
    except InputError:
        return None
    found = [row for row in table if row.get("both") != 0]
    found.sort(key=lambda row: -int(str(row.get("both", 0))))
    rows = [[_public_cell(column, value, names) for column, value in row.items()] for row in found]
    # The note of `kg sources` on such a loss names the files by their paths.
    lacking = view == "counts" and table.notes
    return tabulate(table.columns, rows, ["These counts lack parts of files that could not be read."] * bool(lacking))


def _public_cell(column: str, value: object, names: dict[str, str]) -> Cell:
    if value is None or isinstance(value, int):
        return value
    return names[str(value)] if column in _NAME_COLUMNS else str(value)


def _public_names(evidence: StoredEvidence) -> dict[str, str]:
    listed = evidence.rows("""
        SELECT one, bool_or(one = facts[1]) FROM evidence WHERE sort = 'source'
        GROUP BY one ORDER BY min(facts[4]::BIGINT), one
    """)
    names, seen = {}, Counter[str]()
    for source, is_file in listed:
        # A label such as ACM/IEEE stays whole. A file that was reached through a link has another name as a source.
        path = PureWindowsPath(source)
        name = _bare(source) if is_file or path.root or path.suffix else source
        seen[name] += 1
        names[source] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return names


def merge_of(graph: Path, work: str) -> Merge | None:
    """The records and joins that `kg explain` lists. Disputed values stay out, since the graph did not publish them."""
    try:
        rows = StoredEvidence(graph).rows(f"""
            SELECT sort, one, other, facts FROM evidence
            WHERE about = {literal(work)} AND sort IN ('record', 'join') ORDER BY other, facts
        """)
    except InputError:
        return None
    records = {one: (_bare(facts[0]), facts[1] or "") for sort, one, _, facts in rows if sort == "record"}
    numbers = {record: number for number, record in enumerate(records, 1)}
    joins = [
        (min(numbers[one], numbers[other]), max(numbers[one], numbers[other]), facts[0])
        for sort, one, other, facts in rows
        if sort == "join"
    ]
    locations = {record: location for record, (location, _) in records.items()}
    return Merge(list(records.values()), sorted(joins), locations)


def _bare(path: str) -> str:
    """A Windows path may be written with either slash, so this serves for a graph from any system."""
    return PureWindowsPath(path).name
