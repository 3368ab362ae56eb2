"""From the mentions of people in works to `people`, and to `holders`: who holds each role."""

from contextlib import AbstractContextManager, closing
from functools import partial
from itertools import chain

from msgspec import Struct

from kg.link.context import Linking
from kg.link.decisions import MentionVerdict, mention_verdicts
from kg.link.evidence import MentionPair
from kg.link.iris import mint
from kg.link.namesakes import Namesakes
from kg.link.person_evidence import BY_DECISION, Seen
from kg.link.rows import Mention
from kg.records import Kind
from kg.spill.tables import RowWriter, Tables, literal
from kg.values.identifiers import ORCID_BASE

_BLOCKS_PER_TASK = 200
_MENTIONS = """
    SELECT *, name_key[1] || split_part(name_key, ' ', -1) AS block, split_part(name_key, ' ', 1) AS first_name
    FROM {} WHERE name != '' OR orcid != '' OR openalex != ''
"""

# The name is the profile's, else the fullest printed one, accents included; then the commonest.
_PEOPLE = """
    WITH forms AS (
        SELECT iri, shown, profile_name != '' AS is_profile, aliases,
            max(if(family != '' AND name = shown, given || chr(9) || family, '')) AS parts,
            count(*) AS uses, bool_and(own_iri = '') AS name_only
        FROM (SELECT *, coalesce(nullif(profile_name, ''), name) AS shown FROM resolved WHERE $slice) GROUP BY ALL
    )
    SELECT iri, arg_max(
            [shown, parts], (is_profile, shown != upper(shown), if(is_profile, 0, strlen(shown)), uses, shown, parts)
        ) AS best,
        string_agg(aliases, ' ') AS aliases, bool_and(name_only) AS name_only
    FROM forms GROUP BY iri
"""
# Only where the record alone does not tell: the person's IRI, and whether the printed name is another.
_HOLDERS = """
    SELECT place, string_agg(position || ' ' || iri || ' ' || (name != best[1])::INTEGER, ' ') AS holders
    FROM resolved JOIN people USING (iri) WHERE $slice AND (iri != own_iri OR name != best[1]) GROUP BY place
"""


class _Assigned(Struct):
    place: int
    position: int
    iri: str
    was: str  # its identity until now


def loading_mentions(tables: Tables) -> AbstractContextManager[None]:
    """Those of the records as they were read, which need not wait for the works to be linked."""
    tables.attach("read_mentions", Mention)
    return tables.meanwhile(f"CREATE TABLE mentions AS {_MENTIONS.format('read_mentions')}")


def link_people(linking: Linking) -> None:
    tables = linking.tables
    tables.attach("merged_mentions", Mention)
    tables.run(f"""
        INSERT INTO mentions {_MENTIONS.format("merged_mentions")};

        -- A profile that mixes two ORCIDs lends neither to its other mentions.
        CREATE TABLE profiles AS
        SELECT openalex, if(min(orcid) = max(orcid), min(orcid), '') AS only_orcid
        FROM mentions SEMI JOIN works USING (place) WHERE openalex != '' AND orcid != '' GROUP BY ALL;

        CREATE VIEW identified AS
        SELECT mentions.* REPLACE (if(only_orcid = '', '', openalex) AS openalex), works.id AS work,
            coalesce('{ORCID_BASE}' || nullif(orcid, ''), openalex) AS own_iri,
            coalesce('{ORCID_BASE}' || nullif(only_orcid, ''), own_iri) AS identity
        FROM mentions JOIN works USING (place) LEFT JOIN profiles USING (openalex)
    """)
    _find_namesakes(linking)
    tables.run("""
        CREATE TABLE resolved AS
        WITH renamed AS (
            -- A verdict may join two people who both have identifiers.
            SELECT was AS identity, max(iri) AS renamed FROM assigned WHERE was != '' GROUP BY ALL
        )
        SELECT place, position, name, given, family, profile_name, own_iri,
            if(renamed IS NULL, openalex, openalex || ' ' || identity) AS aliases,
            coalesce(renamed, iri, nullif(identity, ''), mint('person', work || '|' || position)) AS iri
        FROM identified LEFT JOIN assigned USING (place, position) LEFT JOIN renamed USING (identity)
    """)
    tables.run(tables.gathering("people", "iri", _PEOPLE))
    tables.run(tables.gathering("holders", "place", _HOLDERS))


