"""The number of each chunk's part of the spill.

A record's offset holds that number, so a part from the cache is of use only under the number that it was written with.
Offsets also say which of two records came first, so the numbers must rise with the input, whatever the cache holds.
"""

from bisect import bisect_right
from collections.abc import Sequence

_GAP = 256  # numbers left free before each new part, for chunks that a later build inserts there
# All numbers have nine digits, so that the names of the parts' files sort as the numbers do.
_FEWEST_SKIPPED, _MOST_SKIPPED = 100_000_000, 900_000_000


def number_parts(earlier: Sequence[int | None]) -> list[int]:
    """Rising numbers, of which as many as possible are those that the chunks had before."""
    # Numbers rise, with room for all chunks between them, just when the count of those skipped so far never falls.
    skipped = {place: each - place for place, each in enumerate(earlier) if each and each - place >= _FEWEST_SKIPPED}
    kept = _longest_never_falling(skipped)
    numbers, so_far = [], _FEWEST_SKIPPED
    for place in range(len(earlier)):
        if kept and kept[-1] == place:
            so_far = skipped[kept.pop()]
        else:
            so_far += min(_GAP, max(0, (skipped[kept[-1]] if kept else _MOST_SKIPPED) - so_far) // 2)
        numbers.append(place + so_far)
    return numbers


def _longest_never_falling(values: dict[int, int]) -> list[int]:
    """The keys of the longest selection of values that never falls, last first."""
    ends: list[int] = []  # for each length, the key of the lowest value with which such a selection ends
    before: dict[int, int | None] = {}
    for key, value in values.items():
        length = bisect_right(ends, value, key=values.__getitem__)
        before[key] = ends[length - 1] if length else None
        ends[length : length + 1] = [key]
    longest = ends[-1:]
    while longest and (previous := before[longest[-1]]) is not None:
        longest.append(previous)
    return longest
