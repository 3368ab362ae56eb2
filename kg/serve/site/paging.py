"""Long lists in a static site, where each further stretch of a list is a file beside the thing's own page."""

from kg.serve.paging import Pager, Stretch

# Every stretch is a file, so they are longer than the explorer's: the first by this factor, and the others this long.
_LONGER = 5
LONGEST = 500


class FilePager(Pager):
    def __init__(self, shown: dict[str, str], linked: dict[str, dict[str, str]]) -> None:
        """`shown` has the page number of one list at most. `linked` gathers the same for each file that is linked."""
        super().__init__({}, shown)
        self._linked = linked

    def address(self, **changed: str | int) -> str:
        [(field, number)] = changed.items()
        if number == 1:
            return "./"
        self._linked[name := f"{field}-{number}.html"] = {field: str(number)}
        return name

    def stretch(self, heading: str, total: int, size: int) -> Stretch:
        # The list is cut evenly, as if it had further rows before its start that fill up the first stretch.
        before = max(LONGEST - size * _LONGER, 0)
        even = super().stretch(heading, total + before, LONGEST)
        return Stretch(even.anchor, max(even.start - before, 0), even.stop - before, total, even.links)
