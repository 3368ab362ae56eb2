"""From what each reference means, to what each work cites and how each cited work is described."""

from kg.model.corrections import BY_DECISION, SpelledKind
from kg.resolve.cited.schema import CitedWork
from kg.resolve.spill.tables import Tables, literal

_MEANINGS = f"""
    CREATE VIEW meanings AS
    SELECT key::BIGINT AS key, iri, evidence = {literal(BY_DECISION)} AS is_decided
    FROM spellings WHERE kind = '{SpelledKind.CITED}'
"""

# A reference that fits several works of the graph equally well cites them all in a list that has it as often as there
# are such works. Neither the citing work nor a later one is among them. If some list has it more often still, some of
# those works are outside the graph, and only a list that has it as often as that one is sure to cite ours.
_SETTLED_TIES = """
    WITH tied AS (
        SELECT own.key, works.iri, works.year, repeats, count(*) OVER (PARTITION BY own.key) AS held
        FROM reference_rivals JOIN reference_list own USING (thing)
        JOIN thing_iris ON thing_iris.thing = rival JOIN works ON works.iri = thing_iris.iri
        WHERE is_tie AND own.key NOT IN (SELECT key FROM meanings WHERE is_decided)
    )
    SELECT work, record_offset, key, tied.iri
    FROM (SELECT *, count(*) AS times FROM cited SEMI JOIN tied USING (key) GROUP BY ALL)
    JOIN tied USING (key) JOIN (SELECT id AS work, iri, year FROM works) citing USING (work)
    WHERE tied.iri != citing.iri AND (held >= repeats OR times = repeats)
        AND coalesce(try_cast(tied.year AS INT) <= try_cast(citing.year AS INT) + 1, true)
    QUALIFY count(*) OVER (PARTITION BY work, record_offset, key) <= times
"""

# Of two counterparts, the one that tells more stands for both. No verdict, and no work of the graph, gives way.
_REPLACED = """
    SELECT work, counterparts.dropped AS key FROM counterparts
    LEFT JOIN meanings kept ON kept.key = counterparts.kept
    LEFT JOIN meanings dropped ON dropped.key = counterparts.dropped
    WHERE dropped.iri IS NULL
        OR NOT (kept.iri IS NULL OR kept.is_decided OR dropped.is_decided OR dropped.iri IN (SELECT iri FROM works))
"""

_CITATIONS = f"""
    CREATE TABLE citations AS
    SELECT DISTINCT work, iri, if(iri IS NULL, key, 0) AS unidentified FROM (
        SELECT work, key, coalesce(settled.iri, meanings.iri) AS iri
        FROM cited ANTI JOIN ({_REPLACED}) USING (work, key) LEFT JOIN meanings USING (key)
        LEFT JOIN ({_SETTLED_TIES}) settled USING (work, record_offset, key)
    )
"""

_CITED_LISTS = """
    SELECT work AS id, coalesce(string_agg(iri, ' '), '') AS cited, count(*) - count(iri) AS unidentified
    FROM citations WHERE $slice GROUP BY work
"""

# The label is the most frequent of the fullest spellings. Among equals, the shortest has the least clutter. The merit
# is one number with the key at its end, because DuckDB cannot spill what `arg_max` keeps.
_FULLNESS = "8 * (title != '')::INT + 4 * (page != '')::INT + 2 * (author != '')::INT + (year != '')::INT"
_MERIT = f"((({_FULLNESS}) * {1 << 32} + mentions) * 1000 - length(label))::HUGEINT * {1 << 63} + key"
_BEST_SPELLINGS = f"""
    SELECT meanings.iri, (max({_MERIT}) % {1 << 63})::BIGINT AS key
    FROM meanings JOIN reference_list USING (key) WHERE label != '' AND $slice GROUP BY ALL
"""
_CITED_WORKS = f"""
    SELECT best.iri, {", ".join(CitedWork._fields[1:])} FROM reference_list JOIN (
        FROM best_spellings SEMI JOIN (FROM citations WHERE $slice) USING (iri) ANTI JOIN works USING (iri) WHERE $slice
    ) best USING (key)
"""


def list_citations(tables: Tables) -> None:
    """Makes `cited_lists` and `cited_works`."""
    tables.run(f"{_MEANINGS}; {_CITATIONS}")
    tables.run(tables.gathering("cited_lists", "work", _CITED_LISTS))
    tables.run(tables.gathering("best_spellings", "meanings.iri", _BEST_SPELLINGS))
    tables.run(tables.gathering("cited_works", "iri", _CITED_WORKS))
    for table in "cited", "reference_list", "thing_iris", "citations", "best_spellings":
        tables.run(f"DROP TABLE {table}")


def list_nothing(tables: Tables) -> None:
    """Makes the same tables for an input without references."""
    tables.run(f"""
        CREATE TABLE cited_lists (id TEXT, cited TEXT, unidentified BIGINT);
        CREATE TABLE cited_works ({", ".join(f"{name} TEXT" for name in CitedWork._fields)})
    """)
