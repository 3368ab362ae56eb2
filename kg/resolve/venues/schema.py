"""The tables of resolving venues, in the manner of `kg/resolve/schema.py`."""

from kg.resolve.spill.rows import Row, Spilled
from kg.resolve.works.schema import Link, RecordPair


class Note(Row):
    """Something that was found for the venue or record with this id."""

    id: str
    note: str


class Doubt(Row):
    """A serial whose ISSN is another's, as it is without that."""

    id: str
    iri: str
    identifiers: str


class SerialNote(Note):
    is_listed: bool  # in the list of journals


class SeriesMember(Row):
    """One volume of proceedings, with its conference."""

    id: str
    iri: str  # of the series
    title: str
    other_title: str  # the acronym or the name, whichever the title is not
    spelling: str  # how this volume names the conference
    evidence: str


SERIAL_LINKS = Spilled("serial_links", Link, "A venue that is one serial with others, or that the list renames.")
SERIAL_EVIDENCE = Spilled("serial_evidence", SerialNote, "A serial, and why it is the one that it was taken for.")
SERIAL_CLOSE_CALLS = Spilled("serial_close_calls", RecordPair, "Two serials that were nearly joined.")
DOUBTS = Spilled("doubts", Doubt, "A serial that loses an ISSN.")
INFERRED_IRIS = Spilled("inferred_iris", Note, "A venue, and the IRI that it would have if there were no verdicts.")
VENUE_VERDICTS = Spilled("venue_verdicts", Link, "Two venues that a decision is about.")
VOLUME_EVIDENCE = Spilled("volume_evidence", Note, "A venue that a worker joined or parted, and why.")
CONFERENCES = Spilled("conferences", SeriesMember, "A volume of proceedings, with its conference.")
CONFERENCE_CLOSE_CALLS = Spilled("conference_close_calls", RecordPair, "Two volumes that were nearly of one series.")

DERIVED = {
    # linking.py
    "venue_mentions": "The id of a venue, and how many records name it in just this way.",
    # serial_linking.py
    "listed_serials": "One row: how many serials were found in the list of journals.",
    # spellings.py
    "spelled_venues": "The id of a venue that the graph has, with the key of its Spelling and the other columns.",
    # series.py
    "series": "A SeriesMember whose conference dblp knows, or has several years in the input.",
}
