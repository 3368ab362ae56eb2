"""The tables of resolving cited works, in the manner of `kg/resolve/schema.py`."""

from kg.resolve.spill.rows import Row, Spilled


class Citing(Row):
    record_offset: int
    reference: str


class Reference(Row, kw_only=True):
    """One spelling of a cited reference. The fields are those of `Citation` and `Keys`, or made from them."""

    reference: str  # the hash of its text
    label: str
    doi_iri: str
    identifiers: str  # as in `Summary`, but separated by spaces
    author: str
    year: str
    title: str
    letters: str  # the first of its title
    source: str
    volume: str
    page: str
    page_key: str
    title_key: str
    volume_key: str
    text_key: str  # for a reference that has no other


class CitationFit(Row):
    reference: str
    id: str  # of a record
    fit: int


CITINGS = Spilled("citings", Citing, "A record as it was read, and one reference that it gives as text.")
READ_REFERENCES = Spilled("read_references", Reference, "A reference, once for each part of the spill that has it.")
CITATION_FITS = Spilled("citation_fits", CitationFit, "A record that a reference may mean, and how well it fits.")

DERIVED = {
    # linking.py
    "cited": "A work's id, and one reference that its records give.",
    "reference_list": "A Reference.",
    "identified_references": "A reference, and the IRI of the work in the graph that has its identifier.",
    "reference_pairs": "A reference, and the id of a record that is worth comparing with it.",
    "nodes": "A reference, with the IRI of the work that it means and how well that work is known.",
    "node_moves": "The IRI of a cited work, and that of the better known one which it turns out to be.",
    "citations": "A work's id, and the IRI of one work that it cites.",
    "cited_lists": "A work's id, and the IRIs of all those, separated by spaces.",
    "cited_works": "The IRI and label of a cited work that the input lacks.",
}
