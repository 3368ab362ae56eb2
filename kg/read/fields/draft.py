"""A record that is read but not yet finished, so that its database's habits can still change it."""

from msgspec import Struct

from kg.model.records import Kind, Record
from kg.read.fields.venues import Venue


class Draft(Struct, gc=False):
    record: Record
    venue: Venue | None = None  # None if the record has its container already
    document_types: tuple[str, ...] = ()  # a database's own words, where the format calls everything an article
    # The venue is made for this kind of work. It is a journal article for a conference paper in a journal.
    usual_kind: Kind | None = None
