"""From the mentions of people in works to `people`, and to `holders`: who holds each role."""

from contextlib import AbstractContextManager

from kg.resolve.context import Linking
from kg.resolve.people.blocks import NAMES, join_by_evidence
from kg.resolve.people.corrected import correct_people
from kg.resolve.people.corrections import mention_corrections, partings
from kg.resolve.people.misfits import detach_misfits
from kg.resolve.people.schema import MERGED_MENTIONS, READ_MENTIONS, Holder
from kg.resolve.people.surroundings import VENUE_KEY
from kg.resolve.people.verdicts import join_decided_people
from kg.resolve.spill.rows import as_line
from kg.resolve.spill.tables import Tables
from kg.values.identifiers import ORCID_BASE

_MENTIONS = "SELECT *, false AS is_detached FROM {} WHERE name != '' OR orcid != '' OR openalex != ''"
# A profile that mixes two ORCIDs lends neither to its other mentions.
_PROFILES = f"""
    CREATE OR REPLACE TABLE profiles AS
    SELECT openalex, if(min(orcid) = max(orcid), min(orcid), '') AS only_orcid
    FROM mentions SEMI JOIN works USING (record_offset) WHERE openalex != '' AND orcid != '' AND NOT is_detached
    GROUP BY ALL;

    CREATE OR REPLACE TABLE scopus_profiles AS
    SELECT scopus, min(other) AS only_other FROM (
        SELECT scopus,
            coalesce('{ORCID_BASE}' || nullif(coalesce(only_orcid, orcid), ''), nullif(openalex, '')) AS other
        FROM mentions SEMI JOIN works USING (record_offset) LEFT JOIN profiles USING (openalex)
        WHERE scopus != '' AND NOT is_detached
    ) GROUP BY ALL HAVING min(other) = max(other)
"""
_IDENTIFIED = f"""
    CREATE TABLE repeated_names AS
    SELECT record_offset, position,
        row_number() OVER (PARTITION BY record_offset, name_key ORDER BY position) AS repeat
    FROM mentions SEMI JOIN (
        SELECT record_offset, name_key FROM mentions GROUP BY ALL HAVING count(*) > 1
    ) USING (record_offset, name_key);

    -- own_iri is what the mention's own identifiers say. identity adds its profile's ORCID, and heeds decisions.
    CREATE VIEW identified AS
    SELECT mentions.* REPLACE (if(only_orcid = '' OR is_detached, '', openalex) AS openalex,
            if(is_detached, '', profile_name) AS profile_name, if(is_detached, '', scopus) AS scopus),
        works.id AS work, works.year, works.authors, {VENUE_KEY} AS venue_key,
        coalesce('{ORCID_BASE}' || nullif(orcid, ''), openalex) AS own_iri,
        if(is_detached, '',
            coalesce('{ORCID_BASE}' || nullif(only_orcid, ''), nullif(own_iri, ''), only_other, scopus)
        ) AS identity,
        anchor || '|' || name_key || '|' || coalesce(repeat, 1) AS seat
    FROM mentions JOIN works USING (record_offset) LEFT JOIN profiles USING (openalex)
    LEFT JOIN scopus_profiles USING (scopus) LEFT JOIN repeated_names USING (record_offset, position)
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
    tables.attach(READ_MENTIONS)
    return tables.meanwhile(f"CREATE TABLE mentions AS {_MENTIONS.format('read_mentions')}")


def link_people(linking: Linking) -> None:
    tables = linking.tables
    tables.attach(MERGED_MENTIONS)
    tables.run(f"INSERT INTO mentions {_MENTIONS.format('merged_mentions')}")
    detach_misfits(linking)
    tables.run(f"{_PROFILES}; {NAMES}; {_IDENTIFIED}")
    corrections = mention_corrections(linking)
    if detached := [each.one for each in corrections if each.detaches]:
        seats = ", ".join(f"({each.record_offset}, {each.position})" for each in detached)
        tables.run(f"UPDATE mentions SET is_detached = true WHERE (record_offset, position) IN ({seats}); {_PROFILES}")
    join_by_evidence(linking, partings(corrections))
    tables.run("""
        CREATE TABLE resolved AS
        WITH renamed AS (
            -- Two people who both have identifiers may have been joined.
            SELECT former_identity AS identity, max(iri) AS renamed FROM assignments WHERE former_identity != ''
            GROUP BY ALL
        )
        SELECT record_offset, position, name, name_key, given, family, profile_name, own_iri, identity,
            concat_ws(' ', openalex, nullif(scopus, ''), if(renamed NOT NULL, identity, NULL)) AS aliases,
            coalesce(renamed, iri, nullif(identity, ''), mint('person', seat)) AS iri
        FROM identified LEFT JOIN assignments USING (record_offset, position) LEFT JOIN renamed USING (identity)
    """)
    join_decided_people(linking, corrections)
    correct_people(linking)
    tables.run(tables.gathering("people", "iri", _PEOPLE))
    tables.run(tables.gathering("holders", "record_offset", _HOLDERS))
    _drop_what_writing_does_not_need(tables)


def _drop_what_writing_does_not_need(tables: Tables) -> None:
    """A build needs the most memory while it writes, and mentions take more of it than anything else."""
    tables.run("DROP VIEW identified; DROP TABLE profiles; DROP TABLE scopus_profiles; DROP TABLE names")
    for column in "given", "family", "profile_name":
        tables.run(f"ALTER TABLE mentions DROP {column}; ALTER TABLE resolved DROP {column}")
    tables.run("ALTER TABLE resolved DROP own_iri; ALTER TABLE resolved DROP aliases")
