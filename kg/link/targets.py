"""The works that records point at, by the IRIs that they have in the graph."""

from contextlib import AbstractContextManager

from kg.link.rows import Targets
from kg.records import Kind
from kg.spill.tables import Tables


def linking_targets(tables: Tables) -> AbstractContextManager[None]:
    """Makes `known_targets` and `preprints`."""
    tables.attach("targets", Targets)
    return tables.meanwhile(f"""
        CREATE TABLE known_targets AS
        WITH aliases AS (
            FROM (SELECT unnest(string_split(aliases, ' ')) AS target, iri FROM works WHERE format != '')
            WHERE target NOT IN ('', iri)
        )
        SELECT place, string_agg(target || ' ' || iri, ' ') AS known
        FROM (SELECT place, unnest(string_split(iris, ' ')) AS target FROM targets) JOIN aliases USING (target)
        GROUP BY place;

        CREATE TABLE preprints AS
        WITH on_arxiv AS (
            SELECT id, iri, arxiv, kind = '{Kind.PREPRINT}' OR starts_with(doi, '10.48550/') AS is_preprint
            FROM works WHERE arxiv != ''
        )
        SELECT published.id, string_agg(preprint.iri, ' ' ORDER BY preprint.iri) AS preprints
        FROM on_arxiv published JOIN on_arxiv preprint USING (arxiv)
        WHERE preprint.is_preprint AND NOT published.is_preprint GROUP BY ALL
    """)
