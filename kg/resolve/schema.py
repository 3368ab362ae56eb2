"""Every table of linking, and what one row of it is. A test checks that the SQL makes no other.

Workers write the rows of a `Spilled` table to files, one for each task, and DuckDB reads them as one table.
SQL makes the tables in `DERIVED`. All of them live only as long as the build.
`kg/review/schema.py` has those of decisions and redirects.
"""

from enum import StrEnum, auto

from kg.match.summary import Summary
from kg.model.records import Kind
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


class Namesake(Row, eq=False):
    """A mention in a block."""

    work: str
    seat: str  # its work's anchor and its name, from which an IRI can be minted
    year: str
    record_offset: int
    position: int
    is_author: bool
    identity: str  # the IRI that its identifiers lead to, if any
    name_key: str
    family_bearers: int  # as in `Name`
    given_bearers: int
    authors: str  # of its work, as in `Summary`

    @property
    def order(self) -> tuple[str, str]:
        """The earliest comes first. This does not depend on the order of the input."""
        return self.year or "9999", self.seat


class Misfit(Row):
    orcid: str
    name_key: str


class Content(Row):
    record_offset: int
    content: str  # a hash


class Targets(Row):
    """The works that one record cites or is related to."""

    record_offset: int
    iris: str  # as Record.targets() gives them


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


class LinkKind(StrEnum):
    SHARED_IDENTIFIER = auto()  # `other` has the identifier in `evidence`, and `one` is the first record that has it.
    ALIKE = auto()  # A rule joins them.
    CLOSE_CALL = auto()
    VERSIONS = auto()  # They are a preprint and its published form.
    DECIDED_SAME = auto()
    DECIDED_DIFFERENT = auto()
    MEMBER = auto()  # `other` is in the cluster named `one`, which may not keep the `withheld` identifiers.
    NAMED = auto()  # `one` is a venue, and `score` is how many records name it in just this way.
    ABBREVIATION = auto()  # They are two journals, whose names the records of the work in `evidence` give.


class Link(Row):
    """A reason to look at two records together."""

    link_kind: LinkKind
    one: str
    other: str
    score: int = 0  # Links with a higher score are applied first.
    evidence: str = ""
    decision: int = 0  # the number of the user's decision
    withheld: str = ""  # identifiers, separated by SEPARATOR


class Judgement(Link, kw_only=True):
    """What the rules made of a candidate pair, before the names of its venues are weighed over the whole input."""

    venue: str
    other_venue: str  # sorts after `venue`
    works_needed: int  # how many works must show both venue names before this pair joins
    is_certain: bool  # and so counts as one of those works


class RecordPair(Row):
    """Two records, by id, with what speaks for their being one work."""

    one: str
    other: str
    score: int
    evidence: str


class Member(Row):
    """A record that was merged or lost an identifier, and the id of the work that it is now part of."""

    id: str
    work: str


class Dispute(Row):
    """A field on which two records of one work disagree."""

    winner: str
    loser: str
    field: str
    kept: str
    lost: str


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
    score: int
    evidence: str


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


class Loss(Row):
    file: str


class Grant(Row):
    funder: str
    iri: str
    number: str


class Holder(Row):
    """Who holds a role, where the record alone does not tell."""

    position: int
    iri: str
    printed_otherwise: bool  # The record prints another name than the person goes by.


class KnownTarget(Row):
    """A work that a record points at, by the IRI that it has in the graph."""

    position: int  # in Record.targets()
    iri: str


class SourceRecord(Row):
    """One input record of a merged work."""

    id: str
    record_offset: int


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


class Body(Row):
    """An organisation that published or contributed to a work or venue."""

    work: str
    relation: Relation
    name: str
    iri: str


_JOINED_IN = ("venue", "venue_kind")

