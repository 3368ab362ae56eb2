"""From cited references to the works that they mean: those in the graph, or one node for all spellings of any other."""

from kg.model.corrections import BY_DECISION, SpelledKind
from kg.resolve.cited.alignment import align_lists
from kg.resolve.cited.blocking import describe
from kg.resolve.cited.clustering import cluster_references
from kg.resolve.cited.references import load_references, number_of
from kg.resolve.cited.schema import COUNTERPARTS, JOINED_THINGS, RIVALS, CitedWork
from kg.resolve.context import Linking
from kg.resolve.spelling_verdicts import apply_verdicts
from kg.resolve.spellings import add_close_calls, add_spellings
from kg.resolve.spill.tables import Tables, literal

_KIND = SpelledKind.CITED
_MEANT = f"(SELECT key::BIGINT AS key, iri FROM spellings WHERE kind = '{_KIND}')"

# Two works may have the parts from which an IRI is minted in common. The one that is cited more keeps that IRI.
_THING_IRIS = f"""
    CREATE TABLE thing_iris AS
    WITH leaders AS (
        SELECT coalesce(leader, thing) AS thing, sum(mentions) AS mentions, count(*) AS spellings,
            min(minted_from) FILTER (thing = coalesce(leader, thing)) AS minted_from
        FROM reference_list LEFT JOIN joined_references USING (thing) WHERE iri IS NULL AND minted_from != ''
        GROUP BY ALL
    )
    SELECT thing, spellings, mint('{_KIND}', if(
        $by_likeness AND row_number() OVER (PARTITION BY minted_from ORDER BY mentions DESC, thing) > 1,
        minted_from || thing, minted_from)) AS iri
    FROM leaders WHERE minted_from NOT NULL
    UNION ALL SELECT thing, 1, iri FROM (
        SELECT thing, iri FROM reference_list WHERE iri NOT NULL
        UNION ALL SELECT {number_of("iri")}, iri FROM works WHERE format != ''
    ) WHERE thing IN (SELECT leader FROM joined_references UNION ALL SELECT rival FROM reference_rivals) GROUP BY ALL
"""

_SPELLINGS = f"""
    SELECT key::TEXT AS key, label || if(contains(lower(label), doi), '', ', DOI ' || doi) AS text,
        coalesce(thing_iris.iri, own.iri) AS iri, mentions,
        concat_ws(' ', if(leader NOT NULL, coalesce(own.iri, mint('{_KIND}', minted_from)), NULL),
            nullif(identifier, '')) AS identifiers,
        CASE WHEN evidence NOT NULL THEN evidence WHEN doi != '' THEN 'its DOI' WHEN is_held THEN 'its identifier'
            WHEN spellings > 1 THEN 'its own parts, which name the work' ELSE '' END AS evidence
    FROM reference_list own LEFT JOIN joined_references USING (thing)
    LEFT JOIN thing_iris ON thing_iris.thing = coalesce(leader, own.thing) WHERE own.iri NOT NULL OR minted_from != ''
"""

_CLOSE_CALLS = """
    SELECT min(key)::TEXT AS key, thing_iris.iri, '' AS name, score, evidence
    FROM reference_rivals JOIN reference_list USING (thing) JOIN thing_iris ON thing_iris.thing = rival
    GROUP BY reference_rivals.thing, thing_iris.iri, score, evidence
"""

