"""Long lists in a static site, where each further stretch of a list is a file beside the thing's own page."""

from collections.abc import Iterator

from kg.serve.paging import Pager, Stretch

# Every stretch is a file, so they are longer than the explorer's: the first by this factor, and the others this long.
_LONGER = 5
LONGEST = 500
FIRST_FILE = "index.html"


class FilePager(Pager):
    def __init__(self) -> None:
        super().__init__({}, {})
        self._files: list[tuple[str, dict[str, int]]] = []

    def files(self) -> Iterator[str]:
        """The name of each file of one thing's page, while the pager shows its stretches. A link adds a file."""
        self._files = [(FIRST_FILE, {})]
        for name, numbers in self._files:
            self._numbers = numbers
            yield name

    def address(self, **changed: str | int) -> str:
        """In any one file, all lists but one are at their start."""
        [(field, number)] = changed.items()
        if number == 1:
            return "./"
        if (file := (f"{field}-{number}.html", {field: int(number)})) not in self._files:
            self._files.append(file)
        return file[0]

    def stretch(self, heading: str, total: int, size: int) -> Stretch:
        # The list is cut evenly, as if it had further rows before its start that fill up the first stretch.
        before = max(LONGEST - size * _LONGER, 0)
        even = super().stretch(heading, total + before, LONGEST)
        return Stretch(even.anchor, max(even.start - before, 0), even.stop - before, total, even.links)
