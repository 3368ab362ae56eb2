"""The evidence behind `kg explain`: one table, whose rows are found by the IRI that they are `about`."""

from contextlib import AbstractContextManager
from pathlib import Path

from msgspec.structs import replace

from kg.resolve.schema import CHUNK_ORIGINS, ChunkOrigin
from kg.resolve.spill.records import OFFSET_BITS
from kg.resolve.spill.tables import Tables, literal
from kg.values.text import clean


def list_records(tables: Tables, origins: dict[int, ChunkOrigin]) -> None:
    """Makes `records`."""
    tables.fill(CHUNK_ORIGINS, [replace(each, file=clean(each.file)) for each in origins.values()])
    tables.run(f"""
        CREATE TABLE records AS
        SELECT own.id, name, own.record_offset, own.title, own.year,
            file || ':' || (lines_before + own.line) AS location,
            works.id AS work, works.iri AS work_iri, works.record_offset AS work_offset
        FROM (
            SELECT own.*, record_offset >> {OFFSET_BITS} AS part, coalesce(work, id) AS work
            FROM summaries own LEFT JOIN members USING (id) WHERE format != ''
        ) own JOIN record_names USING (id) JOIN chunk_origins USING (part) JOIN works ON works.id = own.work
    """)


def saving_evidence(tables: Tables, path: Path) -> AbstractContextManager[None]:
    """Users have stored these columns, so their names and meanings stay. `sort` is the kind of row."""
    return tables.meanwhile(f"""
        COPY (
            SELECT work_iri AS about, 'record' AS sort, id AS one, name AS other, [location, title] AS facts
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