# A reference that fits several works of the graph equally well cites them all if one list has it just as often.
# Neither the citing work nor a later one is among them.
_CITATIONS = f"""
    CREATE TABLE citations AS
    WITH tied AS (
        SELECT reference_list.key, thing_iris.iri, works.year FROM reference_rivals JOIN reference_list USING (thing)
        JOIN thing_iris ON thing_iris.thing = rival JOIN works ON works.iri = thing_iris.iri
        WHERE is_tie AND reference_list.key::TEXT NOT IN (SELECT key FROM spellings WHERE evidence = $by_decision)
    ), untied AS (
        SELECT work, record_offset, key, tied.iri
        FROM (SELECT *, count(*) AS times FROM cited SEMI JOIN tied USING (key) GROUP BY ALL)
        JOIN tied USING (key) JOIN (SELECT id AS work, iri, year FROM works) citing USING (work)
        WHERE tied.iri != citing.iri
            AND coalesce(try_cast(tied.year AS INT) <= try_cast(citing.year AS INT) + 1, true)
        QUALIFY count(*) OVER (PARTITION BY work, record_offset, key) = times
    ), replaced AS (
        SELECT work, dropped AS key FROM counterparts LEFT JOIN {_MEANT} kept ON kept.key = counterparts.kept
        LEFT JOIN {_MEANT} dropped ON dropped.key = counterparts.dropped
        WHERE (kept.iri NOT NULL OR dropped.iri IS NULL)
            AND counterparts.dropped::TEXT NOT IN (SELECT key FROM spellings WHERE evidence = $by_decision)
            AND (dropped.iri IS NULL OR dropped.iri NOT IN (SELECT iri FROM works))
    )
    SELECT DISTINCT work, iri, if(iri IS NULL, key, 0) AS unidentified FROM (
        SELECT work, key, coalesce(untied.iri, meant.iri) AS iri FROM cited ANTI JOIN replaced USING (work, key)
        LEFT JOIN {_MEANT} meant USING (key) LEFT JOIN untied USING (work, record_offset, key)
    )
"""

_CITED_LISTS = """
    SELECT work AS id, coalesce(string_agg(iri, ' '), '') AS cited, count(*) - count(iri) AS unidentified
    FROM citations WHERE $slice GROUP BY work
"""

# The label is the most frequent of the fullest spellings. Among equals, the shortest has the least clutter.
_CITED_WORKS = f"""
    WITH best AS (
        SELECT meant.iri, arg_max(key, (title != '', page != '', author != '', mentions, -length(label), key)) AS key
        FROM {_MEANT} meant JOIN reference_list USING (key)
        WHERE label != '' AND $slice GROUP BY ALL
    )
    SELECT best.iri, {", ".join(CitedWork._fields[1:])} FROM best JOIN reference_list USING (key)
    WHERE best.iri IN (SELECT iri FROM citations) AND best.iri NOT IN (SELECT iri FROM works)
"""


def link_citations(linking: Linking) -> None:
    """Makes `cited_lists` and `cited_works`."""
    tables = linking.tables
    if not load_references(linking):
        tables.run(f"""
            CREATE TABLE cited_lists (id TEXT, cited TEXT, unidentified BIGINT);
            CREATE TABLE cited_works ({", ".join(f"{name} TEXT" for name in CitedWork._fields)})
        """)
        apply_verdicts(linking, _KIND, lambda _: False)
        return
    tables.attach(COUNTERPARTS)
    if linking.by_likeness:
        describe(tables)
        align_lists(linking)
        tables.attach(COUNTERPARTS)
        cluster_references(linking)
    tables.attach(JOINED_THINGS, RIVALS)
    tables.run(_THING_IRIS.replace("$by_likeness", str(linking.by_likeness)))
    add_spellings(tables, _KIND, _SPELLINGS)
    add_close_calls(tables, _KIND, _CLOSE_CALLS)
    apply_verdicts(linking, _KIND, lambda iri: _is_a_work(tables, iri))
    tables.run(_CITATIONS.replace("$by_decision", literal(BY_DECISION)))
    tables.run(tables.gathering("cited_lists", "work", _CITED_LISTS))
    tables.run(tables.gathering("cited_works", "meant.iri", _CITED_WORKS))
    tables.run("DROP TABLE cited; DROP TABLE reference_list; DROP TABLE thing_iris; DROP TABLE citations")


def _is_a_work(tables: Tables, iri: str) -> bool:
    return bool(tables.rows(f"SELECT 1 FROM works WHERE iri = {literal(iri)} LIMIT 1"))
