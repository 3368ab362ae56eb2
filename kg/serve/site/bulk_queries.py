"""Answers the templates' queries for thousands of pages at once.

A template asks about one thing, as in `ask("cited-by", work=id)`. The first page of a batch that does so has the same
query rewritten to ask about all the batch's things, and the other pages find their rows waiting.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

from kg.model.namespaces import PREFIXES
from kg.query.results import Result
from kg.query.sparql import tree
from kg.query.sparql.parsing import parse
from kg.query.terms import Value
from kg.serve.limits import LimitedGraph
from kg.serve.panels import Iri, Listing, rows_of
from kg.serve.site.published import is_public_iri, published_text

Row = dict[str, Value]

# The panels of these queries are not in a site. Records have no pages, and pairs of authors grow as the square.
LEFT_OUT = frozenset({"pages/records", "coauthors", "pages/coauthor-pairs", "pages/printed-affiliations"})

_ANY_THING = "urn:bibkg:any-thing"
_PAGE = tree.Variable("thingOfThePage")
_ABSTRACT = PREFIXES["dcterms"] + "abstract"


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
    def __init__(self, graph: LimitedGraph, things: Sequence[str], closed_abstracts: Container[str]) -> None:
        self._graph, self._closed_abstracts = graph, closed_abstracts
        self._things = tree.Values((_PAGE,), tuple(tree.Row((tree.Iri(iri),)) for iri in things))
        self._tables: dict[object, _Table] = {}

    def answer(self, thing: str, name: str, /, **parameters: str | int) -> Answer:
        """One of the parameters must be the thing itself. A `limit` is ignored, since lists are paged."""
        if name in LEFT_OUT:
            return Answer([])
        general = {key: _ANY_THING if value == thing else value for key, value in parameters.items()}
        if (key := (name, *general.items())) not in self._tables:
            if _ANY_THING not in general.values():
                raise LookupError(f"A site cannot ask {name} with {parameters} on the page of {thing}.")
            query = parse(Listing(self._graph, name, **general).sparql())
            self._tables[key] = _Table(self._graph.run_parsed(_for_each(query, self._things)))
        rows = self._tables[key].rows(thing)
        if name == "pages/facts":
            closed = _ABSTRACT if thing in self._closed_abstracts else None
            rows = [row for row in rows if row["value"] is not None and row["property"] != closed]
        return Answer(rows)


class _Table:
    """The rows for all things of a batch. They stay text until their page is made, which takes far less memory."""

    def __init__(self, result: Result) -> None:
        self._columns = result.columns[1:]
        self._lines: defaultdict[str, list[str]] = defaultdict(list)
        cells: set[str] = set()
        for line in result.tsv.decode().split("\n")[1:-1]:
            thing, _, rest = line.partition("\t")
            self._lines[thing].append(rest)
            cells.update(rest.split("\t"))
        # Most cells repeat, so each is parsed once.
        distinct = [*cells - {""}]
        parsed = rows_of(Result("\n".join(["?cell", *distinct, ""]).encode()))
        self._values = {"": None} | {cell: _published(row["cell"]) for cell, row in zip(distinct, parsed, strict=True)}

    def rows(self, thing: str) -> list[Row]:
        columns, value = self._columns, self._values.__getitem__
        lines = self._lines.get(f"<{thing}>", ())
        return [dict(zip(columns, map(value, line.split("\t")), strict=True)) for line in lines]


def _published(value: Value) -> Value:
    if isinstance(value, Iri):
        return value if is_public_iri(value) else None
    return published_text(value) or None if isinstance(value, str) else value


def _for_each(node: tree.Kind, things: tree.Values) -> tree.Kind:
    """The query with a variable in place of its one thing. Every SELECT in it gives that variable, and groups by it."""
    if not _names_the_thing(node):
        return node
    changed = node.mapped(lambda child: _PAGE if _is_the_thing(child) else _for_each(child, things))
    if isinstance(changed, tree.Group) and any(_names_the_thing(each, tree.Group) for each in node.children()):
        return changed.but(elements=(things, *changed.elements))
    if isinstance(changed, tree.Query):
        is_grouped = changed.keys or any(any(tree.find(column, tree.Aggregate)) for column in changed.head)
        return changed.but(head=(_PAGE, *changed.head), keys=(_PAGE, *changed.keys) if is_grouped else (), limit=None)
    return changed


def _is_the_thing(node: tree.Node) -> bool:
    return isinstance(node, tree.Iri) and node.value == _ANY_THING


def _names_the_thing(node: tree.Node, *not_inside: type[tree.Node]) -> bool:
    return any(map(_is_the_thing, tree.find(node, tree.Iri, not_inside=not_inside)))
