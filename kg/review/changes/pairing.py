"""Which work of an old graph has become which work of the new one."""

from kg.resolve.spill.tables import Tables
from kg.review.changes.fields import Totals

_ALONE_OF_ITS_LIKENESS = "likeness != 0 QUALIFY count(*) OVER (PARTITION BY likeness) = 1"
_SUCCESSORS = f"""
    CREATE TABLE successors AS
    WITH led AS MATERIALIZED (
        SELECT iri, likeness, coalesce(itself, target, heir) AS successor
        FROM earlier_works LEFT JOIN (SELECT iri, iri AS itself FROM outlines) USING (iri)
        LEFT JOIN (FROM redirects WHERE target IN (SELECT iri FROM outlines)) USING (iri)
        LEFT JOIN (SELECT iri, min(target) AS heir FROM heirs GROUP BY iri) USING (iri)
    ), twins AS (
        -- No redirect leads from a DOI that was replaced, since that DOI may be another work's.
        SELECT gone.iri, come.iri AS twin
        FROM (FROM led WHERE successor IS NULL AND {_ALONE_OF_ITS_LIKENESS}) gone
        JOIN (
            FROM outlines WHERE iri NOT IN (SELECT successor FROM led WHERE successor NOT NULL)
                AND {_ALONE_OF_ITS_LIKENESS}
        ) come USING (likeness)
    )
    SELECT *, successor NOT NULL AND row_number() OVER (PARTITION BY successor ORDER BY iri != successor, iri) = 1
        AS is_first
    FROM (SELECT iri, coalesce(successor, twin) AS successor FROM led LEFT JOIN twins USING (iri))
"""
_COUNTS = """
    SELECT (SELECT count(*) FROM outlines) - count(*) FILTER (is_first), count(*) - count(successor),
        count(successor) - count(*) FILTER (is_first)
    FROM successors
"""


def pair_works(tables: Tables) -> Totals:
    """Makes `successors` from `earlier_works`, `outlines`, `redirects` and `heirs`. Changed works are not counted."""
    tables.run(_SUCCESSORS)
    [(added, removed, merged)] = tables.rows(_COUNTS)
    return Totals(added, removed, merged, changed=None)
