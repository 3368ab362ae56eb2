"""Which of the IRIs in one of bibkg's exports can be trusted."""

from kg.model.records import Record
from kg.values import identifiers


def settle_identity(record: Record, export: str) -> None:
    """`export` is the checksum of the file, if it is unchanged.

    In a changed file, an entry may be the copy of another or name a new journal, while its IRIs are still the old ones.
    So there an IRI counts only for a work that has no title to be known by.
    """
    if export or (record.format and not record.title):
        iri, record.export = record.earlier_iri, export
        record.dblp, record.openalex = identifiers.dblp(iri), identifiers.openalex(iri)
    else:
        record.earlier_iri = ""
    if record.container:
        settle_identity(record.container, export)
