"""Conference series: proceedings with one dblp key prefix, or with one name across years."""

from kg.model.records import Kind
from kg.resolve.spill.tables import Tables


def link_series(tables: Tables) -> None:
    """Makes `series`: each proceedings' id, with its series' IRI and title."""
    tables.run(f"""
        CREATE TABLE series AS
        WITH prefixes AS (
            SELECT id, container, regexp_extract(dblp, '/rec/conf/([^/]+)/', 1) AS prefix FROM works WHERE prefix != ''
        ), proceedings AS (
            SELECT id, year, series, coalesce(own.prefix, papers.prefix) AS prefix
            FROM works LEFT JOIN prefixes own USING (id)
            LEFT JOIN (SELECT container AS id, min(prefix) AS prefix FROM prefixes GROUP BY ALL) papers USING (id)
            WHERE kind = '{Kind.PROCEEDINGS}'
        )
        SELECT id, mint('series', 'conf/' || prefix) AS iri, upper(prefix) AS title
        FROM proceedings WHERE prefix NOT NULL
        UNION ALL
        SELECT id, mint('series', lower(series)), min(series) OVER same
        FROM proceedings WHERE prefix IS NULL AND series != '' AND year != ''
        WINDOW same AS (PARTITION BY lower(series)) QUALIFY min(year) OVER same < max(year) OVER same
    """)
