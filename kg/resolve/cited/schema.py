"""The tables of resolving cited works, in the manner of `kg/resolve/schema.py`.

A "thing" is the number that references share if they have one identifier, or differ only in case and punctuation.
Clustering starts from things, and joins those that are one work.
"""

from typing import NamedTuple

from kg.resolve.spill.rows import Row, Spilled


class Citing(Row):
    record_offset: int
    texts: str  # references as they were printed, separated as in `Summary`


class Reference(Row, kw_only=True):
    """One spelling of a cited reference. The fields are those of `Citation`, or are made from them."""

    key: int  # the hash of its text
    mentions: int
    label: str
    dois: str  # separated by spaces
    escaped_dois: str  # the same as their IRIs have them, if that is any different
    identifier: str  # a PubMed id or an accession number, with its type in front
    author: str
    author_key: str
    coauthor_key: str
    year: str
    title: str
    source: str
    volume: str
    issue: str
    page: str
    letters: str  # the first of its title, or else of its source
    minted_from: str  # empty if it has a DOI that is not in doubt, or identifies nothing
    form: str  # Together with `minted_from`, this is equal for spellings that differ only in case and punctuation.


class Counterpart(Row):
    """Two references that are the same one in two lists of a work. The first tells more."""

    work: str
    kept: int
    dropped: int
    is_sure: bool


class PartedReferences(Row):
    kept: int
    dropped: int


class Joined(Row):
    thing: int
    leader: int  # the best known thing of its work
    evidence: str


class Rival(Row):
    thing: int
    rival: int
    is_tie: bool  # All its rivals are works of the graph.
    score: int
    evidence: str


class CorrectedCitedWork(Row):
    iri: str
    label: str
    title: str
    year: str


class CitedWork(NamedTuple):
    """A work that is only cited, with the parts of its best spelling."""

    iri: str
    label: str
    author: str
    year: str
    title: str
    source: str
    volume: str
    page: str


CITINGS = Spilled("citings", Citing, "A record as it was read, and some of the references that it gives as text.")
PARSED_REFERENCES = Spilled("parsed_references", Reference, "A distinct reference.")
COUNTERPARTS = Spilled("counterparts", Counterpart, "A work that has several lists, and a reference that two give.")
PARTED_REFERENCES = Spilled("parted_references", PartedReferences, "Two that the user keeps apart, in either order.")
JOINED_THINGS = Spilled("joined_references", Joined, "A thing, and the best known thing of the work that it joined.")
RIVALS = Spilled("reference_rivals", Rival, "A thing, and one of the works that it fits equally well.")
CORRECTED_CITED_WORKS = Spilled("corrected_cited_works", CorrectedCitedWork, "One whose title or year the user set.")

DERIVED = {
    # linking.py
    "thing_iris": "A thing that some reference is, with the IRI that it has if it joins no other.",
    "meanings": "The key of a reference that identifies a work, with the IRI that `spellings` now gives that work.",
    # bare_ids.py
    "spare_ids": "A work's id, and a bare id that another of its lists stands for, as a reference's key or as an IRI.",
    "spare_lists": "A work's id, and all those IRIs.",
    # lists.py
    "citations": "A work's id, and the IRI of one work that it cites. That is NULL for a reference to nothing.",
    "cited_lists": "A work's id, the IRIs of the works that it cites, and how many references identify nothing.",
    "best_spellings": "The IRI of a work that some reference means, and the key of the one that describes it best.",
    "cited_works": "A CitedWork.",
    # references.py
    "cited": "A work's id, the offset of one of its records, and the key of one reference in that record's list.",
    "held_identifiers": "An identifier or an IRI, and the IRI of the one work of the graph that has it.",
    "listed_dois": "A reference that gives several DOIs, with one of them and its position.",
    "chosen_dois": "Such a reference, and the position of the DOI that it means.",
    "repeated_references": "A reference that some list has more than once, and the most times that one has it.",
    "reference_list": "A Reference, with the one DOI that it means, and the IRI that its identifiers give it.",
    # blocking.py
    "descriptions": "A Description of a reference or of a record, with the first letters of its title.",
    "reference_blocks": "The key and thing of a description, and one block in which it is compared with others.",
    "reference_links": "Two things that share a block.",
}
