"""One task's part of the spill: whole records, and the narrow rows that linking works on."""

from functools import lru_cache

from msgspec.structs import replace

from kg.match.summary import Summary, summarize
from kg.model import iris
from kg.model.records import Record
from kg.resolve.cited.references import citings
from kg.resolve.cited.schema import CITINGS
from kg.resolve.people.schema import MERGED_MENTIONS, READ_MENTIONS, Mention
from kg.resolve.schema import MERGED_SUMMARIES, READ_SUMMARIES
from kg.resolve.spill.records import RecordWriter, decode, encode
from kg.resolve.spill.rows import Share
from kg.resolve.works.schema import TARGETS, Targets
from kg.values.names import reading_order

_SHOWN_LETTERS = 80


def venue_id(venue: Record) -> str:
    return iris.digest(encode(venue))


class Part:
    def __init__(self, folder: str, number: int, base: str, is_merged: bool = False) -> None:
        self._base = base
        self._records = RecordWriter(folder, number)
        self._venue_ids: dict[bytes, str] = {}
        self._summaries = Share(MERGED_SUMMARIES if is_merged else READ_SUMMARIES, folder, number)
        self._mentions = Share(MERGED_MENTIONS if is_merged else READ_MENTIONS, folder, number)
        self._targets = Share(TARGETS, folder, number)
        self._citings = Share(CITINGS, folder, number)

    def close(self) -> None:
        for each in self._records, self._summaries, self._mentions, self._targets, self._citings:
            each.close()

    def add_with_venues(self, record: Record, line: int) -> None:
        """Spills a record that was read, and each venue that it names as a record of its own."""
        container = self._add_venue(record.container, line) if record.container else ""
        encoded = encode(record)
        # Cutting the key out of the bytes spares encoding the record twice.
        without_key = encoded.replace(encode(record.key), b"", 1) if record.key else encoded
        summary = self.add(record, encoded, iris.digest(without_key), container)
        summary.line = line
        if record.citations:
            self._citings.add(citings(summary.record_offset, record.citations))

    def add(self, record: Record, encoded: bytes, fingerprint: str, container: str) -> Summary:
        """Returns the record's summary, which the caller may change until it adds another record."""
        offset = self._records.add(encoded)
        mentions = _mentions(record, offset)
        summary = summarize(record, fingerprint, container, self._base, [mention.name_key for mention in mentions])
        summary.record_offset = offset
        self._summaries.add([summary])
        self._mentions.add(mentions)
        if targets := record.targets():
            self._targets.add([Targets(offset, targets, record.reference_count())])
        return summary

    def _add_venue(self, venue: Record, line: int) -> str:
        if not (own_id := self._venue_ids.get(encoded := encode(venue))):
            container = self._add_venue(venue.container, line) if venue.container else ""
            summary, offset = _venue_summary(encoded, container, self._base), self._records.add(encoded)
            self._summaries.add([replace(summary, record_offset=offset, line=line)])
            self._mentions.add(_mentions(venue, offset))
            own_id = self._venue_ids[encoded] = summary.id
        return own_id


@lru_cache(1 << 14)
def _venue_summary(encoded: bytes, container: str, base: str) -> Summary:
    """Most venues come back in part after part."""
    venue = decode(encoded)
    return summarize(venue, iris.digest(encoded), container, base, [each.name_key for each in _mentions(venue, 0)])


def _mentions(record: Record, offset: int) -> list[Mention]:
    authors = len(record.authors)
    return [
        Mention(
            record_offset=offset,
            position=position,
            is_author=position < authors,
            name=reading_order(person.name) if "," in person.name and not person.family else person.name,
            name_key=person.name_key,
            given=person.given,
            family=person.family,
            orcid=person.orcid,
            openalex=person.openalex,
            scopus=person.scopus and iris.SCOPUS_AUTHOR + person.scopus,
            profile_name=person.profile_name,
            affiliation=person.affiliations[0][:_SHOWN_LETTERS] if person.affiliations else "",
        )
        for position, person in enumerate(record.contributors())
        if not person.corporate
    ]
