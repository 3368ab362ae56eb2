"""Which of the user's labels each record has."""

from kg.resolve.schema import LABELLED_PARTS, LabelledPart, RecordLabel
from kg.resolve.spill.records import OFFSET_BITS
from kg.resolve.spill.rows import as_line
from kg.resolve.spill.tables import Tables


def list_labels(tables: Tables, parts: list[LabelledPart]) -> None:
    """Makes `work_labels`. A record that several files hold is kept once, and has the labels of them all."""
    tables.fill(LABELLED_PARTS, parts)
    tables.run(f"""
        CREATE TABLE work_labels AS
        WITH held AS (
            SELECT id, record_offset FROM summaries WHERE NOT is_venue(format)
            UNION ALL SELECT id, repeats.record_offset FROM repeats JOIN summaries USING (key, fingerprint)
            WHERE NOT is_venue(format)
        ), labelled AS (
            SELECT DISTINCT id AS record, label FROM held JOIN labelled_parts ON part = record_offset >> {OFFSET_BITS}
        )
        SELECT coalesce(work, record) AS id, string_agg({as_line(RecordLabel)}, chr(10)) AS labels
        FROM labelled LEFT JOIN members ON members.id = record GROUP BY ALL
    """)
