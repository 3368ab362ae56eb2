"""From the mentions of people in works to `people`, and to `holders`: who holds each role."""

from kg.link.rows import Mention
from kg.spill.tables import Tables
from kg.values.identifiers import ORCID_BASE


def link_people(tables: Tables) -> None:
    tables.attach("mentions", Mention)
    tables.run(f"""
        CREATE TABLE named AS
        SELECT *, if(orcid = '', openalex, '{ORCID_BASE}' || orcid) AS iri
        FROM mentions SEMI JOIN works USING (place) WHERE name != '' OR iri != '';

        -- A profile that mixes two ORCIDs lends neither to its other mentions.
        CREATE TABLE profiles AS
        SELECT openalex, min(iri) AS orcid_iri, min(iri) = max(iri) AS is_clear
        FROM named WHERE openalex != '' AND orcid != '' GROUP BY ALL;

        CREATE TABLE resolved AS
        SELECT place, position, name, given, family, profile_name, iri AS own_iri,
            if(is_clear IS NOT FALSE, openalex, '') AS openalex,
            CASE WHEN iri = '' THEN mint('person', coalesce(nullif(name_key, ''), name))
                 WHEN is_clear THEN orcid_iri ELSE iri END AS iri
        FROM named LEFT JOIN profiles USING (openalex);
        DROP TABLE named;

        -- The name is the profile's, else the fullest printed one, accents included; then the commonest.
        CREATE TABLE people AS
        WITH forms AS (
            SELECT iri, coalesce(nullif(profile_name, ''), name) AS shown, profile_name != '' AS is_profile, openalex,
                max(if(family != '' AND name = shown, given || chr(9) || family, '')) AS parts,
                count(*) AS uses, bool_and(own_iri = '') AS name_only
            FROM resolved GROUP BY ALL
        )
        SELECT iri, arg_max(
                [shown, parts],
                (is_profile, shown != upper(shown), if(is_profile, 0, strlen(shown)), uses, shown, parts)
            ) AS best,
            string_agg(openalex, ' ') AS aliases, bool_and(name_only) AS name_only
        FROM forms GROUP BY iri;

        -- Only where the record alone does not tell: the person's IRI, and whether the printed name is another.
        CREATE TABLE holders AS
        SELECT place, string_agg(position || ' ' || iri || ' ' || (name != best[1])::INTEGER, ' ') AS holders
        FROM resolved JOIN people USING (iri) WHERE iri != own_iri OR name != best[1] GROUP BY place;
        DROP TABLE resolved
    """)
