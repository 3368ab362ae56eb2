"""Says how the input spells each venue and why, for `kg explain`, the candidates file and verdicts."""

from kg.model.corrections import BY_DECISION, SpelledKind
from kg.resolve.spellings import add_close_calls, add_spellings
from kg.resolve.spill.tables import Tables

# A volume's title alone may be that of every year: "Proceedings of SPIE, volume 8442 (2012)".
TEXT = """trim(concat(title, ', volume ' || nullif(volume, ''), ' (' || nullif(year, '') || ')'), ', ')"""
IDENTIFIERS = r"""
    concat_ws(' ', trim(aliases), array_to_string(regexp_extract_all(identifiers, 'is[sb]n:[\dX-]+'), ' '))
"""


def add_venue_spellings(tables: Tables) -> None:
    """Starts from `works`, which says what has become of each venue."""
    tables.run(f"""
        CREATE TABLE spelled_venues AS
        WITH spelled AS (
            SELECT id, {TEXT} AS text, {IDENTIFIERS} AS identifiers, mentions, coalesce(work, id) AS work
            FROM summaries JOIN venue_mentions USING (id) LEFT JOIN members USING (id)
        )
        SELECT spelled.id, works.iri || ' ' || text AS key, text, works.iri, identifiers, mentions,
            CASE WHEN volume.note = '{BY_DECISION}' THEN volume.note
                ELSE coalesce(serial.note, volume.note, '') END AS evidence,
            identifiers = '' AND NOT coalesce(serial.is_listed, false) AS is_a_guess
        FROM spelled JOIN works ON works.id = spelled.work
        LEFT JOIN serial_evidence serial ON serial.id = spelled.id
        LEFT JOIN volume_evidence volume ON volume.id = spelled.id
        WHERE text != ''
    """)
    spellings = f"""
        SELECT key, text, iri, string_agg(DISTINCT identifiers, ' ' ORDER BY identifiers) AS identifiers,
            sum(mentions) AS mentions,
            first(evidence ORDER BY evidence != '{BY_DECISION}', evidence = '', spelled_venues.mentions DESC, evidence)
                AS evidence,
            bool_and(is_a_guess AND spelled_venues.evidence != '') AS is_a_guess
        FROM spelled_venues GROUP BY key, text, iri
    """
    add_spellings(tables, SpelledKind.VENUE, spellings)
    if not tables.rows("FROM serial_close_calls LIMIT 1"):
        return
    close_calls = """
        SELECT ours.key, theirs.iri, '' AS name, score, calls.evidence FROM serial_close_calls calls
        JOIN spelled_venues ours ON ours.id = one JOIN spelled_venues theirs ON theirs.id = other
    """
    add_close_calls(tables, SpelledKind.VENUE, close_calls)
