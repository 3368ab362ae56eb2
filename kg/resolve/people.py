"""From the mentions of people in works to `people`, and to `holders`: who holds each role."""

from contextlib import AbstractContextManager
from functools import partial
from itertools import chain

from kg.match.person_evidence import Namesake
from kg.model.iris import mint
from kg.model.records import Kind
from kg.resolve import schema
from kg.resolve.context import Linking
from kg.resolve.namesakes import Block, PersonCluster
from kg.resolve.person_corrections import MentionCorrection, mention_corrections
from kg.resolve.schema import Assignment, Holder, MentionPair
from kg.resolve.spill.rows import as_line, parse_lines
from kg.resolve.spill.tables import Tables, literal
from kg.values.identifiers import ORCID_BASE

_BLOCKS_PER_TASK = 200
# A block is all mentions with one first initial and one last word.
_MENTIONS = """
    SELECT *, name_key[1] || split_part(name_key, ' ', -1) AS block, split_part(name_key, ' ', 1) AS first_name,
        false AS is_detached
    FROM {} WHERE name != '' OR orcid != '' OR openalex != ''
"""
# A profile that mixes two ORCIDs lends neither to its other mentions.
_PROFILES = """
    CREATE OR REPLACE TABLE profiles AS
    SELECT openalex, if(min(orcid) = max(orcid), min(orcid), '') AS only_orcid
    FROM mentions SEMI JOIN works USING (record_offset) WHERE openalex != '' AND orcid != '' AND NOT is_detached
    GROUP BY ALL
"""
# A person goes by the name on the profile, or else by the fullest printed name, or else by the commonest.
_PEOPLE = """
    WITH forms AS (
        SELECT iri, shown, profile_name != '' AS is_profile, aliases,
            max(if(family != '' AND name = shown, given || chr(9) || family, '')) AS parts,
            count(*) AS uses, bool_and(identity = '') AS name_only
        FROM (SELECT *, coalesce(nullif(profile_name, ''), name) AS shown FROM resolved WHERE $slice) GROUP BY ALL
    ), chosen AS (
        SELECT iri, string_agg(aliases, ' ') AS aliases, bool_and(name_only) AS name_only, arg_max(
            [shown, parts], (is_profile, shown != upper(shown), if(is_profile, 0, strlen(shown)), uses, shown, parts)
        ) AS best
        FROM forms GROUP BY iri
    )
    SELECT iri, best[1] AS name, split_part(best[2], chr(9), 1) AS given, split_part(best[2], chr(9), 2) AS family,
        aliases, name_only
    FROM chosen
"""
_HOLDERS = f"""
    SELECT record_offset, string_agg({as_line(Holder)}, chr(10)) AS holders FROM (
        SELECT record_offset, position, iri, resolved.name != people.name AS printed_otherwise
        FROM resolved JOIN people USING (iri) WHERE $slice AND (iri != own_iri OR resolved.name != people.name)
    ) GROUP BY record_offset
"""


def loading_mentions(tables: Tables) -> AbstractContextManager[None]:
    """Loads the mentions of the records as they were read, which need not wait for the works to be linked."""
    tables.attach(schema.READ_MENTIONS)
    return tables.meanwhile(f"CREATE TABLE mentions AS {_MENTIONS.format('read_mentions')}")


def link_people(linking: Linking) -> None:
    tables = linking.tables
    tables.attach(schema.MERGED_MENTIONS)
    tables.run(f"""
        INSERT INTO mentions {_MENTIONS.format("merged_mentions")};
        {_PROFILES};
        CREATE TABLE repeated_names AS
        SELECT record_offset, position,
            row_number() OVER (PARTITION BY record_offset, name_key ORDER BY position) AS repeat
        FROM mentions SEMI JOIN (
            SELECT record_offset, name_key FROM mentions GROUP BY ALL HAVING count(*) > 1
        ) USING (record_offset, name_key);

        -- own_iri is what the mention's own identifiers say. identity adds its profile's ORCID, and heeds decisions.
        CREATE VIEW identified AS
        SELECT mentions.* REPLACE (if(only_orcid = '' OR is_detached, '', openalex) AS openalex,
                if(is_detached, '', profile_name) AS profile_name),
            works.id AS work, coalesce('{ORCID_BASE}' || nullif(orcid, ''), openalex) AS own_iri,
            if(is_detached, '', coalesce('{ORCID_BASE}' || nullif(only_orcid, ''), own_iri)) AS identity,
            anchor || '|' || name_key || '|' || coalesce(repeat, 1) AS seat
        FROM mentions JOIN works USING (record_offset) LEFT JOIN profiles USING (openalex)
        LEFT JOIN repeated_names USING (record_offset, position)
    """)
    corrections, joined_blocks = mention_corrections(linking)
    if detached := [each.one for each in corrections if each.detaches]:
        seats = ", ".join(f"({each.record_offset}, {each.position})" for each in detached)
        tables.run(f"UPDATE mentions SET is_detached = true WHERE (record_offset, position) IN ({seats}); {_PROFILES}")
    _join_namesakes(linking, corrections, joined_blocks)
    tables.run("""
        CREATE TABLE resolved AS
        WITH renamed AS (
            -- A decision may join two people who both have identifiers.
            SELECT former_identity AS identity, max(iri) AS renamed FROM assignments WHERE former_identity != ''
            GROUP BY ALL
        )
        SELECT record_offset, position, name, name_key, given, family, profile_name, own_iri, identity,
            if(renamed IS NULL, openalex, openalex || ' ' || identity) AS aliases,
            coalesce(renamed, iri, nullif(identity, ''), mint('person', seat)) AS iri
        FROM identified LEFT JOIN assignments USING (record_offset, position) LEFT JOIN renamed USING (identity)
    """)
    tables.run(tables.gathering("people", "iri", _PEOPLE))
    tables.run(tables.gathering("holders", "record_offset", _HOLDERS))


