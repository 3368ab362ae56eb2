"""What one build tells the next, in `graph.identities.parquet`. Nothing in it is forgotten when a file is left out.

A row is the `Sketch` of a record of any build, a `Witness`, the `Mark` of a thing, a `KeptSpelling`, the `Dependents`
of a thing, the `Pin` of a decision, or the `Outline` or `LastingId` of a work.
"""

import re
from contextlib import suppress
from enum import Enum, auto
from importlib.metadata import version
from itertools import starmap
from pathlib import Path

from msgspec.structs import replace

from kg.resolve.schema import CHUNK_ORIGINS, ChunkOrigin, Relation
from kg.resolve.spill.records import OFFSET_BITS
from kg.resolve.spill.tables import PARQUET, Tables, literal, no_rows, path_literal
from kg.review.history.earlier_graph import read_identities_from
from kg.review.older_formats.identities import read_second_format
from kg.review.schema import EARLIER_VIEWS, PINS, Pin, Sketch
from kg.values.text import clean
from kg.write.crc import crc_of
from kg.write.ownership import head
from kg.write.side_files import IDENTITIES, beside

FORMAT_VERSION = "3"
_SKETCH_COLUMNS = ", ".join(Sketch.__struct_fields__)
_DATASET = re.compile(rb"^<([^>]*)dataset> ", re.M)

# These statements need only the results of linking, so they can run while the graph is being written.
LINKED_WITNESSES = f"""
    CREATE TABLE placements AS
    WITH RECURSIVE chain AS (
        SELECT origin AS record, work, 0 AS depth, own.iri != '' AS identifies_its_work,
            own.aliases != ' ' OR record_offset IN (
                SELECT record_offset FROM mentions WHERE orcid != '' OR openalex != '' OR scopus != ''
            ) AS identifies_others
        FROM (SELECT id, work FROM records) JOIN summaries own USING (id) JOIN lineage USING (id)
        UNION ALL SELECT record, container, depth + 1, identifies_others, identifies_others
        FROM chain JOIN works ON works.id = chain.work WHERE container != '' AND depth < 3
    ) SELECT chain.*, iri, record_offset FROM chain JOIN works ON works.id = chain.work;

    CREATE VIEW linked_witnesses AS
    SELECT iri, ['{Relation.WORK}', '{Relation.VENUE}', '{Relation.SERIES}', '{Relation.SERIES}'][depth + 1]
        AS relation, record, '' AS name, depth AS position, identifies_its_work AS gives_an_id
    FROM placements
    UNION ALL SELECT series.iri, '{Relation.CONFERENCE}', record, '', 0, false
    FROM placements JOIN series ON series.id = work
    UNION ALL SELECT resolved.iri, '{Relation.PERSON}', record, name_key, position, identifies_others AND identity != ''
    FROM placements JOIN resolved USING (record_offset)
"""


class History(Enum):
    """Where the knowledge of earlier builds comes from."""

    NONE = auto()
    WHOLE = auto()
    OLDER_FILE = auto()  # It has the records of the last build, but for those that were omitted, and no pins.
    GRAPH = auto()  # It has still less, since it gives a merged work's fields in place of each record's own.


def list_witnesses(tables: Tables) -> None:
    """Makes `witnesses`, once the mappers have said what the organisations' IRIs are."""
    tables.run("""
        CREATE VIEW witnesses AS FROM linked_witnesses
        UNION ALL SELECT bodies.iri, relation, record, name, 0, identifies_others
        FROM placements JOIN bodies USING (work)
    """)


def list_read_records(tables: Tables, origins: dict[int, ChunkOrigin]) -> None:
    """Makes `read_records`. Linking deletes from it those that the user omits."""
    tables.fill(CHUNK_ORIGINS, [replace(each, file=clean(each.file)) for each in origins.values()])
    tables.run(f"""
        CREATE VIEW read_records AS SELECT {_SKETCH_COLUMNS} FROM (
            SELECT * REPLACE (lines_before + line AS line), '' AS origin, 0 AS builds_absent
            FROM summaries_with_venue JOIN chunk_origins ON part = record_offset >> {OFFSET_BITS}
            WHERE NOT is_venue(format)
        )
    """)


