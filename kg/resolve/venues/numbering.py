"""Whether the records of two names count their volumes alike, which shows the journal that an abbreviation means."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from kg.resolve.spill.tables import Tables
from kg.resolve.venues.serials import Serial

_YEARLY_GROWTH = 0.1  # A journal with several volumes a year adds about this share to their number in a year, at most.


class Volume(NamedTuple):
    year: int
    number: int

    def is_in_step_with(self, other: "Volume") -> bool:
        years, numbers = self.year - other.year, self.number - other.number
        return abs(numbers - years) <= 1 or (abs(years) <= 1 and abs(numbers) <= _YEARLY_GROWTH * self.number)


class Numbering:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def agree(self, serial: Serial, others: Iterable[Serial]) -> bool:
        """Whether most volumes that records give with one name are in step with a volume of the others."""
        ours, theirs = self._volumes_of([serial]), self._volumes_of(others)
        return 2 * sum(any(map(volume.is_in_step_with, theirs)) for volume in ours) > len(ours)

    def _volumes_of(self, serials: Iterable[Serial]) -> set[Volume]:
        return {Volume(*each) for serial in serials for id_ in serial.ids for each in self._by_venue[id_]}

    @cached_property
    def _by_venue(self) -> dict[str, list[tuple[int, int]]]:
        """Most builds have no ambiguous name, and never ask."""
        rows = self._tables.rows("""
            SELECT container, list(DISTINCT [year::INTEGER, volume::INTEGER]) FROM summaries
            WHERE container != '' AND year SIMILAR TO '[0-9]{4}' AND volume SIMILAR TO '[0-9]{1,5}' GROUP BY ALL
        """)
        return defaultdict(list, rows)
