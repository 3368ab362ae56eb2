"""Counts what a rebuild has changed, without reading either graph."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from zlib import crc32

from kg.model.records import Contributor, Record
from kg.resolve.schema import Relation
from kg.resolve.spill.tables import Tables
from kg.review.changes.fields import CITED_PROPERTIES, FIELDS, Tie, TiedThing, Totals, are_same_things
from kg.review.changes.pairing import pair_works
from kg.review.changes.schema import CHECKSUMS, ORGANIZATION_CHECKSUMS, Checksums
from kg.review.schema import Sort
from kg.write.turtle import Blocks

_ROWS_AT_ONCE = 20_000
_OTHER_PROPERTIES = FIELDS.keys() - {"dcterms:title", *CITED_PROPERTIES}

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
    SELECT iri, if(checksums.name = 0, 0, xor(checksums.name + citation, coalesce(names, 0))) AS likeness,
        xor(checksums.name + citation + content, coalesce(names, 0)) AS content, coalesce(ties, '') AS ties
    FROM works JOIN checksums USING (iri) LEFT JOIN lists USING (id) LEFT JOIN printed USING (record_offset)
    WHERE NOT is_venue(format)
"""
_EARLIER_WORKS = f"""
    CREATE TABLE earlier_works AS
    SELECT DISTINCT iri, coalesce(likeness, 0) AS likeness FROM earlier_marks LEFT JOIN earlier_outlines USING (iri)
    WHERE sort = '{Sort.PUBLICATION}' AND NOT is_retired;

    CREATE VIEW heirs AS
    SELECT iri, work_iri AS target FROM earlier_witnesses ANTI JOIN outlines USING (iri)
    JOIN (SELECT origin AS record, id FROM earlier_records WHERE builds_absent = 0) USING (record)
    JOIN records USING (id) WHERE relation = '{Relation.WORK}'
"""
_PAIRS = """
    FROM successors JOIN earlier_outlines old USING (iri) JOIN outlines new ON new.iri = successor WHERE is_first
"""
_REDIRECTS_OF_TIES = """
    FROM redirects WHERE iri IN (SELECT split_part(unnest(split(ties, chr(10))), ' ', 2) FROM earlier_outlines)
"""


def work_checksums(
    described: Blocks, works: Sequence[Record], sources: Sequence[Mapping[str, Record]]
) -> Iterator[Checksums]:
    sums = map(described.checksums, (["dcterms:title"], CITED_PROPERTIES, _OTHER_PROPERTIES))
    for work, records, iri, title, citation, others in zip(works, sources, described.iris, *sums, strict=True):
        # The names come from `resolved`. These counts say where in that list the editors and translators begin.
        shape = f"{work.kind} {_count_named(work.editors)} {_count_named(work.translators)}"
        brought_id = max([record.export_id for record in records.values()], default="")
        yield Checksums(iri, title, citation, others + crc32(shape.encode()), brought_id)


def _count_named(people: Sequence[Contributor]) -> int:
    return sum(1 for each in people if each.name and not each.corporate) if people else 0


def organization_checksums(described: Blocks) -> list[Checksums]:
    names = described.checksums(["skos:prefLabel"])
    return [Checksums(iri, name) for iri, name in zip(described.iris, names, strict=True)]


def count_changes(tables: Tables) -> Totals | None:
    """None for a first build. Makes `outlines` and `successors`, once `redirects` is there."""
    tables.attach(CHECKSUMS, ORGANIZATION_CHECKSUMS)
    tables.run(f"{_OUTLINES}; {_EARLIER_WORKS}")
    totals = pair_works(tables)
    [(is_a_rebuild, has_outlines)] = tables.rows("SELECT EXISTS (FROM earlier_works), EXISTS (FROM earlier_outlines)")
    if has_outlines:
        totals.changed = _count_changed(tables)
    return totals if is_a_rebuild else None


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


def _things(ties: str) -> dict[str, list[TiedThing]]:
    things = defaultdict(list)
    for tie, iri, name in (line.split(" ") for line in ties.split("\n") if line):
        things[tie].append(TiedThing(iri, "" if name == "0" else name))
    return things
