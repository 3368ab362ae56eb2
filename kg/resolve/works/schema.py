"""The tables of resolving works, in the manner of `kg/resolve/schema.py`."""

from enum import StrEnum, auto

from kg.model.records import Kind
from kg.resolve.spill.rows import Row, Spilled
from kg.values.identifiers import ARXIV_PREFIX


class Targets(Row):
    """The works that one record cites or is related to."""

    record_offset: int
    iris: str  # as Record.targets() gives them
    reference_count: int  # The works that it cites come first.


class LinkKind(StrEnum):
    SHARED_IDENTIFIER = auto()  # `other` has the identifier in `evidence`, and `one` is the first record that has it.
    ALIKE = auto()  # The evidence joins them. With a negative score it does so only if neither has another partner.
    CLOSE_CALL = auto()
    VERSIONS = auto()  # They are a preprint and its published form.
    DECIDED_SAME = auto()
    DECIDED_DIFFERENT = auto()
    SPLIT = auto()  # They would be one work if the user had not said that they are different.
    MEMBER = auto()  # `other` is in the cluster named `one`, which may not keep the `withheld` identifiers.
    NAMED = auto()  # `one` is a venue, and `score` is how many records name it in just this way.
    SERIAL = auto()  # `other` is the serial that `one` is, which the list of journals calls `evidence`.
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
    """How a candidate pair weighs, before the whole input shows which names are one venue's.

    The score is the weight in tenths.
    """

    venue: str
    other_venue: str  # sorts after `venue`
    shown_by: str  # the title's letters, if this pair goes to show that the two names are one venue's
    gain: int  # what the score gains if the two names are one venue's
    obstacle: str  # why they are two works whatever they weigh
    may_be_left_over: bool  # It is a near miss in one year, and neither record gives a volume or pages.
    is_twin: bool  # A distinctive title and the authors agree, which is worth a review whatever else differs.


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


class CorrectedWork(Row):
    id: str
    corrected_offset: int  # where its record lies in the spill, with the values that the user has set
    iri: str
    has_new_doi: bool
    summary_values: str  # the fields of `Summary` that the corrections change, as a JSON object


class KnownTarget(Row):
    """A work that a record points at, by the IRI that it has in the graph."""

    position: int  # in Record.targets()
    iri: str


class SourceRecord(Row):
    """One input record of a merged work."""

    id: str
    record_offset: int


TARGETS = Spilled("targets", Targets, "The works that a record, read or merged, points at.")
JUDGEMENTS = Spilled("judgements", Judgement, "A candidate pair that is worth more than a glance.")
DECIDED_LINKS = Spilled("decided_links", Link, "Two records that a decision is about.")
CLUSTER_LINKS = Spilled("cluster_links", Link, "A member of a cluster of publications, a split, or an abbreviation.")
WORK_JOINS = Spilled("work_joins", RecordPair, "Two records that were joined.")
REFUSED_JOINS = Spilled("refused_joins", RecordPair, "Two alike records that a third record keeps apart.")
SPILLED_MEMBERS = Spilled("spilled_members", Member, "A row of `members`, as a worker wrote it.")
CORRECTED_WORKS = Spilled("corrected_works", CorrectedWork, "A publication or venue of which the user has set a field.")
DISPUTES = Spilled("disputes", Dispute, "A value that lost when records were merged.")
IS_PREPRINT = f"(kind = '{Kind.PREPRINT}' OR starts_with(doi, '{ARXIV_PREFIX}'))"  # Summary.is_preprint, in SQL

DERIVED = {
    # linking.py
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
    "venue_synonyms": "Two unlike names of one venue, sorted, and how many works have both.",
    "judged_links": "A Link for each candidate pair that is alike, a close call, or a preprint and its publication.",
    # components.py
    "links": "A Link among those that are being handed to workers.",
    # targets.py
    "target_hits": "A record's offset, and one KnownTarget of it.",
    "known_targets": "A record's offset, and its KnownTargets, one a line.",
    "preprints": "A publication's id, and the IRIs of its preprints.",
}
