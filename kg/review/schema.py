"""The tables of decisions, evidence and redirects, in the manner of `kg/resolve/schema.py`."""

from enum import StrEnum, auto

from kg.resolve.schema import Dependents, Redirect, Witness
from kg.resolve.spill.rows import Row, Spilled
from kg.review.changes.schema import LastingId, Outline


class Sketch(Row, kw_only=True):
    """Enough of a record to know it again after an edit. The fields before `file` are those of `Summary`."""

    key: str
    format: str
    doi: str = ""
    identifiers: str = ""
    kind: str = ""
    title: str
    letters: str
    year: str
    authors: str
    venue: str = ""
    volume: str
    issue: str = ""
    first_page: str
    id: str = ""
    fingerprint: str = ""
    record_offset: int = 0
    file: str = ""
    line: int = 0  # in that file
    origin: str = ""  # its id in the first build that read it, which outlasts edits
    builds_absent: int = 0  # how many builds in a row have not read it


class FoundRecord(Row):
    origin: str
    id: str
    is_sure: bool  # It is that very record, and not only its successor.
    is_edited: bool


class Pin(Row):
    """A record that one side of a decision was given for."""

    decision: str  # a hash of the names in its row
    description: str  # a hash of that side's
    origin: str


class Sort(StrEnum):
    """What a thing is."""

    PUBLICATION = auto()
    VOLUME = auto()  # a book or proceedings that records only name
    SERIAL = auto()  # any other venue
    SERIES = auto()  # of conferences
    PERSON = auto()
    ORGANIZATION = auto()


class Mark(Row):
    """Something that a thing is known by. One thing may have many."""

    iri: str
    sort: Sort
    iris: str  # its other IRIs, separated by spaces
    identifiers: str  # as in `Summary`
    traits: str  # in the same form. They identify nothing, but two things that differ in one are two.
    name: str
    is_retired: bool  # The IRI was no longer in the graph of the build that saved this.


class KeptSpelling(Row):
    """What a later build needs of a `Spelling`."""

    iri: str
    text: str
    mentions: int


class Statement(Row):
    subject: str
    property: str
    value: str


CLOSER_FINDS = Spilled("closer_finds", FoundRecord, "One of `sought`, and the record that it has become.")
PINS = Spilled("pins", Pin, "A record that a decision of this build is pinned to.")
CUT_NAMES = Spilled("cut_names", KeptSpelling, "An organisation of an earlier release, and its spelling today.")
EARLIER_STATEMENTS = Spilled("earlier_statements", Statement, "A statement of the graph that is being replaced.")
DOUBTED_REDIRECTS = Spilled("doubted_redirects", Redirect, "A redirect of an earlier release that may be false.")
TRUSTED_REDIRECTS = Spilled("trusted_redirects", Redirect, "A true line of the redirects file that is being replaced.")
FOLLOWED_REDIRECTS = Spilled("followed_redirects", Redirect, "The best of an IRI's `proposals` that is true.")
CARRIED_REDIRECTS = Spilled("carried_redirects", Redirect, "One of `unfollowed_redirects` that still holds.")
EARLIER_DEPENDENT_REDIRECTS = Spilled(
    "earlier_dependent_redirects", Redirect, "A line for one of the Dependents, in the file that is being replaced."
)
FOLLOWED_WITNESSES = Spilled("followed_witnesses", Witness, "One of `renamed_witnesses`, under its current name.")

# Each view of the earlier file of identities, with its rows and a column that only those have
EARLIER_VIEWS: dict[str, tuple[type[Row], str]] = {
    "earlier_records": (Sketch, "id"),
    "earlier_witnesses": (Witness, "relation"),
    "earlier_marks": (Mark, "sort"),
    "earlier_spellings": (KeptSpelling, "text"),
    "earlier_dependents": (Dependents, "stem"),
    "earlier_pins": (Pin, "decision"),
    "earlier_outlines": (Outline, "ties"),
    "earlier_lasting_ids": (LastingId, "lasting_id"),
}

DERIVED = {
    "record_names": "A record's id, and the name that `kg explain` and the candidates file give it.",
    "records": "An input record, with its name, its file and line, and the work that it is part of.",
    "listed_calls": "A MentionPair that goes into the candidates file.",
    "listed_mentions": "A mention on either side of one of those.",
    "listed_records": "A record of a work that has one of those mentions.",
    "read_records": "The Sketch of a record of this build, as yet without its origin.",
    "omitted_records": "One of those that a decision leaves out.",
    "earlier_records": "The Sketch of a record of any earlier build.",
    "plain_finds": "A FoundRecord that is unchanged, or has changed only in fields that do not identify it.",
    "sought": "One of `earlier_records` that is not among those.",
    "unclaimed": "One of `read_records` that is not among those.",
    "found_records": "A FoundRecord.",
    "lineage": "A record's id and its origin.",
    "earlier_pins": "A Pin of the build that is being replaced.",
    "placements": "A record's origin, with its work, that work's venue or a series above it, and how far up that is.",
    "linked_witnesses": "A Witness of a work, venue or person in this build.",
    "witnesses": "The same, or a Witness of an organisation.",
    "linked_marks": "A Mark of a work, venue or person in this build.",
    "marks": "The same, or a Mark of an organisation.",
    "earlier_witnesses": "A Witness of any IRI that an earlier build published.",
    "earlier_marks": "A Mark of such an IRI.",
    "earlier_spellings": "A KeptSpelling of such an IRI.",
    "dependents": "The Dependents of this build.",
    "earlier_dependents": "The same, in the build that is being replaced.",
    "moved_dependents": "A Redirect of one of those, or of a record of that build.",
    "older_locations": "The id, file and line of a record, from the evidence of format version 2.",
    "older_marks": "One of `earlier_marks`, or the Mark of an organisation in the identities of format version 2.",
    "earlier_things": "A subject of the graph that is being replaced, with its single-valued properties.",
    "earlier_links": "A Statement of it whose property may have several values.",
    "earlier_roles": "A person's name and position in one of its works.",
    "live": "The IRI of a work, venue, person or organisation in this build, or a minted one of a cited work.",
    "retired_marks": "A Mark of an IRI that is no longer in the graph.",
    "live_or_cited": "One of `live`, or the IRI of any work that is only cited.",
    "retired_spellings": "A KeptSpelling of a minted organisation, or of a cited work, that is no longer in the graph.",
    "passed_witnesses": "One of `earlier_witnesses`, or its copy for the record's successor.",
    "retired_witnesses": "One of those whose IRI is no longer in the graph.",
    "renamed_witnesses": "One of those whose record no longer has a person or body of that name.",
    "led_witnesses": "One of `retired_witnesses`, with the IRI that its record now has in that place.",
    "kept_witnesses": "A Witness of an earlier build that the next one may need.",
    "earlier_redirects": "One of `trusted_redirects` whose IRI has not come back into the graph.",
    "proposals": "A retired IRI, a target that it may have, and on what ground.",
    "unfollowed_redirects": "One of `earlier_redirects` with no true proposal, and where its target leads now.",
    "redirects": "A Redirect.",
}
