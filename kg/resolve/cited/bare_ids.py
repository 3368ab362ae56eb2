"""Lists that give each reference as a database's own id and nothing else, as those of OpenAlex and Lens do.

Unless the graph has a record with such an id, nothing says which reference of another database it is. So where a work
has lists of several kinds, one kind is preferred, and the ids of the others count only if the graph holds their works.
"""

from kg.resolve.spill.tables import Tables
from kg.values.identifiers import OPENALEX_BASE

_LONG_ENOUGH = 0.75  # of the longest list of the work

# The kind of a reference is the database whose id it is. It is empty for a text or a DOI.
_GIVEN_AS_IRIS = f"""
    SELECT work, record_offset, NULL::BIGINT AS key, iri, iri IN (FROM held) AS is_held,
        if(iri ^@ '{OPENALEX_BASE}', 'openalex', '') AS kind
    FROM (
        SELECT work, record_offset, unnest(string_split(iris, ' ')[:reference_count]) AS iri
        FROM targets JOIN records USING (record_offset)
    )
"""
_GIVEN_AS_TEXT = """
    SELECT work, record_offset, key, NULL, is_held,
        if(identifier = 'accession:' || label, split_part(label, ':', 1), '')
    FROM cited SEMI JOIN records USING (record_offset) JOIN reference_list USING (key)
"""

_SPARE_IDS = f"""
    WITH records AS (
        SELECT work, record_offset FROM members JOIN summaries USING (id) WHERE NOT is_venue(format) AND $slice
        QUALIFY min(format) OVER (PARTITION BY work) != max(format) OVER (PARTITION BY work)
    ), held AS (
        SELECT unnest(string_split(iri || ' ' || aliases, ' ')) FROM works WHERE NOT is_venue(format)
    ), listed AS (
        $references
    ), lists AS (
        -- A list with any text is one of text, for Dimensions gives bare ids among references in full.
        SELECT work, record_offset, min(kind) AS kind, count(*) AS length,
            max(count(*)) OVER (PARTITION BY work) AS longest
        FROM listed GROUP BY work, record_offset
    ), preferred AS (
        -- Text tells most, and an id from OpenAlex is at least an address.
        SELECT work, arg_min(kind, (kind != '', kind != 'openalex', kind)) AS kind
        FROM lists WHERE length >= {_LONG_ENOUGH} * longest GROUP BY work
    ), spare AS (
        SELECT record_offset FROM lists ANTI JOIN preferred USING (work, kind) WHERE kind != ''
    )
    SELECT DISTINCT work, key, iri FROM listed SEMI JOIN spare USING (record_offset) WHERE NOT is_held
"""
_SPARE_IRIS = "SELECT work AS id, string_agg(iri, ' ') AS spare_iris FROM spare_ids WHERE $slice GROUP BY work"


def find_spare_ids(tables: Tables, has_texts: bool) -> None:
    """Makes `spare_ids` and `spare_lists`."""
    references = f"{_GIVEN_AS_IRIS} UNION ALL {_GIVEN_AS_TEXT}" if has_texts else _GIVEN_AS_IRIS
    tables.run(tables.gathering("spare_ids", "work", _SPARE_IDS.replace("$references", references)))
    tables.run(tables.gathering("spare_lists", "work", _SPARE_IRIS))
