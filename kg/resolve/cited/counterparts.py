"""Of two references that are counterparts in two lists of one paper, the one that tells less gives way."""

from itertools import product

from kg.model.corrections import SpelledKind, Verdict
from kg.resolve.cited.schema import PARTED_REFERENCES, PartedReferences
from kg.resolve.context import Linking
from kg.resolve.named_spellings import IsKnown, NamedSpellings
from kg.resolve.spellings import add_close_calls, spellings_of
from kg.resolve.spill.tables import literal

_KIND = SpelledKind.CITED
_SCORE = 50
PERHAPS_A_COUNTERPART = literal("perhaps its counterpart in two lists of one paper's references")

_MEANT = """
    SELECT work, dropped AS key, own.iri, other.iri AS other FROM counterparts
    LEFT JOIN meanings own ON own.key = dropped LEFT JOIN meanings other ON other.key = kept
"""

# A work that gives way to one other wherever it is cited is no node of the graph, so its spellings mean that other.
_NEVER_CITED_ALONE = f"""
    WITH meant AS ({_MEANT}), yielding AS (
        SELECT iri FROM meant WHERE iri != other AND iri ^@ $minted
    ), uses AS (
        SELECT meanings.iri, other FROM cited JOIN meanings USING (key) LEFT JOIN meant USING (work, key)
        WHERE meanings.iri IN (FROM yielding)
    )
    SELECT iri, min(other) AS other FROM uses GROUP BY iri HAVING count(other) = count(*) AND min(other) = max(other)
"""

_STILL_APART = f"""
    SELECT DISTINCT key::TEXT AS key, other AS iri, '' AS name, {_SCORE} AS score, {PERHAPS_A_COUNTERPART} AS evidence
    FROM ({_MEANT}) meant WHERE meant.iri != other
"""

# The references that a work's list goes without. One that identifies nothing always gives way. One that means a work
# of the graph never does, and neither does one about which the user has given a verdict.
GIVING_WAY = """
    SELECT work, dropped AS key FROM counterparts ANTI JOIN parted_references USING (kept, dropped)
    LEFT JOIN meanings own ON own.key = dropped LEFT JOIN meanings other ON other.key = kept
    WHERE own.iri IS NULL
        OR (other.iri NOT NULL AND own.iri NOT IN (SELECT iri FROM works) AND NOT (own.is_decided OR other.is_decided))
"""


def settle_counterparts(linking: Linking, is_known: IsKnown) -> None:
    """Changes `spellings`, adds close calls, and fills `parted_references`. It comes before the verdicts."""
    tables = linking.tables
    tables.run(f"""
        UPDATE spellings SET iri = other, identifiers = identifiers || ' ' || spellings.iri,
            evidence = {PERHAPS_A_COUNTERPART}
        FROM ({_NEVER_CITED_ALONE.replace("$minted", literal(f"{linking.base}{_KIND}/"))}) gone
        WHERE gone.iri = spellings.iri
    """)
    add_close_calls(tables, _KIND, _STILL_APART)
    parted = [
        (int(ours.key), int(theirs.key))
        for _, one, other in NamedSpellings(linking, _KIND, spellings_of(_KIND), is_known).pairs(Verdict.DIFFERENT)
        for ours, theirs in product(one.spellings, other.spellings)
    ]
    tables.fill(PARTED_REFERENCES, [PartedReferences(*each) for pair in parted for each in (pair, pair[::-1])])
