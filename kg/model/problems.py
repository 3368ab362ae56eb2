"""What went wrong with the input, and where."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from kg.values.paths import with_paths
from kg.values.secrets import masked

MAX_LISTED = 100_000  # more would fill the memory
ALWAYS_LISTED = 1000  # of each kind, so that a common problem cannot hide a rare one


class Problem(Struct, order=True):
    file: str
    line: int
    severity: Literal["error", "warning"]
    code: str
    message: str


class Log:
    """Collects the problems of a chunk, or of a build. A reader sets `line` as it reaches each record."""

    def __init__(self, file: str, line: int = 1) -> None:
        self.file = file
        self.line = line
        self.lines = 0  # in the whole chunk
        self.problems: list[Problem] = []
        self.unlisted: Counter[str] = Counter()  # further problems, by code
        self.rejected = 0
        self.unmapped: Counter[str] = Counter()
        self.columns: dict[str, str] = {}  # of a table that is no database's: the field by heading, or "" for none
        self.named_columns: set[tuple[str, str]] = set()  # those of the user's that a table had
        self.removed: list[str] = []  # the kind of each private thing that was taken out
        self.wrong_senses: list[str] = []  # a label for each time that it was left out
        self._counts: Counter[tuple[str, str]] = Counter()

    def add(self, problem: Problem) -> None:
        problem.message = masked(problem.message)
        self._counts[problem.severity, problem.code] += 1
        if len(self.problems) < MAX_LISTED or self._counts[problem.severity, problem.code] <= ALWAYS_LISTED:
            self.problems.append(problem)
        else:
            self.unlisted[problem.code] += 1

    def warn(self, code: str, message: str, line: int | None = None) -> None:
        """The record is kept, less a value or with a repaired one."""
        self.add(Problem(self.file, line or self.line, "warning", code, message))

    def fail(self, code: str, message: str, line: int | None = None) -> None:
        """A part of the file that cannot be counted in records is lost."""
        self.add(Problem(self.file, line or self.line, "error", code, message))

    def reject(self, code: str, message: str, line: int | None = None) -> None:
        """One record is lost."""
        self.rejected += 1
        self.fail(code, message, line)


def quoted(value: object, limit: int = 80) -> str:
    """A user's value, made short and printable for a message."""
    # Secrets go first, as a cut could leave a password without the "@" that marks it.
    text = with_paths(masked(str(value)[: limit + 1000]), lambda path: "***")
    return repr(text if len(text) <= limit else text[:limit] + "…")
