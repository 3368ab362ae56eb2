"""Which records stand behind each IRI. A build saves this beside the graph, so that the next can redirect its IRIs.

The file has a `Witness` row for each thing and each record that shows it, and a `Sketch` row for each record.
"""

from contextlib import suppress
from pathlib import Path

from kg.resolve.schema import Relation, Sketch, Witness
from kg.resolve.spill.tables import Tables, literal, path_literal
from kg.review.earlier_graph import read_identities_from

_SKETCH_COLUMNS = ", ".join(Sketch.__struct_fields__)
_WITNESS_COLUMNS = ", ".join(Witness.__struct_fields__)

# These statements need only the results of linking, so they can run while the graph is being written.
LINKED_WITNESSES = f"""
    CREATE TABLE settings AS
    WITH RECURSIVE chain AS (
        SELECT id AS record, work, 0 AS depth FROM records
        UNION ALL SELECT record, container, depth + 1 FROM chain JOIN works ON works.id = chain.work
        WHERE container != '' AND depth < 3
    ) SELECT record, work, depth, iri, record_offset FROM chain JOIN works ON works.id = chain.work;

    CREATE VIEW linked_witnesses AS
    SELECT iri, ['{Relation.WORK}', '{Relation.VENUE}', '{Relation.SERIES}', '{Relation.SERIES}'][depth + 1]
        AS relation, record, '' AS name, depth AS position
    FROM settings
    UNION ALL SELECT series.iri, '{Relation.CONFERENCE}', record, '', 0 FROM settings JOIN series ON series.id = work
    UNION ALL SELECT resolved.iri, '{Relation.PERSON}', record, name_key, position
    FROM settings JOIN resolved USING (record_offset)
"""


def list_witnesses(tables: Tables) -> None:
    """Makes `witnesses`, once the mappers have said what the organisations' IRIs are."""
    tables.run(f"""
        CREATE VIEW witnesses AS FROM linked_witnesses
        UNION ALL SELECT bodies.iri, relation, record, name, 0 FROM settings JOIN bodies USING (work)
        UNION ALL SELECT {_WITNESS_COLUMNS} FROM organization_names
    """)


def save_identities(tables: Tables, path: Path, graph_files: list[Path]) -> None:
    tables.run(f"""
        COPY (
            FROM witnesses UNION ALL FROM retired_witnesses
            UNION ALL BY NAME SELECT {_SKETCH_COLUMNS} FROM summaries WHERE format != ''
        ) TO {literal(str(path))} (FORMAT parquet, KV_METADATA {{graph_bytes: '{_size(graph_files)}'}})
    """)


def load_earlier_identities(tables: Tables, path: Path, graph_files: list[Path]) -> None:
    """Makes `earlier_witnesses` and `earlier_records`, which are empty for a first build.

    They come from the graph itself if the file is missing, damaged or another graph's, which takes longer.
    """
    import duckdb

    with suppress(duckdb.Error):
        source = path_literal(str(path))
        saved = tables.rows(f"SELECT decode(value) FROM parquet_kv_metadata({source})") if path.is_file() else []
        if saved and (not graph_files or saved == [(str(_size(graph_files)),)]):
            tables.run(f"""
                CREATE OR REPLACE VIEW earlier_witnesses AS
                SELECT {_WITNESS_COLUMNS} FROM read_parquet({source}) WHERE iri NOT NULL;
                CREATE OR REPLACE VIEW earlier_records AS
                SELECT {_SKETCH_COLUMNS} FROM read_parquet({source}) WHERE id NOT NULL
            """)
            return
    if graph_files:
        read_identities_from(graph_files, tables)
    else:
        tables.run("CREATE VIEW earlier_witnesses AS FROM organization_names LIMIT 0")
        tables.run("CREATE VIEW earlier_records AS FROM summaries LIMIT 0")


def _size(graph_files: list[Path]) -> int:
    return sum(path.stat().st_size for path in graph_files)
