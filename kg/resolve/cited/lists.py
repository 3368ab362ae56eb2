"""From what each reference means, to what each work cites and how each cited work is described."""

from kg.resolve.cited.counterparts import GIVING_WAY, PERHAPS_A_COUNTERPART
from kg.resolve.cited.schema import CitedWork
from kg.resolve.cited.ties import SETTLED_TIES
from kg.resolve.spill.tables import Tables

_CITATIONS = f"""
    CREATE TABLE citations AS
    SELECT DISTINCT work, iri, if(iri IS NULL, key, 0) AS unidentified FROM (
        SELECT work, key, coalesce(settled.iri, meanings.iri) AS iri
        FROM cited ANTI JOIN ({GIVING_WAY}) USING (work, key) ANTI JOIN spare_ids USING (work, key)
        LEFT JOIN meanings USING (key) LEFT JOIN ({SETTLED_TIES}) settled USING (work, record_offset, key)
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
    FROM meanings JOIN reference_list USING (key)
    WHERE label != '' AND evidence != {PERHAPS_A_COUNTERPART} AND $slice GROUP BY ALL
"""
_CITED_WORKS = f"""
    SELECT best.iri, {", ".join(CitedWork._fields[1:])} FROM reference_list JOIN (
        FROM best_spellings SEMI JOIN (FROM citations WHERE $slice) USING (iri) ANTI JOIN works USING (iri) WHERE $slice
    ) best USING (key)
"""


def list_citations(tables: Tables) -> None:
    """Makes `cited_lists` and `cited_works`."""
    tables.run(_CITATIONS)
    tables.run(tables.gathering("cited_lists", "work", _CITED_LISTS))
    tables.run(tables.gathering("best_spellings", "meanings.iri", _BEST_SPELLINGS))
    tables.run(tables.gathering("cited_works", "iri", _CITED_WORKS))
    for table in "cited", "reference_list", "thing_iris", "spare_ids", "citations", "best_spellings":
        tables.run(f"DROP TABLE {table}")


def list_nothing(tables: Tables) -> None:
    """Makes the same tables for an input without references."""
    tables.run(f"""
        CREATE TABLE cited_lists (id TEXT, cited TEXT, unidentified BIGINT);
        CREATE TABLE cited_works ({", ".join(f"{name} TEXT" for name in CitedWork._fields)})
    """)
