"""Gives workers the traits of a mention, among which is the field that the works of its venue make up.

A venue is all that a work's field is judged by, so works in other venues cannot change it.
"""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache, lru_cache
from itertools import chain

from kg.match.people.fields import Field
from kg.match.people.traits import Traits
from kg.resolve.people.clusters import TraitsReader
from kg.resolve.people.schema import VENUE_OFFSETS, BlockMention, VenueOffset
from kg.resolve.spill.records import RecordReader, RecordWriter, decode_mention
from kg.resolve.spill.tables import Tables

VENUE_KEY = "coalesce(nullif(works.container, ''), works.id)"  # A work with no venue is its own surroundings.
_WORKS_SAMPLED = 40  # of each venue. Their hashed anchors choose them, whatever the order of the input.
_VENUES_AT_ONCE = 5000
_SAMPLES = f"""
    WITH sampled AS (
        SELECT {VENUE_KEY} AS venue_key, record_offset, authors, anchor, id FROM works
        WHERE {VENUE_KEY} IN (SELECT venue_key FROM block_mentions WHERE $slice)
        QUALIFY row_number() OVER (PARTITION BY venue_key ORDER BY anchor, id) <= {_WORKS_SAMPLED}
    ), titles AS (
        SELECT record_offset, title FROM summaries UNION ALL SELECT record_offset, title FROM merged_summaries
    )
    SELECT venue_key, string_agg(title || chr(9) || authors, chr(10) ORDER BY anchor, id)
    FROM sampled JOIN titles USING (record_offset) GROUP BY venue_key
"""


def save_surroundings(tables: Tables) -> None:
    """Writes a sample of the works of each venue in `block_mentions`, and makes `venue_offsets`."""
    os.makedirs(folder := _samples_folder(tables.folder), exist_ok=True)
    batches = (tables.batches(_SAMPLES.replace("$slice", each), _VENUES_AT_ONCE) for each in tables.slices("venue_key"))
    rows = chain.from_iterable(chain.from_iterable(batches))
    with closing(RecordWriter(folder, 0)) as samples:
        tables.fill(VENUE_OFFSETS, (VenueOffset(venue, samples.add(sample.encode())) for venue, sample in rows))


@contextmanager
def reading_traits(folder: str) -> Iterator[TraitsReader]:
    with closing(RecordReader(folder)) as records, closing(RecordReader(_samples_folder(folder))) as samples:

        @cache
        def field_at(offset: int) -> Field:
            return _field(samples.get(offset))

        def traits_of(mention: BlockMention) -> Traits:
            record, person = decode_mention(records.get(mention.record_offset), mention.position)
            return Traits(record, person, field_at(mention.venue_offset))

        yield traits_of


def _samples_folder(folder: str) -> str:
    return os.path.join(folder, "surroundings")


@lru_cache(1 << 11)  # Each takes about 25 KB.
def _field(sample: bytes) -> Field:
    return Field(sample.decode().split("\n"))
