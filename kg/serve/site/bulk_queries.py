"""Answers the templates' queries for thousands of pages at once.

A template asks about one thing, as in `ask("cited-by", work=id)`. The first page of a batch that does so has the same
query rewritten to ask about all the batch's things, and the other pages find their rows waiting.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from kg.query.results import Result
from kg.query.sparql.parsing import parse
from kg.query.terms import Value
from kg.serve.limits import LimitedGraph
from kg.serve.panels import Iri, Listing
from kg.serve.site.published import Privacy, is_public_iri
from kg.serve.site.rewriting import ANY_THING, for_each, without_column

Row = dict[str, Value]

# The panels of these queries are not in a site. Records have no pages, and pairs of authors grow as the square.
LEFT_OUT = frozenset({"pages/records", "coauthors", "pages/coauthor-pairs", "pages/printed-affiliations"})

# Lists of works have this column for their downloads. Working it out would take a twentieth of the whole export.
UNSHOWN_COLUMN = "doi"


class Answer:
    """What a template uses of a `Listing`. It has no address, since a static site cannot run a query."""

    address = None

    def __init__(self, rows: list[Row]) -> None:
        self.rows = self.result = rows
        self.total = len(rows)

    def each_row(self) -> Iterator[Row]:
        return iter(self.rows)

    def between(self, start: int, stop: int) -> list[Row]:
        return self.rows[start:stop]


class Batch:
    def __init__(self, graph: LimitedGraph, things: Sequence[str], privacy: Privacy) -> None:
        self._graph, self._things, self._privacy = graph, things, privacy
        self._tables: dict[object, _Table] = {}
        self._cells = _Cells(privacy)
        self._thing = ""
        self._answers: dict[object, Answer] = {}

    def __iter__(self) -> Iterator[str]:
        """Each thing in turn. Meanwhile `ask` answers for its page."""
        for thing in self._things:
            self._thing, self._answers = thing, {}
            yield thing

    def ask(self, name: str, /, **parameters: str | int) -> Answer:
        """One of the parameters must be the page's thing. A `limit` is ignored, since lists are paged."""
        if name in LEFT_OUT:
            return Answer([])
        general = {key: ANY_THING if value == self._thing else value for key, value in parameters.items()}
        if (key := (name, *general.items())) not in self._answers:
            if key not in self._tables:
                self._tables[key] = self._table(name, general)
            rows = self._tables[key].rows(self._thing, self._cells)
            self._answers[key] = Answer(self._published_facts(rows) if name == "pages/facts" else rows)
        return self._answers[key]

    def _table(self, name: str, parameters: dict[str, str | int]) -> "_Table":
        if ANY_THING not in parameters.values():
            raise LookupError(f"A site cannot ask {name} with {parameters} on the page of {self._thing}.")
        query = parse(Listing(self._graph, name, None, **parameters).sparql())
        return _Table(self._graph.run_parsed(for_each(without_column(query, UNSHOWN_COLUMN), self._things)))

    def _published_facts(self, rows: list[Row]) -> list[Row]:
        withheld = {None, *self._privacy.properties_withheld(self._thing)}
        return [row for row in rows if row["property"] not in withheld and row["value"] is not None]


class _Cells(dict[str, Value]):
    """The value of each cell of an answer's TSV, or None if it is empty or private. Most cells come many times."""

    def __init__(self, privacy: Privacy) -> None:
        self._privacy = privacy

    def __missing__(self, cell: str) -> Value:
        value: Value
        if cell[:1] == "<" and cell[:2] != "<<":
            value = Iri(cell[1:-1]) if is_public_iri(cell[1:]) else None
        else:
            is_plain_text = cell[-1:] == '"' and "\\" not in cell
            value = cell[1:-1] if is_plain_text else next(iter(Result(f"?a\t?b\n\t{cell}\n".encode())))["b"]
            if isinstance(value, str):
                value = self._privacy.published_text(value) or None
        self[cell] = value
        return value


class _Table:
    """The rows for all things of a batch. They stay text until their page is made, which takes far less memory."""

    def __init__(self, result: Result) -> None:
        self._columns = result.columns[1:]
        self._lines: defaultdict[str, list[str]] = defaultdict(list)
        for line in result.tsv.decode().split("\n")[1:-1]:
            thing, _, rest = line.partition("\t")
            self._lines[thing].append(rest)

    def rows(self, thing: str, cells: _Cells) -> list[Row]:
        columns, lines = self._columns, self._lines.pop(f"<{thing}>", [])
        values = map(cells.__getitem__, "\t".join(lines).split("\t"))
        # Each row takes as many values as there are columns, and leaves the rest for the next.
        return [dict(zip(columns, values, strict=False)) for _ in lines]
