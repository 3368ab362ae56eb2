"""Scopus. Each syntax gives the standard's fields and Scopus's own, and `record.complete` makes a record of those."""

from kg.read.databases.producer import Producer
from kg.read.databases.scopus import from_bibtex, from_ris, from_table, record

PRODUCERS = [
    Producer(
        "Scopus",
        called=r"scopus",
        address=r"scopus\.com/(?:inward|record|pages)",
        table=from_table.TABLE,
        is_own_bibtex=from_bibtex.is_export,
        from_bibtex=from_bibtex.to_draft,
        from_ris=from_ris.to_draft,
        habits=record.habits,
    )
]
