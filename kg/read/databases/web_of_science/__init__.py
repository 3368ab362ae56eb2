"""Web of Science. Each of its forms is translated into two-letter tags, and `record.to_draft` reads those."""

from kg.read.databases.producer import Producer
from kg.read.databases.web_of_science import from_bibtex, from_ris, from_table

WEB_OF_SCIENCE = Producer(
    "Web of Science",
    table=from_table.TABLE,
    is_own_bibtex=from_bibtex.is_export,
    from_bibtex=from_bibtex.to_draft,
    is_own_ris=from_ris.has_accession,
    from_ris=from_ris.to_draft,
)
PRODUCERS = [WEB_OF_SCIENCE]
