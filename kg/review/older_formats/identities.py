"""The file of identities of format version 2. Version 1 has none."""

from kg.resolve.schema import Relation
from kg.resolve.spill.tables import Tables
from kg.review.marks import marks_of_organizations


def read_second_format(tables: Tables, source: str) -> None:
    """Puts the file's records and witnesses in place of those that the graph gives. Marks still come from the graph."""
    tables.run(f"""
        CREATE OR REPLACE VIEW earlier_records AS
        SELECT key, format, doi, coalesce('doi:' || nullif(doi, ''), '') AS identifiers, '' AS kind, title, letters,
            year, authors, '' AS venue, volume, '' AS issue, first_page, id, '' AS fingerprint,
            0 AS record_offset, id AS origin, 0 AS builds_absent
        FROM {source} WHERE id NOT NULL;
        CREATE OR REPLACE VIEW earlier_witnesses AS
        SELECT iri, relation, record, name, position, true AS gives_an_id FROM {source} WHERE record != '';
        CREATE TABLE older_marks AS FROM earlier_marks
        UNION ALL {marks_of_organizations(f"FROM {source} WHERE relation = '{Relation.NAME}'")};
        CREATE OR REPLACE VIEW earlier_marks AS FROM older_marks
    """)
