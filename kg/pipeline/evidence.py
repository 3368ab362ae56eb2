"""The two files that say why: the evidence behind `kg explain`, and the close calls for a person to review."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from msgspec import Struct

from kg.errors import InputError
from kg.link.decisions import RECORD_NAME
from kg.link.review import Decision, read_decisions, to_csv
from kg.pipeline.reading import Origin
from kg.spill.records import OFFSET_BITS
from kg.spill.tables import Tables, literal
from kg.values.text import clean

MAX_CLOSE_CALLS = 5000  # of works, and of people


class _Part(Struct):
    part: int
    file: str
    lines_before: int


def saving_evidence(tables: Tables, origins: dict[int, Origin], path: Path) -> AbstractContextManager[None]:
    """One table, whose rows are found by the IRI that they are `about`."""
    tables.add("parts", _Part, [_Part(number, clean(each.file), each.lines_before) for number, each in origins.items()])
    tables.run(f"""
        CREATE TABLE records AS
        SELECT keys.id, keys.place, keys.format, keys.key, keys.title, keys.letters, keys.year, keys.authors,
            keys.container, keys.volume, keys.first_page, works.iri AS work_iri, works.place AS work_place,
            file || ':' || (lines_before + keys.line) AS location
        FROM (
            SELECT keys.*, place >> {OFFSET_BITS} AS part, coalesce(work, id) AS work
            FROM keys LEFT JOIN members USING (id) WHERE format != ''
        ) keys JOIN parts USING (part) JOIN works ON works.id = keys.work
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
            FROM person_joins JOIN resolved USING (place, position)
            JOIN works one USING (place) JOIN works other ON other.place = other_place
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
                (SELECT title FROM keys venue WHERE venue.id = records.container), volume, first_page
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
    CREATE TABLE calls AS
    WITH sides AS MATERIALIZED (
        SELECT place, position, iri FROM resolved SEMI JOIN (
            SELECT place, position FROM person_close_calls
            UNION SELECT other_place, other_position FROM person_close_calls
        ) USING (place, position)
    )
    SELECT calls.* FROM person_close_calls calls JOIN sides a USING (place, position)
    JOIN sides b ON b.place = other_place AND b.position = other_position
    WHERE a.iri != b.iri ORDER BY score DESC, a.iri, b.iri LIMIT {MAX_CLOSE_CALLS};

    CREATE TABLE seen AS SELECT place, position, name_key FROM mentions
    SEMI JOIN (SELECT place, position FROM calls UNION SELECT other_place, other_position FROM calls)
    USING (place, position);
    CREATE TABLE printed AS SELECT id, place, work_place, {RECORD_NAME} AS record, title, year
    FROM records WHERE work_place IN (SELECT place FROM seen);

    WITH described AS MATERIALIZED (
        SELECT seen.place, seen.position, record, own.position + 1 AS author,
            concat_ws(' | ', own.name, nullif(own.affiliations, ''), title, year) AS description
        FROM seen JOIN printed ON work_place = seen.place
        JOIN (FROM mentions SEMI JOIN printed USING (place)) own
            ON own.place = printed.place AND own.name_key = seen.name_key
        QUALIFY row_number() OVER (
            PARTITION BY seen.place, seen.position ORDER BY own.position != seen.position, id, own.position) = 1
    )
    SELECT '', a.record, a.author, b.record, b.author, evidence, a.description, b.description
    FROM calls JOIN described a USING (place, position)
    JOIN described b ON b.place = other_place AND b.position = other_position
    ORDER BY score DESC, a.description, a.record, a.author, b.record, b.author
"""