def _join_namesakes(linking: Linking, corrections: list[MentionCorrection], joined_blocks: dict[str, str]) -> None:
    """Makes `assignments`, `person_joins` and `person_close_calls`."""
    tables = linking.tables
    renames = "".join(f" WHEN {literal(block)} THEN {literal(into)}" for block, into in joined_blocks.items())
    block = f"CASE block {renames} ELSE block END" if renames else "block"
    decided = ", ".join(map(literal, {"", *joined_blocks.values()}))
    tables.run(f"""
        CREATE TABLE namesakes AS
        WITH blocked AS NOT MATERIALIZED (
            SELECT * REPLACE ({block} AS block) FROM identified WHERE name_key != ''
        ), wanted AS (
            -- A block matters only if a decision is about it, or if one of its mentions has no identifier.
            SELECT DISTINCT block, if(length(first_name) > 1 AND block NOT IN ({decided}), first_name[:3], '') AS start
            FROM blocked WHERE (identity = '' AND {linking.by_likeness}) OR block IN ({decided})
        ), settings AS (
            -- A conference series or a journal is evidence; a repository or a publisher's book series is not.
            SELECT work.id AS work, work.authors AS coauthors, work.topic, work.year,
                coalesce(series.iri, if(venue.kind IN (
                '{Kind.JOURNAL}', '{Kind.PROCEEDINGS}', '{Kind.BOOK}'), venue.id, '')) AS venue
            FROM works work LEFT JOIN works venue ON venue.id = work.container
            LEFT JOIN series ON series.id = if(work.kind = '{Kind.PROCEEDINGS}', work.id, venue.id)
        )
        SELECT block, {as_line(Namesake)} AS line
        FROM blocked SEMI JOIN wanted ON wanted.block = blocked.block
            AND (length(first_name) = 1 OR starts_with(first_name, start))
        JOIN settings USING (work)
    """)
    gathered = "SELECT string_agg(line, chr(10)) FROM namesakes WHERE {} GROUP BY block HAVING count(*) > 1"
    blocks = chain.from_iterable(
        tables.batches(gathered.format(each), _BLOCKS_PER_TASK) for each in tables.slices("block")
    )
    task = partial(_resolve_blocks, tables.folder, linking.base, linking.by_likeness, corrections)
    for overruled in linking.run(task, enumerate(blocks)):
        linking.corrections.unused |= dict.fromkeys(overruled, "another decision keeps these people apart")
    tables.run("DROP TABLE namesakes")
    tables.attach(schema.ASSIGNMENTS, schema.PERSON_JOINS, schema.PERSON_CLOSE_CALLS)


def _resolve_blocks(
    folder: str, base: str, by_likeness: bool, corrections: list[MentionCorrection], task: tuple[int, list[tuple[str]]]
) -> list[int]:
    """Returns the numbers of the decisions that another decision overrules."""
    number, blocks = task
    assignments: list[Assignment] = []
    joins: list[MentionPair] = []
    close_calls: list[MentionPair] = []
    overruled: list[int] = []
    for (lines,) in blocks:
        block = Block(parse_lines(Namesake, lines))
        overruled += block.apply(corrections) if corrections else []
        if by_likeness:
            block.infer()
        parted = block.smaller_parts()
        for person in block.people.distinct():
            if len(person.members) > 1 or person in parted:
                iri = person.identity or _minted(base, person, is_parted=person in parted)
                assignments += [
                    Assignment(each.record_offset, each.position, iri=iri, former_identity=each.identity)
                    for each in person.members
                    if each.identity != iri
                ]
        joins += block.joins
        close_calls += block.close_calls
    schema.ASSIGNMENTS.save(folder, number, assignments)
    schema.PERSON_JOINS.save(folder, number, joins)
    schema.PERSON_CLOSE_CALLS.save(folder, number, close_calls)
    return overruled


def _minted(base: str, person: PersonCluster, is_parted: bool) -> str:
    """A person is named after the earliest mention, so that new papers change nothing.

    The smaller side of a split gives that name up, so that the earlier IRI can lead to the larger.
    """
    earliest = min(person.members, key=Namesake.order)
    return mint(base, "person", earliest.seat, "parted") if is_parted else mint(base, "person", earliest.seat)
