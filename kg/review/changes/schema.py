"""The tables with which a rebuild counts its changes, in the manner of `kg/resolve/schema.py`."""

from kg.resolve.spill.rows import Row, Spilled


class Checksums(Row):
    """Of a work, venue or organisation."""

    iri: str
    content: int  # of a publication's compared fields, but for its ties and its people's names
    name: int  # 0 if it has none


class Outline(Row):
    """What the next build needs of a publication to tell whether it has changed."""

    iri: str
    content: int
    ties: str  # one a line: the `Tie`, the thing's IRI and the checksum of its name, between spaces


class FirstIri(Row):
    """A publication that was first built under another IRI."""

    iri: str
    first_iri: str


CHECKSUMS = Spilled("checksums", Checksums, "A work or venue, as it was written.")
ORGANIZATION_CHECKSUMS = Spilled("organization_checksums", Checksums, "An organisation, as it was written.")

DERIVED = {
    "outlines": "The Outline of a publication of this build.",
    "earlier_outlines": "The same, of the build that is being replaced.",
    "successors": "A publication of that build, the one that it is now, if any, and whether it is that one's first.",
    "first_iris": "A FirstIri of this build, or of a work that is left out of it.",
    "earlier_first_iris": "The same, of the build that is being replaced.",
}
