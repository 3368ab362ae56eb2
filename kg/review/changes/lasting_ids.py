"""The id of each exported work, by which a screening decision finds it again after any number of rebuilds.

A decision was made about the records that the work had when it got its id, so the id follows those, its founders.
"""

import glob
from pathlib import Path

from kg.errors import InputError
from kg.model.listing import EXPORT_ID_SQL
from kg.resolve.schema import Relation
from kg.resolve.spill.tables import Tables, no_rows
from kg.review.changes.schema import LastingId
from kg.write.side_files import IDENTITIES, beside

_WHAT_IS_KNOWN = f"""
    CREATE MACRO export_id(iri) AS {EXPORT_ID_SQL};

    CREATE TABLE held_records AS
    SELECT lineage.origin AS record, found.origin AS founder, work_iri AS work
    FROM records JOIN lineage USING (id) LEFT JOIN found_records found USING (id);

    CREATE TABLE known_ids AS FROM earlier_lasting_ids
    UNION ALL SELECT export_id(iri), iri, 0, coalesce(record, ''), true
    FROM earlier_works ANTI JOIN earlier_lasting_ids USING (iri)
    LEFT JOIN (FROM earlier_witnesses WHERE relation = '{Relation.WORK}') USING (iri)
"""
_KEPT_IDS = """
    CREATE TABLE kept_ids AS
    WITH claims AS (
        SELECT known_ids.*, work, true AS has_a_founder, false AS has_the_iri
        FROM known_ids JOIN held_records USING (founder)
        UNION ALL SELECT known_ids.*, coalesce(successor, target, iri), false, true
        FROM known_ids LEFT JOIN successors USING (iri) LEFT JOIN redirects USING (iri)
    ), won AS (
        -- After a split, several works claim one id.
        SELECT work, lasting_id, since, is_in_use, iri FROM claims WHERE work IN (SELECT iri FROM outlines)
        GROUP BY work, lasting_id, since, is_in_use, iri
        QUALIFY row_number() OVER (
            PARTITION BY lasting_id ORDER BY bool_or(has_a_founder) DESC, bool_or(has_the_iri) DESC, work
        ) = 1
    )
    -- After a merge, one work has several. The oldest is the likeliest to have a decision.
    SELECT work, lasting_id, since FROM won
    QUALIFY row_number() OVER (PARTITION BY work ORDER BY since, NOT is_in_use, iri != work, lasting_id) = 1
"""
_NEW_IDS = """
    CREATE TABLE new_ids AS
    WITH newcomers AS (
        SELECT iri AS work, export_id(iri) AS own_id, brought_id,
            (SELECT coalesce(max(since) + 1, 0) FROM known_ids) AS since
        FROM outlines JOIN checksums USING (iri) WHERE iri NOT IN (SELECT work FROM kept_ids)
    ), brought AS (
        -- An entry that was copied and rewritten brings the id of another work.
        SELECT work, brought_id AS id FROM newcomers
        WHERE brought_id != '' AND brought_id NOT IN (SELECT lasting_id FROM known_ids)
        QUALIFY brought_id = own_id OR count(*) OVER (PARTITION BY brought_id) = 1
    ), taken AS (
        SELECT lasting_id FROM known_ids UNION ALL SELECT id FROM brought
    )
    SELECT work, coalesce(id, if(own_id IN (FROM taken), export_id(work || ' ' || since), own_id)) AS lasting_id, since
    FROM newcomers LEFT JOIN brought USING (work)
"""
_LASTING_IDS = """
    CREATE TABLE lasting_ids AS
    WITH used AS (FROM kept_ids UNION ALL FROM new_ids)
    SELECT lasting_id, work AS iri, used.since, record AS founder, true AS is_in_use
    FROM used JOIN held_records USING (work) LEFT JOIN known_ids known USING (lasting_id, founder)
    -- If no founder is left, the work's present records become founders.
    QUALIFY known.iri NOT NULL OR count(known.iri) OVER (PARTITION BY work) = 0
    -- A founder that is away may come back, as when an edit is undone.
    UNION ALL SELECT lasting_id, work, used.since, founder, true FROM used JOIN known_ids USING (lasting_id)
    WHERE founder NOT IN (SELECT record FROM held_records)
    UNION ALL SELECT * REPLACE (false AS is_in_use) FROM known_ids ANTI JOIN used USING (lasting_id)
"""
_IS_PLAIN = """
    SELECT NOT EXISTS (FROM earlier_works) AND NOT EXISTS (FROM checksums WHERE brought_id != '')
"""


def give_lasting_ids(tables: Tables) -> None:
    """Makes `lasting_ids`, once `successors` is there."""
    if tables.rows(_IS_PLAIN)[0][0]:
        # In a first build every id comes from the work's IRI and every record is a founder, which needs no rows.
        tables.run(f"CREATE TABLE lasting_ids AS {no_rows(LastingId)}")
    else:
        tables.run(f"{_WHAT_IS_KNOWN}; {_KEPT_IDS}; {_NEW_IDS}; {_LASTING_IDS}")


def lasting_ids(graph: Path) -> dict[str, str]:
    """By the work's IRI, those ids that are not made from it."""
    if not (identities := beside(graph, IDENTITIES)).is_file():
        return {}
    import duckdb

    try:
        with duckdb.connect(config={"threads": 1}) as database:
            rows = database.read_parquet(glob.escape(str(identities)))
            # An earlier release did not note them.
            if "lasting_id" not in rows.columns:
                return {}
            noted = rows.filter(f"is_in_use AND lasting_id != {EXPORT_ID_SQL}")
            return dict(noted.select("iri", "lasting_id").fetchall())
    except duckdb.Error as error:
        raise InputError(f"{identities} is damaged; `kg build` writes it again.") from error
