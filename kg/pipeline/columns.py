"""What a build tells of the fields that it found: the columns of tables that are no database's, and what files lack."""

from collections.abc import Iterable, Mapping

from kg.errors import InputError
from kg.model.problems import Log, Problem
from kg.read.files.chunk import Chunk, Columns
from kg.read.formats import FORMATS

NamedColumns = Mapping[str, str | Iterable[str]]

BASIC_FIELDS = {"authors": "an author", "date": "a year", "title": "a title"}
# A few entries may lack a field by chance. In a table it takes only one heading to lose it.
_FEWEST_ENTRIES = 10


def checked_columns(given: NamedColumns | None) -> Columns:
    """Each field with a heading, as the reader of tables takes them."""
    if not given:
        return ()
    from kg.read.standards.table.usual import named_column

    listed = {name: [headings] if isinstance(headings, str) else headings for name, headings in given.items()}
    return tuple(named_column(name, heading) for name, headings in listed.items() for heading in headings)


def refuse_unused(columns: Columns, used: set[tuple[str, str]]) -> None:
    for field, heading in columns:
        if (field, heading) not in used:
            raise InputError(
                f"no table has a column {heading.replace('_', ' ')!r} to read as {field}."
                " Check its spelling. In a database's own table, only a missing column can be named"
            )


class FileFields:
    """Gathers which of the basic fields each file gives, from all of its chunks."""

    def __init__(self) -> None:
        self._works: dict[str, int] = {}
        self._given: dict[str, set[str]] = {}
        self._tables: set[str] = set()

    def add(self, chunk: Chunk, works: int, given: set[str]) -> None:
        # JSON names its own fields, so it lacks only those that were not asked for.
        if FORMATS[chunk.format].family == "json":
            return
        self._works[chunk.file] = self._works.get(chunk.file, 0) + works
        self._given.setdefault(chunk.file, set()).update(given)
        if chunk.format == "table":
            self._tables.add(chunk.file)

    def warn(self, log: Log) -> None:
        for file, works in self._works.items():
            is_table = file in self._tables
            missing = [words for field, words in BASIC_FIELDS.items() if field not in self._given[file]]
            if missing and works >= (1 if is_table else _FEWEST_ENTRIES):
                advice = "; if a column has them, name it with --column FIELD=HEADING" * is_table
                message = f"no record in the file has {' or '.join(missing)}{advice}"
                log.add(Problem(file, 1, "warning", "missing-field", message))
