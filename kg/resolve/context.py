"""What every step of linking works with."""

from collections.abc import Callable

from msgspec import Struct

from kg.model.corrections import Corrections
from kg.resolve.schema import ReplacedValue
from kg.resolve.spill.tables import Tables
from kg.tasks import Run


class RecordWarning(Struct):
    """A problem with the record at this offset in the spill."""

    record_offset: int
    line: int
    code: str
    message: str


class Linking(Struct):
    tables: Tables
    run: Run
    base: str
    by_likeness: bool  # whether likeness counts, or only identifiers
    corrections: Corrections
    warn: Callable[[list[RecordWarning]], None]
    replaced: list[ReplacedValue] = []  # Each step that applies a correction adds to this.
