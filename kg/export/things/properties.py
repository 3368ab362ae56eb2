"""The values that some things have. Each property is one query, since a query with thirty OPTIONALs is slow."""

import json
from collections.abc import Iterable, Iterator
from functools import cache

from kg.query.results import Engine
from kg.query.terms import is_iri
from kg.values.text import clean

# For more things than this, it is quicker to fetch a property of the whole graph than to name them in each query.
_MOST_NAMED = 500


class Properties:
    """A property is given as a SPARQL path, and fetched when it is first asked for."""

    def __init__(self, run: Engine, things: Iterable[str] | None) -> None:
        """None stands for all things."""
        self._run, self._scope = run, ""
        if things is not None and len(named := list(things)) <= _MOST_NAMED:
            self._scope = f"VALUES ?thing {{ {' '.join(f'<{iri}>' for iri in named if is_iri(iri))} }}"
        self.is_of_all_things = not self._scope
        self.firsts, self.lists = cache(self._firsts), cache(self._lists)

    def rows(self, columns: str, pattern: str) -> Iterator[tuple[str, ...]]:
        """The text of each term, or nothing where none is bound."""
        tsv = self._run(f"SELECT {columns} {{ {self._scope} {pattern} }}").tsv.decode()
        cells = tsv.partition("\n")[2].replace("\n", "\t").split("\t")[:-1]
        # Making an RDF term of each cell would take about a fifth of the whole export.
        texts = [cell[1:-1] if cell[:1] == "<" else cell and _literal(cell) for cell in cells]
        width = columns.count("?")
        return zip(*(texts[column::width] for column in range(width)), strict=True)

    def every(self, path: str, thing: str) -> list[str]:
        return self.lists(path).get(thing, [])

    def _firsts(self, path: str) -> dict[str, str]:
        """Of several values, the first in the alphabet, so that every engine gives the same."""
        return dict(sorted(self._pairs(path), reverse=True))

    def _lists(self, path: str) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for thing, value in self._pairs(path):
            found.setdefault(thing, []).append(value)
        return {thing: sorted(set(values)) for thing, values in found.items()}

    def _pairs(self, path: str) -> Iterator[tuple[str, str]]:
        return ((row[0], row[1]) for row in self.rows("?thing ?value", f"?thing {path} ?value"))


def _literal(cell: str) -> str:
    """SPARQL's TSV leaves numbers bare, and quotes other text with escapes that JSON has too."""
    if cell[0] != '"':
        return cell
    end = cell.rindex('"')
    return clean(json.loads(cell[: end + 1], strict=False) if "\\" in cell else cell[1:end])
