"""Counts what a rebuild has changed, by the rules of `comparing.py`, without reading either graph."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from zlib import crc32

from kg.model.records import Contributor, Record
from kg.resolve.schema import Relation
from kg.resolve.spill.tables import Tables
from kg.review.changes.fields import FIELDS, Thing, Tie, Totals, are_same_things
from kg.review.changes.schema import CHECKSUMS, ORGANIZATION_CHECKSUMS, Checksums
from kg.review.schema import Sort
from kg.write.turtle import Blocks

_ROWS_AT_ONCE = 20_000

_OUTLINES = f"""
    CREATE TABLE outlines AS
    WITH tied AS (
        SELECT work.id, '{Tie.VENUE}' AS tie, venue.iri FROM works work JOIN works venue ON venue.id = work.container
        UNION SELECT work, if(relation = '{Relation.PUBLISHER}', '{Tie.PUBLISHER}', '{Tie.ORGANIZATIONS}'), iri
        FROM bodies
    ), lists AS (
        SELECT id, string_agg(concat_ws(' ', tie, iri, coalesce(name, 0)), chr(10)) AS ties
        FROM tied LEFT JOIN (FROM checksums UNION ALL FROM organization_checksums) USING (iri) GROUP BY id
    ), printed AS (
        -- These are the names that the graph shows, which after a correction are not those of the records.
        SELECT record_offset, bit_xor(md5_number_lower(seat || name) >> 1)::BIGINT AS names FROM (
            SELECT record_offset, name, row_number() OVER (PARTITION BY record_offset ORDER BY position) AS seat
            FROM resolved WHERE name != ''
        ) GROUP BY record_offset
    )
    SELECT iri, xor(content, coalesce(names, 0)) AS content, coalesce(ties, '') AS ties
    FROM works JOIN checksums USING (iri) LEFT JOIN lists USING (id) LEFT JOIN printed USING (record_offset)
    WHERE format != ''
"""
_SUCCESSORS = f"""
    CREATE TABLE successors AS
    WITH old AS (
        SELECT DISTINCT iri FROM earlier_marks WHERE sort = '{Sort.PUBLICATION}' AND NOT is_retired
    ), gone AS (
        FROM old ANTI JOIN outlines USING (iri)
    ), holders AS (
        SELECT gone.iri, min(work_iri) AS holder
        FROM gone JOIN earlier_witnesses witness ON witness.iri = gone.iri AND relation = '{Relation.WORK}'
        JOIN earlier_records was ON was.origin = witness.record AND was.builds_absent = 0
        JOIN records ON records.id = was.id GROUP BY ALL
    ), led AS (
        SELECT iri, iri AS successor FROM old SEMI JOIN outlines USING (iri)
        UNION ALL SELECT iri, coalesce(target, holder)
        FROM gone LEFT JOIN (FROM redirects WHERE target IN (SELECT iri FROM outlines)) USING (iri)
        LEFT JOIN holders USING (iri)
    )
    SELECT *, successor NOT NULL AND row_number() OVER (PARTITION BY successor ORDER BY iri != successor, iri) = 1
        AS is_first
    FROM led;

    CREATE TABLE first_iris AS
    WITH carried AS (
        SELECT successor AS iri, coalesce(first_iri, iri) AS first_iri
        FROM successors LEFT JOIN earlier_first_iris USING (iri) WHERE is_first
        -- A work that is left out keeps its row, for when it comes back.
        UNION ALL FROM earlier_first_iris
        WHERE iri NOT IN (SELECT unnest([iri, successor]) FROM successors WHERE successor NOT NULL)
    )
    -- After a split, the first IRI may be in use again, and two works must not share an id.
    FROM carried WHERE first_iri NOT IN (SELECT iri FROM outlines)
"""
_COUNTS = """
    SELECT (SELECT count(*) FROM outlines) - count(*) FILTER (is_first), count(*) - count(successor),
        count(successor) - count(*) FILTER (is_first), count(*), EXISTS (FROM earlier_outlines)
    FROM successors
"""
_PAIRS = """
    FROM successors JOIN earlier_outlines old USING (iri) JOIN outlines new ON new.iri = successor WHERE is_first
"""
_REDIRECTS_OF_TIES = """
    FROM redirects WHERE iri IN (SELECT split_part(unnest(split(ties, chr(10))), ' ', 2) FROM earlier_outlines)
"""


def work_checksums(described: Blocks, works: Sequence[Record]) -> Iterator[Checksums]:
    sums = described.iris, described.checksums(FIELDS), described.checksums(["dcterms:title"])
    for work, iri, fields, title in zip(works, *sums, strict=True):
        # The names come from `resolved`. These counts say where in that list the editors and translators begin.
        shape = f"{work.kind} {_count_named(work.editors)} {_count_named(work.translators)}"
        yield Checksums(iri, fields + crc32(shape.encode()), title)


def _count_named(people: Sequence[Contributor]) -> int:
    return sum(1 for each in people if each.name and not each.corporate) if people else 0


def organization_checksums(described: Blocks) -> list[Checksums]:
    names = described.checksums(["skos:prefLabel"])
    return [Checksums(iri, 0, name) for iri, name in zip(described.iris, names, strict=True)]


def count_changes(tables: Tables) -> Totals | None:
    """None for a first build. Makes `outlines` and `first_iris` for the next one, once `redirects` is there."""
    tables.attach(CHECKSUMS, ORGANIZATION_CHECKSUMS)
    tables.run(f"{_OUTLINES}; {_SUCCESSORS}")
    [(added, removed, merged, earlier_works, has_outlines)] = tables.rows(_COUNTS)
    return Totals(added, removed, merged, _count_changed(tables) if has_outlines else None) if earlier_works else None


def _count_changed(tables: Tables) -> int:
    changed: int = tables.rows(f"SELECT count(*) {_PAIRS} AND old.content != new.content")[0][0]
    redirects = dict(tables.rows(_REDIRECTS_OF_TIES))
    with_other_ties = f"""
        SELECT old.ties, new.ties, count(*) {_PAIRS} AND old.content = new.content AND old.ties != new.ties GROUP BY ALL
    """
    for rows in tables.batches(with_other_ties, _ROWS_AT_ONCE):
        for old_ties, new_ties, works in rows:
            old, new = _things(old_ties), _things(new_ties)
            if not all(are_same_things(old[tie], new[tie], lambda iri: redirects.get(iri, iri)) for tie in Tie):
                changed += works
    return changed


def _things(ties: str) -> dict[str, list[Thing]]:
    things = defaultdict(list)
    for tie, iri, name in (line.split(" ") for line in ties.split("\n") if line):
        things[tie].append(Thing(iri, "" if name == "0" else name))
    return things
