"""What a query gives: rows, a truth value or triples. All three can be read as rows."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING

import pyoxigraph
from pyoxigraph import NamedNode, QueryBoolean, QueryResultsFormat, QuerySolutions, QueryTriples, RdfFormat

from kg.errors import KgError, QueryError
from kg.model.namespaces import PREFIXES
from kg.query import display
from kg.query.notebook import ROWS_SHOWN, html_table
from kg.query.terms import Term, Value, text_of, value_of
from kg.values.spreadsheets import spreadsheet_text

if TYPE_CHECKING:
    import pandas

_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")


@dataclass
class Result:
    """The rows of a SELECT. Each is a dict from column name to value, with None where nothing is bound."""

    # The W3C's TSV is exact and compact, and can cross threads and processes, which Oxigraph's iterators cannot.
    tsv: bytes = field(repr=False)
    notes: list[str] = field(default_factory=list)
    """What a reader should know: why the answer is empty, or how a name was understood."""
    total: int | None = None
    """How many rows there are in all, if a saved query's `limit` has cut them."""

    @property
    def columns(self) -> list[str]:
        return [variable.value for variable in self._solutions().variables]

    def __len__(self) -> int:
        return self.tsv.count(b"\n") - 1

    def __iter__(self) -> Iterator[dict[str, Value]]:
        columns = self.columns
        return (dict(zip(columns, map(value_of, row), strict=True)) for row in self.terms())

    def terms(self) -> Iterator[tuple[Term | None, ...]]:
        """The rows as pyoxigraph terms, which keep datatypes and languages."""
        return map(tuple, self._solutions())

    def to_pandas(self) -> "pandas.DataFrame":
        try:
            import pandas
        except ImportError as error:
            raise KgError("A data frame needs pandas. Install it with `pip install pandas`.") from error
        # Nullable types keep a column of years whole where one is missing.
        return pandas.DataFrame(list(self), columns=self.columns).convert_dtypes()

    def to_table(self, width: int = 120) -> str:
        rows = [
            [display.shorten(term.value) if isinstance(term, NamedNode) else value_of(term) for term in row]
            for row in self.terms()
        ]
        return "".join(f"{line}\n" for line in display.table(self.columns, rows, width))

    def _repr_html_(self) -> str:
        rows = (row.values() for row in islice(self, ROWS_SHOWN))
        cut = [f"The first {ROWS_SHOWN} of {len(self):,} rows. to_pandas() has them all."] * (len(self) > ROWS_SHOWN)
        return html_table(self.columns, rows, [*cut, *self.notes])

    def serialize(self, format: str | None = None) -> bytes:
        """The result in a W3C format: csv, tsv, json or xml, and for triples also turtle or ntriples."""
        match format or "csv":
            case "tsv":
                return self.tsv
            case "csv":
                return self._csv()
            case "json":
                return self._written(QueryResultsFormat.JSON)
            case "xml":
                if _NOT_XML.search(written := self._written(QueryResultsFormat.XML)):
                    raise QueryError("The answer holds a control character, which XML cannot carry. Use json or tsv.")
                return written
        raise QueryError(f"This answer cannot be written as {format}. Use csv, tsv, json or xml.")

    def _solutions(self) -> QuerySolutions:
        solutions = pyoxigraph.parse_query_results(self.tsv, QueryResultsFormat.TSV)
        assert isinstance(solutions, QuerySolutions)
        return solutions

    def _written(self, format: QueryResultsFormat) -> bytes:
        return (self._solutions().serialize(format=format) or b"") + b"\n"

    def _csv(self) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(self.columns)
        writer.writerows(map(_inert_cell, row) for row in self.terms())
        return text.getvalue().encode()


class Truth(Result):
    """The answer to an ASK: use it as a truth value."""

    def __bool__(self) -> bool:
        return self.tsv.endswith(b"true\n")

    def to_table(self, width: int = 120) -> str:
        return "true\n" if self else "false\n"

    def serialize(self, format: str | None = None) -> bytes:
        return self.to_table().encode() if format in (None, "csv", "tsv") else super().serialize(format)

    def _written(self, format: QueryResultsFormat) -> bytes:
        answer = pyoxigraph.parse_query_results(self.to_table().strip(), QueryResultsFormat.TSV)
        return (answer.serialize(format=format) or b"") + b"\n"


class Triples(Result):
    """The graph of a CONSTRUCT or DESCRIBE, sorted, as rows of subject, predicate and object."""

    def serialize(self, format: str | None = None) -> bytes:
        if format not in (None, "turtle", "ntriples"):
            return super().serialize(format)
        lines = self.tsv.partition(b"\n")[2].replace(b"\t", b" ").replace(b"\n", b" .\n")
        if format == "ntriples":
            return lines
        used = {prefix: namespace for prefix, namespace in PREFIXES.items() if namespace.encode() in lines}
        triples = pyoxigraph.parse(lines, RdfFormat.N_TRIPLES)
        return pyoxigraph.serialize(triples, format=RdfFormat.TURTLE, prefixes=used) or b""


Engine = Callable[[str], Result]
"""Answers SPARQL that may use the product's prefixes undeclared."""


def collect(answer: QuerySolutions | QueryBoolean | QueryTriples) -> Result:
    """Read what pyoxigraph is parsing to its end."""
    if isinstance(answer, QuerySolutions):
        return Result(answer.serialize(format=QueryResultsFormat.TSV) or b"")
    if isinstance(answer, QueryBoolean):
        return result_of(bool(answer))
    lines = (answer.serialize(format=RdfFormat.N_TRIPLES) or b"").splitlines()
    return triples_of(line.removesuffix(b" .").replace(b" ", b"\t", 2) for line in lines)


def result_of(answer: bytes | bool | list[bytes]) -> Result:
    """An engine's process sends TSV, a truth value or triples."""
    if isinstance(answer, bool):
        return Truth(b"?answer\ntrue\n" if answer else b"?answer\nfalse\n")
    return Result(answer) if isinstance(answer, bytes) else triples_of(answer)


def triples_of(rows: Iterable[bytes]) -> Triples:
    """Each row is three terms with tabs between them."""
    return Triples(b"\n".join([b"?subject\t?predicate\t?object", *sorted(set(rows)), b""]))


def _inert_cell(term: Term | None) -> str:
    text = text_of(term)
    guarded = spreadsheet_text(text)
    return text if guarded == text or not isinstance(value_of(term), str) else guarded
