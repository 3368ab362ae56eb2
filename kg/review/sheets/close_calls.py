"""The pairs that were nearly joined, as rows of the candidates file."""

from collections.abc import Iterator

from kg.model.corrections import BY_DECISION
from kg.resolve.spill.tables import Tables
from kg.review.name_forms import PERSON, SPELLING_NAME, WORK
from kg.review.naming import AS_PRINTED, BAR, WORK_DESCRIPTION
from kg.review.sheets.sheet_rows import SHOWN_FACTS, SIDES, SheetRow

MAX_CLOSE_CALLS = 5000  # of each kind of thing


def close_calls(tables: Tables) -> Iterator[SheetRow]:
    for calls, query, columns in (
        ("work_close_calls", _WORKS, _COLUMNS),
        ("person_close_calls", _PEOPLE, _PERSON_COLUMNS),
        ("close_calls", _SPELLED_THINGS, _SPELLED_COLUMNS),
    ):
        # To plan these queries for nothing would take a tenth of a small build.
        if tables.rows(f"FROM {calls} LIMIT 1"):
            yield from (SheetRow.of(columns, values) for values in tables.rows(query))


_PAIR_COLUMNS = ("kind", "left", "right", "evidence", "left_description", "right_description")
_COLUMNS = (*_PAIR_COLUMNS, *(f"{side}_{fact}" for fact in SHOWN_FACTS for side in SIDES))
_SPELLED_COLUMNS = (*_PAIR_COLUMNS, "left_title", "right_title")
_FACTS = ", ".join(f"a.{fact}, b.{fact}" for fact in SHOWN_FACTS)
_WORKS = f"""
    WITH called AS MATERIALIZED (SELECT unnest([one, other]) FROM work_close_calls), described AS (
        FROM ({AS_PRINTED.format("FROM called")}) JOIN (SELECT id, work_iri, name FROM records) USING (id)
        JOIN (SELECT id, {WORK_DESCRIPTION} AS description FROM summaries_with_venue) USING (id)
    )
    SELECT '{WORK}', a.name, b.name, evidence, a.description, b.description, {_FACTS}
    FROM work_close_calls JOIN described a ON a.id = one JOIN described b ON b.id = other
    WHERE a.work_iri != b.work_iri
    QUALIFY row_number() OVER (
        PARTITION BY least(a.work_iri, b.work_iri), greatest(a.work_iri, b.work_iri)
        ORDER BY score DESC, one, other) = 1
    ORDER BY score DESC, one, other LIMIT {MAX_CLOSE_CALLS}
"""
_PERSON_COLUMNS = (*_COLUMNS, "left_author", "right_author", "left_name", "right_name")
# Each step leaves few rows for the next. A merged work's author is named through a record that prints the same name.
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

    CREATE TABLE listed_mentions AS SELECT record_offset, position, name_key FROM mentions SEMI JOIN (
        SELECT record_offset, position FROM listed_calls UNION SELECT other_offset, other_position FROM listed_calls
    ) USING (record_offset, position);

    CREATE TABLE listed_records AS SELECT id, record_offset, work_offset, name AS record, title, year
    FROM records WHERE work_offset IN (SELECT record_offset FROM listed_mentions);

    WITH mentioned AS (
        SELECT id, merged.record_offset, merged.position, record, own.position + 1 AS author, own.name,
            concat_ws('{BAR}', own.name, nullif(own.affiliation, ''), title, year) AS description
        FROM listed_mentions merged JOIN listed_records ON work_offset = merged.record_offset
        JOIN (FROM mentions SEMI JOIN listed_records USING (record_offset)) own
            ON own.record_offset = listed_records.record_offset AND own.name_key = merged.name_key
        QUALIFY row_number() OVER (
            PARTITION BY merged.record_offset, merged.position
            ORDER BY own.position != merged.position, id, own.position) = 1
    ), described AS MATERIALIZED (FROM mentioned JOIN ({AS_PRINTED.format("SELECT id FROM listed_records")}) USING (id))
    SELECT '{PERSON}', a.record, b.record, evidence, a.description, b.description, {_FACTS},
        a.author, b.author, a.name, b.name
    FROM listed_calls JOIN described a USING (record_offset, position)
    JOIN described b ON b.record_offset = other_offset AND b.position = other_position
    ORDER BY score DESC, a.description, a.record, a.author, b.record, b.author
"""
# A verdict names a thing that has an identifier by that, and any other by its most used spelling.
_SPELLED_THINGS = f"""
    WITH calls AS MATERIALIZED (
        SELECT kind, spellings.iri AS own, text, coalesce(target, close_calls.iri) AS other, name, score,
            close_calls.evidence, mentions
        FROM close_calls JOIN spellings USING (kind, key) LEFT JOIN joined_things ON joined_things.iri = close_calls.iri
        WHERE own != other AND spellings.evidence != '{BY_DECISION}'
        QUALIFY row_number() OVER (
            PARTITION BY kind, least(own, other), greatest(own, other) ORDER BY score DESC, mentions DESC, text) = 1
    ), things AS MATERIALIZED (
        SELECT kind, iri, first(text ORDER BY mentions DESC, text) AS text, sum(mentions) AS mentions
        FROM spellings WHERE iri IN (SELECT unnest([own, other]) FROM calls) GROUP BY ALL
    ), described AS (
        SELECT kind, iri, text, if(iri ^@ 'https://' AND NOT contains(iri, kind || '/'), iri, {SPELLING_NAME}) AS name,
            mentions || ' mention' || if(mentions = 1, '', 's') AS uses
        FROM things
    )
    SELECT calls.kind, calls.kind || ':' || calls.text, coalesce(b.name, other), evidence,
        concat_ws('{BAR}', calls.text, a.uses, own),
        concat_ws('{BAR}', coalesce(nullif(calls.name, ''), b.text, ''), coalesce(b.uses, 'no mention'), other),
        calls.text, coalesce(nullif(calls.name, ''), b.text, '')
    FROM calls JOIN described a ON a.kind = calls.kind AND a.iri = own
    LEFT JOIN described b ON b.kind = calls.kind AND b.iri = other
    QUALIFY row_number() OVER (PARTITION BY calls.kind ORDER BY score DESC, calls.mentions DESC, calls.text, other)
        <= {MAX_CLOSE_CALLS}
    ORDER BY calls.kind DESC, score DESC, calls.mentions DESC, calls.text, other
"""
