"""The file of identities of format version 2. Version 1 has none."""

from contextlib import suppress
from pathlib import Path

from kg.resolve.schema import Relation
from kg.resolve.spill.tables import Tables, path_literal
from kg.review.redirects.marks import marks_of_organizations


def read_second_format(tables: Tables, source: str, evidence: Path) -> None:
    """Puts the file's records and witnesses in place of those that the graph gives. Marks still come from the graph."""
    _read_locations(tables, evidence)
    tables.run(f"""
        CREATE OR REPLACE VIEW earlier_records AS
        SELECT key, format, doi, coalesce('doi:' || nullif(doi, ''), '') AS identifiers, '' AS kind, title, letters,
            year, authors, '' AS venue, volume, '' AS issue, first_page, id, '' AS fingerprint,
            0 AS record_offset, coalesce(file, '') AS file, coalesce(line, 0) AS line, id AS origin, 0 AS builds_absent
        FROM {source} LEFT JOIN older_locations USING (id) WHERE id NOT NULL;
        CREATE OR REPLACE VIEW earlier_witnesses AS
        SELECT iri, relation, record, name, position, true AS gives_an_id FROM {source} WHERE record != '';
        CREATE TABLE older_marks AS FROM earlier_marks
        UNION ALL {marks_of_organizations(f"FROM {source} WHERE relation = '{Relation.NAME}'")};
        CREATE OR REPLACE VIEW earlier_marks AS FROM older_marks
    """)


def _read_locations(tables: Tables, evidence: Path) -> None:
    """Only the evidence says where each record stood. A build can do without a file that is missing or damaged."""
    import duckdb

    tables.run("CREATE TABLE older_locations (id VARCHAR, file VARCHAR, line INTEGER)")
    with suppress(duckdb.Error):
        tables.run(f"""
            INSERT INTO older_locations
            SELECT one, regexp_replace(facts[1], ':[0-9]+$', ''), split_part(facts[1], ':', -1)::INTEGER
            FROM read_parquet({path_literal(str(evidence))}) WHERE sort = 'record'
        """)
