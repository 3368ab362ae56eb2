"""Gathers the mentions that may be one person into blocks, and has workers resolve each."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from kg.model.iris import mint
from kg.resolve.context import Linking
from kg.resolve.people.clusters import PersonCluster
from kg.resolve.people.corrections import Parting
from kg.resolve.people.growing import Block
from kg.resolve.people.parting import inferred_block
from kg.resolve.people.schema import (
    ASSIGNMENTS,
    PERSON_CLOSE_CALLS,
    PERSON_JOINS,
    Assignment,
    BlockMention,
    MentionPair,
)
from kg.resolve.people.surroundings import reading_traits, save_surroundings
from kg.resolve.spill.rows import as_line, parse_lines
from kg.resolve.spill.tables import Tables

_BLOCKS_PER_TASK = 200

# A block is all names with one initial and one last word, as "a quill". A name that seems to be another way to write
# one in a different block moves there: a double family name to its first half, and a swapped name to the usual order.
# A double name takes its initials along, or "M. García Márquez" would never meet "María García Márquez".
NAMES = """
    CREATE TABLE names AS
    WITH listed AS (
        SELECT name_key, count(*) AS uses, string_split(name_key, ' ') AS words, words[1] AS first, words[-1] AS last,
            first[1] || ' ' || if(length(last) > 5, regexp_replace(last, '([aou])e', '\\1', 'g'), last) AS block
        FROM mentions SEMI JOIN works USING (record_offset) WHERE name_key != '' GROUP BY name_key
    ), halves AS (
        SELECT long.block AS former_block, long.words[-2] AS half, min(short.block) AS block,
            list(long.first) AS firsts
        FROM listed long
        JOIN listed short ON short.first = long.first AND short.last = long.words[-2]
        ANTI JOIN (FROM listed WHERE len(words) = 2) plain ON plain.first = long.first AND plain.last = long.last
        WHERE len(long.words) > 2 AND length(long.first) > 1 AND length(short.last) > 3 GROUP BY ALL
    ), swaps AS (
        SELECT odd.name_key, usual.block FROM listed odd
        JOIN listed usual ON usual.name_key = array_to_string(odd.words[2:], ' ') || ' ' || odd.first
        WHERE length(odd.first) > 1 AND length(odd.last) > 1 AND (odd.uses, odd.name_key) < (usual.uses, usual.name_key)
    )
    SELECT name_key, first, coalesce(halves.block, swaps.block, listed.block) AS block,
        length(first) = 1 OR swaps.block NOT NULL AS fits_any_start
    FROM listed LEFT JOIN swaps USING (name_key)
    LEFT JOIN halves ON former_block = listed.block AND half = words[-2] AND len(words) > 2
        AND (length(first) = 1 OR list_contains(firsts, first))
"""


def join_by_evidence(linking: Linking, partings: list[Parting]) -> None:
    """Makes `assignments`, `person_joins` and `person_close_calls`."""
    tables = linking.tables
    task = partial(_resolve_blocks, tables.folder, linking.base, partings)
    list(linking.run(task, enumerate(_blocks(tables) if linking.by_likeness else ())))
    tables.run("DROP TABLE IF EXISTS block_mentions")
    tables.attach(ASSIGNMENTS, PERSON_JOINS, PERSON_CLOSE_CALLS)


def _blocks(tables: Tables) -> Iterator[list[tuple[str]]]:
    has_two_registries = "EXISTS (FROM mentions WHERE orcid != '' OR openalex != '')"
    columns = ", ".join(name for name in BlockMention.__struct_fields__ if name != "venue_offset")
    tables.run(f"""
        CREATE TABLE block_mentions AS
        WITH blocked AS NOT MATERIALIZED (
            FROM identified JOIN names USING (name_key)
        ), wanted AS (
            -- A mention matters only if one with a like name has no identifier, or only one from Scopus, which says
            -- nothing about the other registries.
            SELECT DISTINCT block, if(fits_any_start, '', first[:3]) AS start
            FROM blocked WHERE identity = '' OR (identity = scopus AND {has_two_registries})
        )
        SELECT block, venue_key, {columns}
        FROM blocked SEMI JOIN wanted ON wanted.block = blocked.block AND (fits_any_start OR starts_with(first, start))
        QUALIFY count(*) OVER (PARTITION BY block) > 1
    """)
    save_surroundings(tables)
    gathered = f"""
        SELECT string_agg({as_line(BlockMention)}, chr(10)) FROM block_mentions JOIN venue_offsets USING (venue_key)
        WHERE {{}} GROUP BY block
    """
    return chain.from_iterable(
        tables.batches(gathered.format(each), _BLOCKS_PER_TASK) for each in tables.slices("block")
    )


def _resolve_blocks(folder: str, base: str, partings: list[Parting], task: tuple[int, list[tuple[str]]]) -> None:
    number, blocks = task
    assignments: list[Assignment] = []
    joins: list[MentionPair] = []
    close_calls: list[MentionPair] = []
    with reading_traits(folder) as traits_of:
        for (lines,) in blocks:
            block, parted = inferred_block(parse_lines(BlockMention, lines), traits_of, partings)
            assignments += _assignments(block, parted, base)
            joins += block.joins
            close_calls += block.close_calls
    ASSIGNMENTS.save(folder, number, assignments)
    PERSON_JOINS.save(folder, number, joins)
    PERSON_CLOSE_CALLS.save(folder, number, close_calls)


def _assignments(block: Block, parted: set[PersonCluster], base: str) -> Iterator[Assignment]:
    for person in block.people.distinct():
        if len(person.members) > 1 or person in parted:
            iri = person.identity or _minted(base, person, is_parted=person in parted)
            for each in person.members:
                if each.identity != iri:
                    yield Assignment(each.record_offset, each.position, iri=iri, former_identity=each.identity)


def _minted(base: str, person: PersonCluster, is_parted: bool) -> str:
    """A person is named after the earliest mention, so that new papers change nothing.

    The smaller side of a split gives that name up, so that the earlier IRI can lead to the larger.
    """
    earliest = min(person.members, key=lambda mention: mention.order)
    return mint(base, "person", earliest.seat, "parted") if is_parted else mint(base, "person", earliest.seat)
