"""The two files that say why: the evidence behind `kg explain`, and the close calls for a person to review."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from msgspec.structs import replace

from kg.errors import InputError
from kg.resolve.schema import CHUNK_ORIGINS, ChunkOrigin
from kg.resolve.spill.records import OFFSET_BITS
from kg.resolve.spill.tables import Tables, literal
from kg.review.decisions import RECORD_NAME
from kg.review.decisions_file import Decision, read_decisions, to_csv
from kg.values.text import clean

MAX_CLOSE_CALLS = 5000  # of works, and of people


def saving_evidence(tables: Tables, origins: dict[int, ChunkOrigin], path: Path) -> AbstractContextManager[None]:
    """One table, whose rows are found by the IRI that they are `about`."""
    tables.fill(CHUNK_ORIGINS, [replace(each, file=clean(each.file)) for each in origins.values()])
    tables.run(f"""
        CREATE TABLE records AS
        SELECT own.id, own.record_offset, own.format, own.key, own.title, own.letters, own.year, own.authors,
            own.container, own.volume, own.first_page, works.iri AS work_iri, works.record_offset AS work_offset,
            file || ':' || (lines_before + own.line) AS location
        FROM (
            SELECT own.*, record_offset >> {OFFSET_BITS} AS part, coalesce(work, id) AS work
            FROM summaries own LEFT JOIN members USING (id) WHERE format != ''
        ) own JOIN chunk_origins USING (part) JOIN works ON works.id = own.work
    """)
    return tables.meanwhile(f"""
        COPY (
            SELECT work_iri AS about, 'record' AS sort, id AS one, {RECORD_NAME} AS other, [location, title] AS facts
            FROM records
            UNION ALL SELECT work_iri, 'join', one, other, [evidence] FROM work_joins JOIN records ON id = one
                SEMI JOIN records partner ON partner.id = other
            UNION ALL SELECT work_iri, 'dispute', winner, loser, [field, kept, lost]
            FROM disputes JOIN records ON id = winner
            UNION ALL SELECT resolved.iri, 'person', one.iri, other.iri, [evidence]
            FROM person_joins JOIN resolved USING (record_offset, position)
            JOIN works one USING (record_offset) JOIN works other ON other.record_offset = other_offset
        ) TO {literal(str(path))} (FORMAT parquet)
    """)


def close_calls(tables: Tables, decisions: list[Decision], earlier: Path) -> bytes:
    """Verdicts come first: those just replayed, and any that the file being replaced holds."""
    if earlier.exists():
        try:
            decisions = decisions + read_decisions(earlier)
        except InputError as error:
            raise InputError(
                f"{error}\nMend or remove that file: the build would replace it, and lose its verdicts."
            ) from None
    rows: dict[object, Sequence[object]] = {}
    for row in [each.cells for each in decisions] + tables.rows(_WORKS) + tables.rows(_PEOPLE):
        rows.setdefault(frozenset({(row[1], str(row[2])), (row[3], str(row[4]))}), row)
    return to_csv(rows.values())


_WORKS = f"""
    WITH described AS (
        SELECT id, work_iri, {RECORD_NAME} AS name,
            concat_ws(' | ', title, replace(authors[:80], '|', ', '), year,
                (SELECT title FROM summaries venue WHERE venue.id = records.container), volume, first_page
            ) AS description
        FROM records WHERE id IN (SELECT unnest([one, other]) FROM work_close_calls)
    )
    SELECT '', a.name, '', b.name, '', evidence, a.description, b.description
    FROM work_close_calls JOIN described a ON a.id = one JOIN described b ON b.id = other
    WHERE a.work_iri != b.work_iri
    QUALIFY row_number() OVER (
        PARTITION BY least(a.work_iri, b.work_iri), greatest(a.work_iri, b.work_iri)
        ORDER BY score DESC, one, other) = 1
    ORDER BY score DESC, one, other LIMIT {MAX_CLOSE_CALLS}
"""
# In steps, each on few rows. A merged work's author is named through one of its records that prints the same name.
_PEOPLE = f"""
    CREATE TABLE listed_calls AS
    WITH sides AS MATERIALIZED (
        SELECT record_offset, position, iri FROM resolved SEMI JOIN (
            SELECT record_offset, position FROM person_close_calls
            UNION SELECT other_offset, other_position FROM person_close_calls
        ) USING (record_offset, position)
    )
    SELECT calls.* FROM person_close_calls calls JOIN sides a USING (record_offset, position)
    JOIN sides b ON b.record_offset = other_offset AND b.position = other_position
    WHERE a.iri != b.iri ORDER BY score DESC, a.iri, b.iri LIMIT {MAX_CLOSE_CALLS};

    CREATE TABLE listed_mentions AS SELECT record_offset, position, name_key FROM mentions
    SEMI JOIN (SELECT record_offset, position FROM listed_calls UNION SELECT other_offset, other_position FROM listed_calls)
    USING (record_offset, position);
    CREATE TABLE listed_records AS SELECT id, record_offset, work_offset, {RECORD_NAME} AS record, title, year
    FROM records WHERE work_offset IN (SELECT record_offset FROM listed_mentions seen);

    WITH described AS MATERIALIZED (
        SELECT seen.record_offset, seen.position, record, own.position + 1 AS author,
            concat_ws(' | ', own.name, nullif(own.affiliations, ''), title, year) AS description
        FROM listed_mentions seen JOIN listed_records printed ON work_offset = seen.record_offset
        JOIN (FROM mentions SEMI JOIN listed_records printed USING (record_offset)) own
            ON own.record_offset = printed.record_offset AND own.name_key = seen.name_key
        QUALIFY row_number() OVER (
            PARTITION BY seen.record_offset, seen.position ORDER BY own.position != seen.position, id, own.position) = 1
    )
    SELECT '', a.record, a.author, b.record, b.author, evidence, a.description, b.description
    FROM listed_calls JOIN described a USING (record_offset, position)
    JOIN described b ON b.record_offset = other_offset AND b.position = other_position
    ORDER BY score DESC, a.description, a.record, a.author, b.record, b.author
"""