READ_SUMMARIES = Spilled("read_summaries", Summary, "A record or venue as it was read.", _JOINED_IN)
READ_MENTIONS = Spilled("read_mentions", Mention, "A mention in a record as it was read.")
TARGETS = Spilled("targets", Targets, "The works that a record, read or merged, points at.")
CITINGS = Spilled("citings", Citing, "A record as it was read, and one reference that it gives as text.")
READ_REFERENCES = Spilled("read_references", Reference, "A reference, once for each part of the spill that has it.")
CITATION_FITS = Spilled("citation_fits", CitationFit, "A record that a reference may mean, and how well it fits.")
CONTENTS = Spilled("contents", Content, "A record whose identifying fields another has too, and what it holds.")
JUDGEMENTS = Spilled("judgements", Judgement, "A candidate pair that the rules did not dismiss.")
DECIDED_LINKS = Spilled("decided_links", Link, "Two records that a decision is about.")
CLUSTER_LINKS = Spilled("cluster_links", Link, "A member of a cluster of publications, or a journal's abbreviation.")
WORK_JOINS = Spilled("work_joins", RecordPair, "Two records that were joined.")
REFUSED_JOINS = Spilled("refused_joins", RecordPair, "Two alike records that a third record keeps apart.")
MERGED_SUMMARIES = Spilled("merged_summaries", Summary, "The record that a cluster was merged into.", _JOINED_IN)
MERGED_MENTIONS = Spilled("merged_mentions", Mention, "A mention in a merged record.")
SPILLED_MEMBERS = Spilled("spilled_members", Member, "A row of `members`, as a worker wrote it.")
DISPUTES = Spilled("disputes", Dispute, "A value that lost when records were merged.")
MISFITS = Spilled("misfits", Misfit, "A name that does not fit the other names that have this ORCID.")
ASSIGNMENTS = Spilled("assignments", Assignment, "A mention that was joined to a person.")
PERSON_JOINS = Spilled("person_joins", MentionPair, "Two mentions that inference joined.")
DECIDED_PERSON_JOINS = Spilled("decided_person_joins", MentionPair, "Two mentions whose people a verdict joined.")
JOINED_PEOPLE = Spilled("joined_people", Redirect, "A person whom a verdict joins to others, and the IRI of them all.")
PERSON_CLOSE_CALLS = Spilled("person_close_calls", MentionPair, "Two mentions that were nearly joined.")
CHUNK_ORIGINS = Spilled("chunk_origins", ChunkOrigin, "A part of the spill, with its file.")
CREDITS = Spilled("credits", Credit, "A part of the spill, and one source that it counts for.")
LOSSES = Spilled("losses", Loss, "A file of which a part that cannot be counted in records was not read.")
GRANTS = Spilled("grants", Grant, "A grant, once for each work that names it.")
BODIES = Spilled("bodies", Body, "A publisher or contributing organisation of one work.")
ORGANIZATION_NAMES = Spilled("organization_names", Witness, "A name or id of an organisation in the graph.")

READ = (READ_SUMMARIES, READ_MENTIONS, TARGETS, CITINGS, READ_REFERENCES)  # what reading leaves, and --work-dir keeps

DERIVED = {
    # summaries.py
    "summaries": "A distinct record or venue as it was read: a Summary.",
    "repeats": "The offset, key and fingerprint of a record or venue that equals an earlier one in every field.",
    "summaries_with_venue": "The same, with the title and kind of its venue.",
    # works.py
    "shared_identifiers": "A Link for each record whose identifier another has too, with how many have it.",
    "versions": "The ids of a preprint's record and its published form's, in either order.",
    "work_close_calls": "A RecordPair that was nearly joined.",
    "members": "A Member. A record that stays alone and unchanged has no row.",
    "works": "A publication or venue of the graph: the Summary of its merged record, or of its only one. Its "
    "anchor is its stem, made unique; its roles and people are minted from that.",
    # blocking.py
    "compared": "A record that may be paired, with its authors' family names.",
    "copies": "A record without a DOI, and the first record that equals it in all compared fields.",
    "candidate_pairs": "The ids of two records that are worth comparing, and whether their title recurs.",
    # judging.py
    "judged_links": "A Link for each candidate pair that is alike, a close call, or a preprint and its publication.",
    # components.py
    "links": "A Link among those that are being handed to workers.",
    "components": "A record's id, and a label that all records connected to it by `links` share.",
    "label_moves": "A component's label, and the lower one that it is about to take.",
    # series.py
    "series": "The id of one year's proceedings, with the IRI and title of their series.",
    # targets.py
    "target_hits": "A record's offset, and one KnownTarget of it.",
    "known_targets": "A record's offset, and its KnownTargets, one a line.",
    "preprints": "A publication's id, and the IRIs of its preprints.",
    # citations.py
    "cited": "A work's id, and one reference that its records give.",
    "reference_list": "A Reference.",
    "identified_references": "A reference, and the IRI of the work in the graph that has its identifier.",
    "reference_pairs": "A reference, and the id of a record that is worth comparing with it.",
    "nodes": "A reference, with the IRI of the work that it means and how well that work is known.",
    "node_moves": "The IRI of a cited work, and that of the better known one which it turns out to be.",
    "citations": "A work's id, and the IRI of one work that it cites.",
    "cited_lists": "A work's id, and the IRIs of all those, separated by spaces.",
    "cited_works": "The IRI and label of a cited work that the input lacks.",
    # people.py
    "mentions": "A Mention of a read or merged record, and whether it has lost its identifiers.",
    "names": "A name key, with its block and how common its parts are in the collection.",
    "profiles": "An OpenAlex author id, and its ORCID if its mentions agree on one.",
    "scopus_profiles": "A Scopus author, and the one other identity that its mentions have, if they have one.",
    "repeated_names": "A mention whose record has that name more than once, and which of them it is.",
    "identified": "A Mention in one of `works`, with the IRI that its identifiers lead to, if any.",
    "namesakes": "A block, and one Namesake in it.",
    "resolved": "A Mention in one of `works`, with its person's IRI.",
    "people": "A person: the IRI, the best name and its parts, other IRIs, and whether there is only a name.",
    "holders": "A work's offset, and its Holders, one a line.",
    # results.py
    "ordered_works": "One of `works`, with its rank in the graph's file and the IRIs of what it is part of.",
}

IS_PREPRINT = f"(kind = '{Kind.PREPRINT}' OR starts_with(doi, '10.48550/'))"  # Summary.is_preprint, in SQL
