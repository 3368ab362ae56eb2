"""What is declared of a producer of exports, and the last steps from a draft to a record, which all of them share."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from kg.model.problems import Log
from kg.model.records import Kind, Record
from kg.read.fields import abstracts
from kg.read.fields.document_types import apply_document_types
from kg.read.fields.draft import Draft
from kg.read.fields.titles import without_medline_marks
from kg.read.fields.venues import add_venue
from kg.read.standards.table.declaration import Table
from kg.read.syntax.bibtex.entry import Entry
from kg.read.syntax.tagged import Fields


class Producer(NamedTuple):
    database: str = ""  # the name that its records are credited to; a reference manager has none

    # How a record is told to be from it
    called: str = ""  # a pattern for what a record calls it, in lower case
    address: str = ""  # a pattern for the address of a record there, which should start with fixed text
    is_own_bibtex: Callable[[Entry], bool] | None = None
    is_own_ris: Callable[[Fields], bool] | None = None

    # Its fields in each syntax, where they are not just the standard's
    table: Table | None = None
    from_bibtex: Callable[[Entry, Log], Draft] | None = None  # for the entries that `is_own_bibtex` accepts
    from_ris: Callable[[Fields, Log], Draft] | None = None

    # Its habits, which hold in every syntax and also after a reference manager has had the record
    is_clean: bool = False  # whether its abstracts have been read before, and so hold no notice
    marks_titles: bool = False  # with MEDLINE's final stop and brackets
    appends_rights: bool = False  # the publisher's copyright line ends the abstract
    kinds: Mapping[str, Kind] = {}  # its document types beyond the usual ones, in lower case
    habits: Callable[[Draft], None] | None = None  # any others


UNKNOWN = Producer()


def finish(draft: Draft, producer: Producer, log: Log) -> Record:
    record = draft.record
    apply_habits(draft, producer)
    if draft.document_types and producer.database:
        apply_document_types(draft, producer.kinds)
    if draft.venue:
        kind, record.kind = record.kind, draft.usual_kind or record.kind
        add_venue(record, draft.venue, log)
        if record.kind is not Kind.PREPRINT:
            record.kind = kind
    return record


def apply_habits(draft: Draft, producer: Producer) -> None:
    """Credits the record to its database, and takes that database's marks out of it."""
    record = draft.record
    record.database = record.database or producer.database
    if producer.marks_titles:
        record.title = without_medline_marks(record.title)
        record.other_titles = tuple(filter(None, map(without_medline_marks, record.other_titles)))
    if record.abstract and not producer.is_clean:
        record.abstract = abstracts.without_notices(record.abstract)
    if producer.appends_rights:
        record.abstract, rights = abstracts.split_rights(record.abstract)
        record.rights = record.rights or rights
    if producer.habits:
        producer.habits(draft)