def _find_namesakes(linking: Linking) -> None:
    """Makes `assigned`, `person_joins` and `person_close_calls`."""
    tables = linking.tables
    verdicts, joined_blocks = mention_verdicts(linking)
    renames = "".join(f" WHEN {literal(block)} THEN {literal(into)}" for block, into in joined_blocks.items())
    block = f"CASE block {renames} ELSE block END" if renames else "block"
    decided = ", ".join(map(literal, {"", *joined_blocks.values()}))
    tables.run(f"""
        CREATE TABLE namesakes AS
        WITH blocked AS NOT MATERIALIZED (
            SELECT * REPLACE ({block} AS block) FROM identified WHERE name_key != ''
        ), wanted AS (
            SELECT DISTINCT block, if(length(first_name) > 1 AND block NOT IN ({decided}), first_name[:3], '') AS start
            FROM blocked WHERE (identity = '' AND {linking.infers}) OR block IN ({decided})
        ), settings AS (
            -- A conference series or a journal is evidence; a repository or a publisher's book series is not.
            SELECT work.id AS work, work.authors, work.topic, coalesce(series.iri, if(venue.kind IN (
                '{Kind.JOURNAL}', '{Kind.PROCEEDINGS}', '{Kind.BOOK}'), venue.id, '')) AS venue
            FROM works work LEFT JOIN works venue ON venue.id = work.container
            LEFT JOIN series ON series.id = if(work.kind = '{Kind.PROCEEDINGS}', work.id, venue.id)
        )
        SELECT block, concat_ws(
            chr(9), work, position, place, role, identity, name_key, affiliations, venue, topic, authors) AS seen
        FROM blocked SEMI JOIN wanted ON wanted.block = blocked.block
            AND (length(first_name) = 1 OR starts_with(first_name, start))
        JOIN settings USING (work)
    """)
    gathered = "SELECT string_agg(seen, chr(10)) FROM namesakes WHERE {} GROUP BY block HAVING count(*) > 1"
    blocks = chain.from_iterable(
        tables.batches(gathered.format(each), _BLOCKS_PER_TASK) for each in tables.slices("block")
    )
    task = partial(_resolve_blocks, tables.folder, linking.base, linking.infers, verdicts)
    list(linking.run(task, enumerate(blocks)))
    tables.run("DROP TABLE namesakes")
    tables.attach("assigned", _Assigned)
    tables.attach("person_joins", MentionPair)
    tables.attach("person_close_calls", MentionPair)


def _resolve_blocks(
    folder: str, base: str, infers: bool, verdicts: list[MentionVerdict], task: tuple[int, list[tuple[str]]]
) -> None:
    number, blocks = task
    with (
        closing(RowWriter(folder, "assigned", number)) as assigned,
        closing(RowWriter(folder, "person_joins", number)) as joins,
        closing(RowWriter(folder, "person_close_calls", number)) as close_calls,
    ):
        for (block,) in blocks:
            namesakes = Namesakes([Seen._make(line.split("\t")) for line in block.split("\n")])
            if verdicts:
                _apply(verdicts, namesakes)
            if infers:
                namesakes.infer()
            for person in namesakes.people:
                if not person.into and len(person.mentions) > 1:
                    iri = person.identity or mint(base, "person", *min(person.mentions)[:2])
                    for mention in person.mentions:
                        if mention.identity != iri:
                            assigned.add_line(f"{mention.place}\t{mention.position}\t{iri}\t{mention.identity}\n")
            for one, other, evidence in namesakes.joins:
                joins.add_line(f"{one.place}\t{one.position}\t{other.place}\t{other.position}\t0\t{evidence}\n")
            for one, other, weight, evidence in namesakes.close_calls:
                close_calls.add_line(
                    f"{one.place}\t{one.position}\t{other.place}\t{other.position}\t{weight}\t{evidence}\n"
                )


def _apply(verdicts: list[MentionVerdict], namesakes: Namesakes) -> None:
    found = {
        (int(each.place), int(each.position)): (each, person) for person in namesakes.people for each in person.mentions
    }
    for verdict in verdicts:
        if verdict.one in found and verdict.other in found:
            if not verdict.is_same:
                namesakes.kept_apart.append((found[verdict.one][1], found[verdict.other][1]))
            elif not namesakes.are_kept_apart(found[verdict.one][1].root(), found[verdict.other][1].root()):
                namesakes.join(*found[verdict.one], *found[verdict.other], BY_DECISION)
