"""The works that records point at, by the IRIs that they have in the graph."""

from contextlib import AbstractContextManager

from kg.link.rows import IS_PREPRINT, Targets
from kg.spill.tables import Tables


def linking_targets(tables: Tables) -> AbstractContextManager[None]:
    """Makes `known_targets` and `preprints`."""
    tables.attach("targets", Targets)
    gathered = "SELECT place, string_agg(hit, ' ') AS known FROM hits WHERE $slice GROUP BY place"
    return tables.meanwhile(f"""
        CREATE TABLE hits AS
        WITH aliases AS (
            FROM (SELECT unnest(string_split(aliases, ' ')) AS target, iri FROM works WHERE format != '')
            WHERE target NOT IN ('', iri)
        )
        SELECT place, position || ' ' || iri AS hit FROM (
            SELECT place, unnest(range(len(split))) AS position, unnest(split) AS target
            FROM (SELECT place, string_split(iris, ' ') AS split FROM targets)
        ) JOIN aliases USING (target);
        {tables.gathering("known_targets", "place", gathered)};
        DROP TABLE hits;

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
