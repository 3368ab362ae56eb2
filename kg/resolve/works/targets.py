"""The works that records point at, by the IRIs that they have in the graph."""

from contextlib import AbstractContextManager

from kg.resolve.spill.rows import as_line
from kg.resolve.spill.tables import Tables
from kg.resolve.works.schema import IS_PREPRINT, TARGETS, KnownTarget


def linking_targets(tables: Tables) -> AbstractContextManager[None]:
    """Makes `known_targets` and `preprints`."""
    tables.attach(TARGETS)
    gathered = f"""
        SELECT record_offset, string_agg({as_line(KnownTarget)}, chr(10)) AS known_targets
        FROM target_hits WHERE $slice GROUP BY record_offset
    """
    return tables.meanwhile(f"""
        CREATE TABLE target_hits AS
        WITH aliases AS (
            FROM (SELECT unnest(string_split(aliases, ' ')) AS target, iri FROM works WHERE NOT is_venue(format))
            WHERE target NOT IN ('', iri)
        )
        SELECT record_offset, position, iri FROM (
            SELECT record_offset, unnest(range(len(split))) AS position, unnest(split) AS target
            FROM (SELECT record_offset, string_split(iris, ' ') AS split FROM targets)
        ) JOIN aliases USING (target);
        {tables.gathering("known_targets", "record_offset", gathered)};
        DROP TABLE target_hits;

        CREATE TABLE preprints AS
        WITH sides AS (SELECT id, iri, arxiv, {IS_PREPRINT} AS is_preprint FROM works), pairs AS (
            SELECT a.id AS one, b.id AS other FROM sides a JOIN sides b USING (arxiv) WHERE arxiv != ''
            UNION SELECT unnest([coalesce(a.work, one), coalesce(b.work, other)]),
                unnest([coalesce(b.work, other), coalesce(a.work, one)])
            FROM versions LEFT JOIN members a ON a.id = one LEFT JOIN members b ON b.id = other
        )
        SELECT published.id, string_agg(preprint.iri, ' ' ORDER BY preprint.iri) AS preprints
        FROM pairs JOIN sides published ON published.id = one JOIN sides preprint ON preprint.id = other
        WHERE preprint.is_preprint AND NOT published.is_preprint GROUP BY ALL
    """)
