"""The first step of linking: one summary for each distinct record, under an id of its own."""

from msgspec import Struct
from msgspec.structs import asdict

from kg.model.iris import HASH_LENGTH, digest
from kg.resolve.schema import CONTENTS, READ_SUMMARIES, Content
from kg.resolve.spill.records import decode, load
from kg.resolve.spill.tables import Tables, literal

_SHARES_ITS_ID = "id IN (SELECT id FROM summaries GROUP BY id HAVING count(*) > 1)"
_RECORDS_AT_ONCE = 5000


def load_summaries(tables: Tables, base: str) -> None:
    """Makes `summaries`, in which records that are equal in every field count once, and `repeats`."""
    tables.attach(READ_SUMMARIES)
    tables.run(f"""
        CREATE MACRO digest(content) AS sha256(content)[:{HASH_LENGTH}];
        CREATE MACRO mint(kind, content) AS {literal(base)} || kind || '/' || digest(content);

        -- Only a publication's record was written in a format. This is `Summary.is_venue`, in SQL.
        CREATE MACRO is_venue(format) AS format = '';

        CREATE TABLE summaries AS FROM read_summaries;
        CREATE TABLE repeats AS SELECT record_offset, key, fingerprint FROM summaries
        WHERE record_offset NOT IN (SELECT min(record_offset) FROM summaries GROUP BY key, fingerprint);
        DELETE FROM summaries WHERE record_offset IN (SELECT record_offset FROM repeats);

        CREATE VIEW summaries_with_venue AS
        SELECT summaries.*, coalesce(venue.title, '') AS venue, coalesce(venue.kind, '') AS venue_kind
        FROM summaries LEFT JOIN summaries venue ON venue.id = summaries.container
    """)
    # Records with equal identifying fields are told apart by their first page, or else by all that they hold.
    if tables.rows(f"UPDATE summaries SET id = digest(id || first_page) WHERE {_SHARES_ITS_ID}")[0][0]:
        _tell_apart_by_content(tables)


def _tell_apart_by_content(tables: Tables) -> None:
    contents = [
        Content(record_offset=offset, content=digest(repr(_filled_fields(decode(encoded))).encode()))
        for rows in tables.batches(f"SELECT record_offset FROM summaries WHERE {_SHARES_ITS_ID}", _RECORDS_AT_ONCE)
        for offset, encoded in load(tables.folder, (offset for (offset,) in rows)).items()
    ]
    tables.fill(CONTENTS, contents)
    tables.run(f"""
        UPDATE summaries SET id = digest(id || content)
        FROM contents WHERE contents.record_offset = summaries.record_offset;
        -- Only records that differ in nothing but empty values are still left.
        UPDATE summaries SET id = digest(id || fingerprint) WHERE {_SHARES_ITS_ID}
    """)


def _filled_fields(value: object) -> object:
    """The value by the names of its filled fields, so that a new field in `Record` changes no id."""
    if isinstance(value, Struct):
        return sorted((name, _filled_fields(each)) for name, each in asdict(value).items() if each)
    return list(map(_filled_fields, value)) if isinstance(value, list | tuple) else value
