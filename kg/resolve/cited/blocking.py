"""Hands workers the references and records that may be one work, a few connected components at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from kg.match.cited.description import SHORTEST_TITLE, Description, plain_number_in_sql
from kg.resolve.cited.references import COMPARED_LETTERS, number_of
from kg.resolve.components import find_components
from kg.resolve.spill.rows import as_line
from kg.resolve.spill.tables import Tables
from kg.resolve.works.corrected import CORRECTED_SUMMARIES

LINES_PER_TASK = 5000
# A block's name starts with the letter of its kind: two counterparts, an author's volume and page, or anything else.
ALIGNED_PAIR, ONE_PLACE, OTHER = "c", "p", "o"
_THINGS_PER_BLOCK = 150  # What more things share is no help in finding one.

# A paper in a book of a series is cited with the book's volume in that series.
_DESCRIPTIONS = f"""
    CREATE VIEW descriptions AS
    WITH printed AS (
        SELECT key, thing, mentions, repeats, false AS is_record, is_held,
            iri NOT NULL OR minted_from != '' AS identifies,
            doi, identifier, author_key, coauthor_key, year, title, source,
            volume, issue, page, '' AS number, label AS text, letters
        FROM reference_list
        UNION ALL
        SELECT {number_of("record.id")}, {number_of("works.iri")}, 0, 1, true, true, true,
            record.doi, '', split_part(record.authors, '|', 1), split_part(record.authors, '|', 2), record.year,
            record.title, coalesce(venue.title, ''),
            if(record.volume = '' AND venue.container != '', venue.volume, record.volume), record.issue,
            if(record.first_page = '', record.number, record.first_page), record.number,
            record.id, record.letters[:{COMPARED_LETTERS}]
        FROM ({CORRECTED_SUMMARIES}) record LEFT JOIN summaries venue ON venue.id = record.container
        LEFT JOIN members ON members.id = record.id JOIN works ON works.id = coalesce(work, record.id)
        WHERE NOT is_venue(record.format)
    )
    SELECT * REPLACE (
        {plain_number_in_sql("split_part(volume, '-', 1)")} AS volume, regexp_extract(issue, '^0*([0-9]+)', 1) AS issue,
        {plain_number_in_sql("page")} AS page, {plain_number_in_sql("number")} AS number)
    FROM printed
"""


class _Key(NamedTuple):
    """Those that meet the condition and have equal parts are a block."""

    condition: str
    parts: str
    # A block is of use only if it has a description that meets this, which is by default one with no identifier.
    sought_by: str = "doi = '' AND (is_record OR NOT is_held)"
    kind: str = OTHER


# A name key that starts with an initial, or has just two words
_BY_A_PERSON = "regexp_matches(author_key, '^(. |[^ ]+ [^ ]+$)')"

# The end of a family name is the same in "van Eck", "VANECK" and "Eck".
_KEYS = (
    _Key("family != '' AND year != ''", "family[-5:], year"),
    # This one is left where a family name is too common for the first.
    _Key("family != '' AND year != ''", "family, author_key[1], year"),
    # Two DOIs are compared only here.
    _Key("family != '' AND page != '' AND volume != ''", "family[-3:], volume, page", "true", ONE_PLACE),
    _Key("page NOT IN ('', '1') AND volume != ''", "year, volume, if(number = '', page, number)"),
    _Key("family != '' AND may_be_titled", "family[-3:], letters[:8]"),
    # Without a title, a person's reference mostly names proceedings, in which many authors meet.
    _Key(f"length(letters) >= {SHORTEST_TITLE} AND may_be_titled", "letters", f"title != '' OR NOT {_BY_A_PERSON}"),
    _Key(f"length(letters) >= {SHORTEST_TITLE} AND may_be_titled AND family = ''", f"letters[:{SHORTEST_TITLE}], year"),
    _Key("identifier != ''", "identifier", "true"),
)
_KEYED = ", ".join(
    f"if({key.condition}, {{block: hash({number}, {key.parts}), seeks: {key.sought_by}, kind: '{key.kind}'}}, NULL)"
    for number, key in enumerate(_KEYS)
)

_BLOCKS = f"""
    CREATE TABLE reference_blocks AS
    WITH keyed AS MATERIALIZED (
        FROM (
            SELECT key, thing, is_record, unnest([{_KEYED}], recursive := true) FROM (
                SELECT *, split_part(author_key, ' ', -1) AS family, title != '' OR volume = '' AS may_be_titled
                FROM descriptions WHERE identifies))
        WHERE block NOT NULL
    ), useful AS (
        SELECT block FROM keyed GROUP BY block
        HAVING min(thing) != max(thing) AND NOT bool_and(is_record) AND bool_or(seeks)
    ), small AS (
        SELECT block FROM (SELECT DISTINCT block, thing FROM keyed SEMI JOIN useful USING (block))
        GROUP BY block HAVING count(*) <= {_THINGS_PER_BLOCK}
    ), taught AS (
        SELECT DISTINCT unnest([kept, dropped]) AS key, hash(kept, dropped) AS block FROM counterparts WHERE is_sure
    )
    SELECT key, thing, kind, block FROM keyed SEMI JOIN small USING (block)
    UNION ALL SELECT key, thing, '{ALIGNED_PAIR}', block FROM taught JOIN descriptions USING (key) WHERE identifies;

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
