"""The tables that all kinds of thing share, and what one row of each is. Each folder has such a list of its own.

Workers write the rows of a `Spilled` table to files, one for each task, and DuckDB reads them as one table.
SQL makes the tables in `DERIVED`, and a test checks that it makes no other. All of them live only as long as the build.
"""

from enum import StrEnum, auto

from kg.match.summary import Summary
from kg.resolve.spill.rows import Row, Spilled


class Content(Row):
    record_offset: int
    content: str  # a hash


class ChunkOrigin(Row):
    """The file that one part of the spill was read from."""

    part: int
    file: str
    lines_before: int


class Credit(Row):
    """A source that one part of the spill counts for. A source is a label, or a file that has none."""

    part: int
    source: str
    file: str
    records: int  # of works, with those that were rejected
    rejected: int
    rank: int  # of its file, in the order of the input


class LabelledPart(Row):
    part: int
    label: str


class RecordLabel(Row):
    record: str  # its id
    label: str


class Loss(Row):
    file: str


class Relation(StrEnum):
    """What a thing is to a record."""

    WORK = auto()
    VENUE = auto()
    SERIES = auto()  # what its venue is part of
    CONFERENCE = auto()
    PERSON = auto()  # of the work or of its venue
    PUBLISHER = auto()
    BODY = auto()  # a corporate author or other contributing organisation
    NAME = auto()  # Such a row has no record: it gives an organisation's name and country, or one of its ids.


class Witness(Row):
    """A record from which a graph derived a thing."""

    iri: str
    relation: Relation
    record: str  # its origin
    name: str  # of a person or body, as a key
    position: int
    gives_an_id: bool = False  # The record itself may be where the thing's identifier came from.


class Redirect(Row):
    iri: str
    target: str


class Spelling(Row):
    """One way in which the input names an organisation, a venue or a cited work, and the thing that it means."""

    key: str  # by which its resolver finds it again, and which no other spelling of its kind has
    text: str  # as the user sees it and may copy it into a verdict. It must not change from build to build.
    iri: str
    identifiers: str  # others that a verdict may name it by, between spaces: IRIs, or typed as in "issn:0031-9007"
    mentions: int
    evidence: str  # why it means that thing, in plain words. Empty if the thing is only known by this spelling.
    is_a_guess: bool = False  # No identifier or registry vouches for that meaning, so it may be worth a review.


class CloseCall(Row):
    """A spelling that was nearly taken for another thing."""

    key: str  # of the spelling
    iri: str  # of the other thing, which may be a registry's and not be in the graph
    name: str  # of the other thing. It is needed only if no spelling means that thing.
    score: int  # from 0 to 100. The highest are listed first.
    evidence: str


class Dependents(Row):
    """Things whose IRIs are made from something else: the roles of a work, a funder's grant, or a keyword or place."""

    owner: str  # an IRI, or "keyword" or "place" for a thing that is only a name
    label: str  # what tells them from the owner's others: a grant's number, or one spelling of the name
    stem: str  # how their IRIs begin
    endings: str  # how each of them ends, between spaces


class ReplacedValue(Row):
    """A value that a correction has taken from a thing, and the one that it has given. Either may be empty."""

    iri: str
    field: str
    value: str
    replaced: str
    place: str  # the file and line of the correction


class Move(Row):
    """A spelling that a verdict gives to another thing."""

    key: str
    iri: str


class Wanted(Row):
    """A text or an identifier that is looked up."""

    form: str


_JOINED_IN = ("venue", "venue_kind")
READ_SUMMARIES = Spilled("read_summaries", Summary, "A record or venue as it was read.", _JOINED_IN)
CONTENTS = Spilled("contents", Content, "A record whose identifying fields another has too, and what it holds.")
MERGED_SUMMARIES = Spilled("merged_summaries", Summary, "The record that a cluster was merged into.", _JOINED_IN)
CHUNK_ORIGINS = Spilled("chunk_origins", ChunkOrigin, "A part of the spill, with its file.")
CREDITS = Spilled("credits", Credit, "A part of the spill, and one source that it counts for.")
LABELLED_PARTS = Spilled("labelled_parts", LabelledPart, "A part of the spill, and a label of its file.")
LOSSES = Spilled("losses", Loss, "A file of which a part that cannot be counted in records was not read.")
ROLE_LISTS = Spilled("role_lists", Dependents, "The roles of one work or venue.")
BARE_NAMES = Spilled("bare_names", Dependents, "One spelling of a keyword or a place.")
REPLACED_VALUES = Spilled("replaced_values", ReplacedValue, "A field of a thing that a correction has changed.")
KEYWORD_SPELLINGS = Spilled("keyword_spellings", Spelling, "A keyword's spelling, if some keyword is corrected.")
WANTED = Spilled("wanted", Wanted, "A name by which a decision's record or spelling is looked up.")
MOVES = Spilled("moves", Move, "A spelling of the kind that is being resolved, and its IRI after the verdicts.")
DECIDED_JOINS = Spilled("decided_joins", Redirect, "A thing of that kind, and the one that a verdict has joined it to.")

DERIVED = {
    # summaries.py
    "summaries": "A distinct record or venue as it was read: a Summary.",
    "repeats": "The offset, key and fingerprint of a record or venue that equals an earlier one in every field.",
    "summaries_with_venue": "A row of `summaries`, with the title and kind of its venue.",
    # spellings.py
    "spellings": "A Spelling, with its kind.",
    "close_calls": "A CloseCall, with its kind.",
    "joined_things": "A row of `decided_joins`, of any kind.",
    # components.py
    "components": "An end of some link, and a label that all those connected to it share.",
    "label_moves": "A component's label, and the lower one that it is about to take.",
    # labels.py
    "work_labels": "A work's id, and the RecordLabel rows of its records, one a line.",
    # results.py
    "ordered_works": "One of `works`, with its rank in the graph's file and the IRIs of what it is part of.",
}
