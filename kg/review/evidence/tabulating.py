"""Rows that no query gave, as a `Result`, so that they have the formats of a query's answer."""

from collections.abc import Iterable, Sequence

from pyoxigraph import Literal, NamedNode

from kg.query.results import Result

Cell = str | int | NamedNode | None


def tabulate(columns: Sequence[str], rows: Iterable[Sequence[Cell]], notes: Iterable[str] = ()) -> Result:
    lines = ["\t".join(f"?{column}" for column in columns), *("\t".join(map(_term, row)) for row in rows)]
    return Result("".join(f"{line}\n" for line in lines).encode(), list(notes))


def _term(cell: Cell) -> str:
    return "" if cell is None else str(Literal(cell) if isinstance(cell, str) else cell)