def remember_omitted(tables: Tables, ids: set[str]) -> None:
    """Makes `omitted_records`."""
    tables.run(f"CREATE TABLE omitted_records AS FROM read_records WHERE id IN ({', '.join(map(literal, {'', *ids}))})")


def keep_earlier_pins(tables: Tables) -> None:
    """For a build that leaves the decisions out."""
    tables.fill(PINS, starmap(Pin, tables.rows("FROM earlier_pins")))


def save_identities(tables: Tables, path: Path, graph_files: list[Path], base: str) -> None:
    stated = {"version": FORMAT_VERSION, "graph_bytes": _size(graph_files), "seal": _seal(graph_files), "base": base}
    facts = ", ".join(f"{name}: {literal(str(value))}" for name, value in stated.items())
    tables.run(f"""
        COPY (
            (FROM witnesses UNION ALL FROM kept_witnesses)
            UNION ALL BY NAME (
                SELECT own.* REPLACE (lineage.origin AS origin)
                FROM (FROM read_records UNION ALL FROM omitted_records) own JOIN lineage USING (id)
                UNION ALL SELECT * REPLACE (builds_absent + 1 AS builds_absent)
                FROM earlier_records ANTI JOIN lineage USING (origin)
            )
            UNION ALL BY NAME (
                FROM marks UNION ALL SELECT * REPLACE (true AS is_retired) FROM earlier_marks ANTI JOIN live USING (iri)
            )
            UNION ALL BY NAME (
                SELECT iri, text, mentions FROM spellings
                UNION ALL FROM earlier_spellings ANTI JOIN spellings USING (iri)
            )
            UNION ALL BY NAME FROM dependents
            UNION ALL BY NAME FROM pins
            UNION ALL BY NAME FROM outlines
            UNION ALL BY NAME FROM lasting_ids
        ) TO {literal(str(path))} ({PARQUET}, KV_METADATA {{{facts}}})
    """)


def load_earlier_identities(tables: Tables, path: Path, evidence: Path, graph_files: list[Path]) -> History:
    """Makes the views in `EARLIER_VIEWS`, which are empty for a first build.

    They come from the graph itself if the file is missing, damaged or another graph's, which takes longer.
    """
    facts = _facts(path)
    fits = "graph_bytes" in facts and (not graph_files or facts["graph_bytes"] == str(_size(graph_files)))
    source = f"read_parquet({path_literal(str(path))})"
    is_whole = fits and facts.get("version") == FORMAT_VERSION
    for name, (row, own_column) in EARLIER_VIEWS.items():
        rows = f"({no_rows(row)}) UNION ALL BY NAME FROM {source}" if is_whole else no_rows(row)
        columns = ", ".join(row.__struct_fields__)
        tables.run(f"CREATE VIEW {name} AS SELECT {columns} FROM ({rows}) WHERE {own_column} NOT NULL")
    if is_whole:
        return History.WHOLE
    if graph_files:
        read_identities_from(graph_files, tables)
    if fits and "version" not in facts:
        read_second_format(tables, source, evidence)
        return History.OLDER_FILE
    return History.GRAPH if graph_files else History.NONE


def is_as_built(graph: Path) -> bool:
    """Whether the graph is, byte for byte, the whole file that a build of this release wrote."""
    return _facts(beside(graph, IDENTITIES)).get("seal") == _seal([graph])


def earlier_base(path: Path, graph_files: list[Path]) -> str:
    """The base of the build that is being replaced, if there is one."""
    for file in graph_files:
        if dataset := _DATASET.search(head(file)):
            return dataset[1].decode()
    return _facts(path).get("base", "")


def _facts(path: Path) -> dict[str, str]:
    if path.is_file():
        import duckdb

        with suppress(duckdb.Error):
            select = f"SELECT decode(key), decode(value) FROM parquet_kv_metadata({path_literal(str(path))})"
            with duckdb.connect(config={"threads": 1}) as database:
                return dict(database.execute(select).fetchall())
    return {}


def _seal(graph_files: list[Path]) -> str:
    """It names the release, since another may lay out the same statements in another way."""
    return " ".join([version("bibkg"), *[f"{crc_of(path):08x}" for path in graph_files]])


def _size(graph_files: list[Path]) -> int:
    return sum(path.stat().st_size for path in graph_files)
