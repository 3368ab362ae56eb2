"""Whether each input that the user named gave anything. A graph that lacks one must not replace a good one."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from kg.errors import InputError
from kg.model.problems import Problem
from kg.read.files.opening import Opened

_CAUSES_SHOWN = 10


class Outcome(Struct):
    """What came of one file."""

    inputs: tuple[str, ...]  # the names given by the user that led to it
    is_export: bool = False
    has_records: bool = False
    errors: list[Problem] = []  # the first few

    def note_opening(self, opened: Opened) -> None:
        self.is_export = bool(opened.chunks)
        self.note_chunk(opened.problems, has_records=False)

    def note_chunk(self, problems: list[Problem], has_records: bool) -> None:
        self.has_records |= has_records
        self.errors = [*self.errors, *(each for each in problems if each.severity == "error")][:_CAUSES_SHOWN]

    @property
    def was_read(self) -> bool:
        """A file of macros alone, or an API page with no results, has no records and no fault either."""
        return self.has_records or (self.is_export and not self.errors)


def refuse_unread_inputs(outcomes: Iterable[Outcome]) -> None:
    by_input: defaultdict[str, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        for name in outcome.inputs:
            by_input[name].append(outcome)
    unread = {name: files for name, files in by_input.items() if not any(file.was_read for file in files)}
    causes = []
    for name, files in unread.items():
        errors = [f"{error.file}:{error.line}: {error.message}" for file in files for error in file.errors]
        causes += errors or [f"{name}: nothing in it is an export"]
    if causes:
        first, *others = unread
        inputs = f"{first} and {len(others)} more of the inputs" if others else first
        raise InputError("\n  ".join([f"no record could be read from {inputs}:", *causes[:_CAUSES_SHOWN]]))
