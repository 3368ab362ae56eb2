"""What every step of linking works with."""

from collections.abc import Callable

from msgspec import Struct

from kg.link.review import Decision
from kg.spill.tables import Tables
from kg.tasks import Run


class Finding(Struct):
    """A problem with the record at this place in the spill."""

    place: int
    line: int
    code: str
    message: str


class Linking(Struct):
    tables: Tables
    run: Run
    base: str
    infers: bool  # whether likeness counts, or only identifiers
    decisions: list[Decision]
    warn: Callable[[list[Finding]], None]
    unused: list[tuple[Decision, str]] = []  # with the reason
