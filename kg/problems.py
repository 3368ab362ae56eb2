"""What went wrong with the input, and where."""

from collections import Counter
from typing import Literal

from msgspec import Struct


class Problem(Struct, order=True):
    file: str
    line: int
    severity: Literal["error", "warning"]
    code: str
    message: str


class Log:
    """Collects the problems of one chunk. A reader sets `line` as it reaches each record."""

    def __init__(self, file: str, line: int = 1) -> None:
        self.file = file
        self.line = line
        self.lines = 0  # in the whole chunk
        self.problems: list[Problem] = []
        self.rejected = 0
        self.unmapped: Counter[str] = Counter()
        self.wrong_senses: list[str] = []  # a label for each time that it was left out

    def warn(self, code: str, message: str, line: int | None = None) -> None:
        """The record is kept, less a value or with a repaired one."""
        self.problems.append(Problem(self.file, line or self.line, "warning", code, message))

    def fail(self, code: str, message: str, line: int | None = None) -> None:
        """A part of the file that cannot be counted in records is lost."""
        self.problems.append(Problem(self.file, line or self.line, "error", code, message))

    def reject(self, code: str, message: str, line: int | None = None) -> None:
        """One record is lost."""
        self.rejected += 1
        self.fail(code, message, line)


def quoted(value: object, limit: int = 80) -> str:
    """A user's value, made short and printable for a message."""
    text = str(value)
    return repr(text if len(text) <= limit else text[:limit] + "…")
