"""Hands workers the references and records that may be one work, a few connected components at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain

from kg.match.cited.description import SHORTEST_TITLE, Description, plain_number_in_sql
from kg.resolve.cited.references import COMPARED_LETTERS, number_of
from kg.resolve.components import find_components
from kg.resolve.spill.rows import as_line
from kg.resolve.spill.tables import Tables

LINES_PER_TASK = 5000
COUNTERPARTS, ONE_PLACE, OTHER = "cpo"  # A block's name starts with its kind.
_THINGS_PER_BLOCK = 150  # What more things share is no help in finding one.

_VOLUME, _PAGE, _NUMBER = map(plain_number_in_sql, ("volume", "page", "number"))
_DESCRIPTIONS = f"""
    CREATE VIEW descriptions AS
    SELECT key, thing, mentions, false AS is_record, is_held, doi, identifier, author_key, coauthor_key, year, title,
        source, {_VOLUME} AS volume, issue, {_PAGE} AS page, '' AS number, label AS text, letters,
        iri NOT NULL OR minted_from != '' AS identifies
    FROM reference_list
    UNION ALL
    SELECT {number_of("record.id")}, {number_of("works.iri")}, 0, true, true, record.doi, '',
        split_part(record.authors, '|', 1), split_part(record.authors, '|', 2), record.year, record.title, venue,
        {plain_number_in_sql("record.volume")}, record.issue,
        {plain_number_in_sql("if(record.first_page = '', record.number, record.first_page)")},
        {plain_number_in_sql("record.number")}, record.id, letters[:{COMPARED_LETTERS}], true
    FROM summaries_with_venue record LEFT JOIN members USING (id) JOIN works ON works.id = coalesce(work, record.id)
    WHERE record.format != ''
"""

# The end of a family name is the same in "van Eck", "VANECK" and "Eck". Where a family name is too common for a
# block of its own, the one with the initial is left.
_KEYED = f"""
    SELECT key, thing, doi != '' OR is_held AND NOT is_record AS is_identified, is_record, unnest([
        if(family != '' AND year != '', hash('y', family[-5:], year), NULL),
        if(family != '' AND year != '', hash('i', family, author_key[1], year), NULL),
        if(family != '' AND page != '' AND volume != '', hash('p', family[-3:], volume, page), NULL),
        if(page NOT IN ('', '1') AND volume != '', hash('v', year, volume, if(number = '', page, number)), NULL),
        if(family != '' AND is_titled, hash('t', family[-3:], letters[:8]), NULL),
        if(length(letters) >= {SHORTEST_TITLE} AND is_titled, hash('u', letters[:if(family = '', 12, 24)]), NULL),
        if(length(letters) >= {COMPARED_LETTERS} AND is_titled AND family = '', hash('u', letters), NULL),
        if(identifier != '', hash(identifier), NULL)
    ]) AS block, unnest([false, false, true, false, false, false, false, false]) AS is_one_place
    FROM (
        SELECT *, split_part(author_key, ' ', -1) AS family, title != '' OR volume = '' AS is_titled
        FROM descriptions WHERE identifies)
"""

# A block is of use if it has a reference without an identifier. Two DOIs are compared only if they have one place.
_BLOCKS = f"""
    CREATE TABLE reference_blocks AS
    WITH keyed AS MATERIALIZED (FROM ({_KEYED}) WHERE block NOT NULL), useful AS (
        SELECT block FROM keyed GROUP BY block
        HAVING min(thing) != max(thing) AND NOT bool_and(is_record)
            AND (bool_or(is_one_place) OR NOT bool_and(is_identified))
    ), small AS (
        FROM keyed SEMI JOIN useful USING (block)
        QUALIFY count(DISTINCT thing) OVER (PARTITION BY block) <= {_THINGS_PER_BLOCK}
    ), taught AS (
        SELECT DISTINCT unnest([kept, dropped]) AS key, hash(kept, dropped) AS block FROM counterparts WHERE is_sure
    )
    SELECT key, thing, if(is_one_place, '{ONE_PLACE}', '{OTHER}') AS kind, block FROM small
    UNION ALL SELECT key, thing, '{COUNTERPARTS}', block FROM taught JOIN descriptions USING (key) WHERE identifies;

    CREATE TABLE reference_links AS
    SELECT DISTINCT min(thing) OVER (PARTITION BY block) AS one, thing AS other FROM reference_blocks
    QUALIFY one != other
"""


def describe(tables: Tables) -> None:
    """Makes `descriptions`."""
    tables.run(_DESCRIPTIONS)


def components(tables: Tables) -> Iterator[list[tuple[str, str]]]:
    """Batches of descriptions as lines, each with the names of its blocks."""
    tables.run(_BLOCKS)
    find_components(tables, "reference_links")
    select = f"""
        WITH own AS (SELECT id AS thing, component FROM components WHERE {{}})
        SELECT component, {as_line(Description)}, coalesce(blocks, '') FROM descriptions JOIN own USING (thing)
        LEFT JOIN (
            SELECT key, string_agg(kind || block, ' ') AS blocks FROM reference_blocks SEMI JOIN own USING (thing)
            GROUP BY key
        ) USING (key) ORDER BY component
    """
    yield from whole_groups(tables, select, "component")
    tables.run("DROP TABLE reference_blocks; DROP TABLE reference_links")


def whole_groups(tables: Tables, select: str, column: str) -> Iterator[list[tuple[str, str]]]:
    """Batches of a query's rows without their first column, by which they are ordered. No group is cut in two."""
    batch: list[tuple[str, str]] = []
    last = None
    batches: Iterable[Iterator[list[tuple[object, str, str]]]] = (
        tables.batches(select.format(condition), LINES_PER_TASK) for condition in tables.slices(column)
    )
    for group, line, more in chain.from_iterable(chain.from_iterable(batches)):
        if group != last and len(batch) >= LINES_PER_TASK:
            yield batch
            batch = []
        batch.append((line, more))
        last = group
    if batch:
        yield batch
