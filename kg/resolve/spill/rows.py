"""Typed rows as lines of text, which is how they travel between workers and DuckDB.

Values stand between tabs. Clean text holds no tab or line end, so nothing needs quoting.
"""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

AnyRow = TypeVar("AnyRow", bound=Struct)

_MAX_LINE, _MAX_VALUE = 900_000, 30_000  # characters


class Row(Struct, array_like=True, gc=False):
    pass


@dataclass(frozen=True)
class Spilled(Generic[AnyRow]):
    """A table whose rows workers write."""

    name: str
    row: type[AnyRow]
    about: str  # what one row is
    unspilled: tuple[str, ...] = ()  # the row's last fields, if they are filled in only later

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(name for name in self.row.__struct_fields__ if name not in self.unspilled)

    def save(self, folder: str, part: int, rows: Iterable[AnyRow]) -> None:
        """Writes one task's share of the table."""
        count = len(self.columns)
        template = "\t".join(["%s"] * count) + "\n"
        if lines := [template % astuple(row)[:count] for row in rows]:
            with open(os.path.join(folder, f"{self.name}.{part}.tsv"), "wb", 1 << 17) as file:
                file.writelines([(line if len(line) <= _MAX_LINE else _clipped(line)).encode() for line in lines])


def as_line(row: type[Struct]) -> str:
    """SQL that turns the columns with this type's field names into a line. None of them may be NULL."""
    return f"concat_ws(chr(9), {', '.join(row.__struct_fields__)})"


def parse_line(row: type[AnyRow], line: str) -> AnyRow:
    return msgspec.convert(line.split("\t"), row, strict=False)


def parse_lines(row: type[AnyRow], text: str) -> list[AnyRow]:
    return [parse_line(row, line) for line in text.split("\n")] if text else []


def _clipped(line: str) -> str:
    """Only linking sees the shortened values. The record keeps its own."""
    return "\t".join(value[:_MAX_VALUE] for value in line[:-1].split("\t")) + "\n"
