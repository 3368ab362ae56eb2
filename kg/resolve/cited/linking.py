"""From cited references to the works that they mean: those in the graph, or one node for all spellings of any other."""

from functools import partial

from kg.model.corrections import BY_DECISION, SpelledKind
from kg.resolve.cited.alignment import align_lists
from kg.resolve.cited.bare_ids import find_spare_ids
from kg.resolve.cited.blocking import describe
from kg.resolve.cited.clustering import cluster_references
from kg.resolve.cited.counterparts import settle_counterparts
from kg.resolve.cited.lists import list_citations, list_nothing
from kg.resolve.cited.references import load_references, number_of
from kg.resolve.cited.schema import COUNTERPARTS, JOINED_THINGS, RIVALS
from kg.resolve.context import Linking
from kg.resolve.spelling_verdicts import apply_verdicts
from kg.resolve.spellings import add_close_calls, add_spellings
from kg.resolve.spill.tables import Tables, literal
from kg.values.identifiers import ARXIV_DOI

_KIND = SpelledKind.CITED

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
        UNION ALL SELECT {number_of("iri")}, iri FROM works WHERE NOT is_venue(format)
    ) WHERE thing IN (SELECT leader FROM joined_references UNION ALL SELECT rival FROM reference_rivals) GROUP BY ALL
"""

# A label may hold its DOI, or the arXiv id from which that was made, with or without the full stop.
_SHOWS_ITS_DOI = f"contains(replace(lower(label), '.', ''), replace(replace(doi, '{ARXIV_DOI}', ''), '.', ''))"
_SPELLINGS = f"""
    SELECT key::TEXT AS key, label || if({_SHOWS_ITS_DOI}, '', ', DOI ' || doi) AS text,
        coalesce(thing_iris.iri, own.iri) AS iri, mentions,
        concat_ws(' ', if(leader NOT NULL, coalesce(own.iri, mint('{_KIND}', minted_from)), NULL),
            nullif(identifier, '')) AS identifiers,
        CASE WHEN evidence NOT NULL THEN evidence WHEN doi != '' THEN 'its DOI' WHEN is_held THEN 'its identifier'
            WHEN spellings > 1 THEN 'its own parts, which name the work' ELSE '' END AS evidence,
        false AS is_a_guess
    FROM reference_list own LEFT JOIN joined_references USING (thing)
    LEFT JOIN thing_iris ON thing_iris.thing = coalesce(leader, own.thing) WHERE own.iri NOT NULL OR minted_from != ''
"""

_CLOSE_CALLS = """
    SELECT min(key)::TEXT AS key, thing_iris.iri, '' AS name, score, evidence
    FROM reference_rivals JOIN reference_list USING (thing) JOIN thing_iris ON thing_iris.thing = rival
    GROUP BY reference_rivals.thing, thing_iris.iri, score, evidence
"""

_MEANINGS = f"""
    CREATE VIEW meanings AS
    SELECT key::BIGINT AS key, iri, evidence, evidence = {literal(BY_DECISION)} AS is_decided
    FROM spellings WHERE kind = '{_KIND}'
"""


def link_citations(linking: Linking) -> None:
    """Makes `cited_lists`, `spare_lists` and `cited_works`."""
    tables = linking.tables
    has_any = load_references(linking)
    if has_any:
        _infer(linking)
    apply_verdicts(linking, _KIND, partial(_is_a_work, tables))
    find_spare_ids(tables, has_any)
    if has_any:
        list_citations(tables)
    else:
        list_nothing(tables)


def _infer(linking: Linking) -> None:
    tables = linking.tables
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
    tables.run(_MEANINGS)
    settle_counterparts(linking, partial(_is_a_work, tables))


def _is_a_work(tables: Tables, iri: str) -> bool:
    return bool(tables.rows(f"SELECT 1 FROM works WHERE iri = {literal(iri)} LIMIT 1"))
