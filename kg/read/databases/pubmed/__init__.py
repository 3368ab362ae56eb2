"""PubMed. Its XML and CSV are translated into MEDLINE's tags, and `record.to_draft` reads those."""

from kg.read.databases.producer import Producer
from kg.read.databases.pubmed.from_table import TABLE

PUBMED = Producer("PubMed", called=r"^(?:pubmed|nlm)\b", table=TABLE, marks_titles=True)
PRODUCERS = [PUBMED]
