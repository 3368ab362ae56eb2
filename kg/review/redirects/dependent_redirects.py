"""Redirects for records, roles, grants, keywords and places, which follow what their IRIs are made from."""

import re

from kg.model.databases import FORMATS_WITH_LASTING_KEYS
from kg.model.iris import HASH_LENGTH
from kg.resolve.schema import BARE_NAMES, ROLE_LISTS, Redirect
from kg.resolve.spill.tables import Tables, literal
from kg.review.schema import EARLIER_DEPENDENT_REDIRECTS

_DEPENDENT = re.compile(rf"(?:record|role|grant|keyword|place)/[0-9a-f]{{{HASH_LENGTH}}}(?:-[a-z]+-\d+)?$")


def is_dependent(iri: str) -> bool:
    return bool(_DEPENDENT.search(iri))


def list_dependents(tables: Tables) -> None:
    """Makes `dependents`, once the mappers have said which of them there are."""
    tables.attach(ROLE_LISTS, BARE_NAMES)
    tables.run("""
        CREATE VIEW dependents AS
        FROM role_lists UNION ALL FROM bare_names UNION ALL SELECT DISTINCT funder, number, iri, '' FROM grants
    """)


def redirect_dependents(tables: Tables, published: list[Redirect], base: str, earlier_base: str) -> None:
    """Adds to `redirects`, which already has those of the owners."""
    tables.run(f"""
        CREATE TABLE moved_dependents AS
        WITH moved AS (
            SELECT old.stem AS old_stem, new.stem AS new_stem,
                unnest(list_intersect(split(old.endings, ' '), split(new.endings, ' '))) AS ending
            FROM earlier_dependents old LEFT JOIN redirects ON redirects.iri = old.owner
            JOIN dependents new ON new.owner = coalesce(target, old.owner) AND new.label = old.label
            WHERE old.stem != new.stem
        )
        SELECT old_stem || ending AS iri, new_stem || ending AS target FROM moved
        UNION ALL SELECT {literal(earlier_base)} || 'record/' || old.id AS earlier_iri,
            {literal(base)} || 'record/' || new.id AS present_iri
        FROM earlier_records old JOIN found_records found USING (origin) JOIN read_records new ON new.id = found.id
        WHERE earlier_iri != present_iri
            -- A database's newer version of a record is another record.
            AND NOT (old.fingerprint NOT IN ('', new.fingerprint) AND new.format IN {FORMATS_WITH_LASTING_KEYS})
    """)
    if not published and not tables.rows("FROM moved_dependents LIMIT 1"):
        return
    tables.fill(EARLIER_DEPENDENT_REDIRECTS, published)
    tables.run(f"""
        INSERT INTO redirects
        WITH present AS MATERIALIZED (
            SELECT stem || unnest(split(endings, ' ')) AS iri FROM dependents
            UNION ALL SELECT {literal(base)} || 'record/' || id FROM read_records
        ), proposed AS (
            FROM moved_dependents UNION ALL SELECT old.iri, coalesce(moved.target, old.target)
            FROM earlier_dependent_redirects old LEFT JOIN moved_dependents moved ON moved.iri = old.target
        )
        SELECT iri, min(target) FROM proposed ANTI JOIN present USING (iri) WHERE target IN (FROM present) GROUP BY iri
    """)
