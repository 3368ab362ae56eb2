"""The tables with which works are followed from one graph to the next, in the manner of `kg/resolve/schema.py`."""

from kg.resolve.schema import Redirect
from kg.resolve.spill.rows import Row, Spilled


class Checksums(Row):
    """Of a work, venue or organisation."""

    iri: str
    name: int  # 0 if it has none
    citation: int = 0  # of the `CITED_PROPERTIES`
    content: int = 0  # of a publication's other compared fields, but for its ties and its people's names
    brought_id: str = ""  # the lasting id that one of its records had in an export


class Outline(Row):
    """What tells whether a publication is still there, and whether it has changed."""

    iri: str
    likeness: int  # a checksum of its title, its people's names and the `CITED_PROPERTIES`, or 0 without a title
    content: int = 0  # a checksum of all compared fields but its ties
    ties: str = ""  # one a line: the `Tie`, the thing's IRI and the checksum of its name, between spaces


class LastingId(Row):
    """An id that exports give a work, with one of the records for which it was given. No id is ever forgotten."""

    lasting_id: str
    iri: str  # of the work that had it last
    since: int  # A later build gives its new ids a higher number.
    founder: str  # that record's origin
    is_in_use: bool  # The work is in the graph, and has not been merged with one that has an older id.


CHECKSUMS = Spilled("checksums", Checksums, "A work or venue, as it was written.")
ORGANIZATION_CHECKSUMS = Spilled("organization_checksums", Checksums, "An organisation, as it was written.")

DERIVED = {
    "outlines": "The Outline of a publication of the new graph.",
    "earlier_works": "The IRI and likeness of a publication of the old graph.",
    "heirs": "One of those, and as its target a new work that has one of its records or other IRIs.",
    "earlier_outlines": "The Outline of a publication of the build that is being replaced, if that saved any.",
    "successors": "One of `earlier_works`, the work that it is now, if any, and whether it is that one's first.",
    "held_records": "A record's origin, the origin of the earlier record that it succeeds, and its work's IRI.",
    "known_ids": "A LastingId of any earlier build, also if it was too plain to be saved.",
    "kept_ids": "A work of this build, and the one of `known_ids` that it keeps.",
    "new_ids": "Any other work of this build, and its id.",
    "lasting_ids": "A LastingId.",
    "earlier_lasting_ids": "The same, as the build that is being replaced saved it.",
}

# `kg diff` fills these from the graphs' files, where a rebuild derives them.
OUTLINES = Spilled("outlines", Outline, DERIVED["outlines"])
EARLIER_WORKS = Spilled("earlier_works", Outline, DERIVED["earlier_works"])
HEIRS = Spilled("heirs", Redirect, DERIVED["heirs"])
REDIRECTS = Spilled("redirects", Redirect, "A line of the new graph's redirects.")
