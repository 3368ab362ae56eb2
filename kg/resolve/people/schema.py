"""The tables of resolving people, in the manner of `kg/resolve/schema.py`."""

from kg.resolve.schema import Redirect
from kg.resolve.spill.rows import Row, Spilled


class Mention(Row, kw_only=True):
    """One person's name in one record."""

    record_offset: int
    position: int  # in Record.contributors(), from 0
    is_author: bool  # and not an editor or translator
    name: str
    name_key: str
    given: str
    family: str
    orcid: str
    openalex: str
    scopus: str  # the IRI of its profile there
    profile_name: str
    affiliation: str  # the first, which only helps the user to review a close call


class BlockMention(Row, eq=False):
    """A mention in a block."""

    work: str
    seat: str  # its work's anchor and its name, from which an IRI can be minted
    year: str
    record_offset: int
    position: int
    is_author: bool
    identity: str  # the IRI that its identifiers lead to, if any
    name_key: str
    authors: str  # of its work, as in `Summary`
    venue_offset: int  # where `surroundings.py` has put the works of its venue

    @property
    def order(self) -> tuple[str, str]:
        """The earliest comes first. This does not depend on the order of the input."""
        return self.year or "9999", self.seat


class VenueOffset(Row):
    venue_key: str
    venue_offset: int


class Misfit(Row):
    orcid: str
    name_key: str


class Assignment(Row):
    """A mention that belongs to another person than its own identifiers say."""

    record_offset: int
    position: int
    iri: str
    former_identity: str  # the IRI from its identifiers, if it has any


class MentionPair(Row):
    """Two mentions, with what speaks for their being one person."""

    record_offset: int
    position: int
    other_offset: int
    other_position: int
    score: int  # For a join it is the weight in tenths. A close call with a higher one is listed sooner.
    evidence: str


class CorrectedName(Row):
    iri: str
    name: str
    given: str
    family: str


class Holder(Row):
    """Who holds a role, where the record alone does not tell."""

    position: int
    iri: str
    printed_otherwise: bool  # The record prints another name than the person goes by.


READ_MENTIONS = Spilled("read_mentions", Mention, "A mention in a record as it was read.")
MERGED_MENTIONS = Spilled("merged_mentions", Mention, "A mention in a merged record.")
MISFITS = Spilled("misfits", Misfit, "A name that does not fit the other names that have this ORCID.")
VENUE_OFFSETS = Spilled("venue_offsets", VenueOffset, "A venue, and where the sample of its works lies.")
ASSIGNMENTS = Spilled("assignments", Assignment, "A mention that was joined to a person.")
PERSON_JOINS = Spilled("person_joins", MentionPair, "Two mentions that inference joined.")
DECIDED_PERSON_JOINS = Spilled("decided_person_joins", MentionPair, "Two mentions whose people a verdict joined.")
JOINED_PEOPLE = Spilled("joined_people", Redirect, "A person whom a verdict joins to others, and the IRI of them all.")
CORRECTED_ORCIDS = Spilled("corrected_orcids", Redirect, "A person whose ORCID iD the user has set, and its new IRI.")
CORRECTED_NAMES = Spilled("corrected_names", CorrectedName, "A person, and the name that the user has set.")
PERSON_CLOSE_CALLS = Spilled("person_close_calls", MentionPair, "Two mentions that were nearly joined.")

DERIVED = {
    # linking.py
    "mentions": "A Mention of a read or merged record, and whether it has lost its identifiers.",
    "names": "A name key, with its block.",
    "profiles": "An OpenAlex author id, and its ORCID if its mentions agree on one.",
    "scopus_profiles": "A Scopus author, and the one other identity that its mentions have, if they have one.",
    "repeated_names": "A mention whose record has that name more than once, and which of them it is.",
    "identified": "A Mention in one of `works`, with the IRI that its identifiers lead to, if any.",
    "block_mentions": "A Mention that may be joined to another, with its block.",
    "resolved": "A Mention in one of `works`, with its person's IRI. It loses some columns at the end of linking.",
    "people": "A person: the IRI, the best name and its parts, other IRIs, and whether there is only a name.",
    "holders": "A work's offset, and its Holders, one a line.",
}
