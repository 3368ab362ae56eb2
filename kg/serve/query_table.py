"""An answer's rows as people read them: a name or title is the link, and the column of its IRIs is left out."""

from collections.abc import Iterable
from dataclasses import dataclass

from pyoxigraph import NamedNode

from kg.export.things.properties import Properties
from kg.query.display import expand, shorten
from kg.query.results import Engine
from kg.query.saved import Query
from kg.query.sparql.origins import columns_from
from kg.query.sparql.parsing import parse
from kg.query.terms import Term, text_of, value_of
from kg.serve.query_words import column_heading
from kg.values import identifiers
from kg.values.text import clean

_NAMING = (
    *("dcterms:title", "foaf:name", "rdfs:label", "skos:prefLabel", "schema:name"),
    *("kg:usualSpelling", "kg:spelling", "frapo:hasGrantNumber"),
)
# A year is a plain integer in the graph, so only its property shows that it takes no thousands separator.
_DATING = {
    *map(expand, ("kg:year", "kg:citedYear", "kg:inYear", "kg:date", "dcterms:issued", "fabio:hasPublicationYear"))
}
Names = dict[str, list[str]]


@dataclass(frozen=True)
class Cell:
    text: str = ""
    iri: str = ""  # the thing whose page it links to
    url: str = ""  # the address on another site that it links to
    is_number: bool = False


@dataclass(frozen=True)
class Column:
    heading: str
    cells: list[Cell]

    @property
    def is_numeric(self) -> bool:
        return any(cell.is_number for cell in self.cells) and all(cell.is_number for cell in self.cells if cell.text)


def names_of(iris: Iterable[str], run: Engine) -> Names:
    """All that each thing is called, the best name first."""
    wanted = set(iris)
    graph = Properties(run, wanted)
    return {iri: [name for path in _NAMING for name in graph.every(path, iri)] for iri in wanted}


def table(query: Query, rows: list[dict[str, Term | None]], names: Names) -> list[Column]:
    terms = {column: [row[column] for row in rows] for column in rows[0]}
    years = columns_from(parse(query.text), _DATING)
    cells = {
        column: [_cell(term, names, is_year=column in years) for term in values] for column, values in terms.items()
    }
    for column, texts in cells.items():
        if all(identifiers.doi(cell.text) and not cell.iri for cell in texts if cell.text):
            cells[column] = [_doi_link(cell, is_brief=bool(query.name)) if cell.text else cell for cell in texts]
    unpaired = list(terms)
    for column, values in terms.items():
        if partner := _column_that_names(values, {other: terms[other] for other in unpaired}, names):
            unpaired.remove(partner)
            cells[partner] = [
                Cell(text.text or node.text, node.iri) if node.iri else text
                for node, text in zip(cells.pop(column), cells[partner], strict=True)
            ]
    return [
        Column(column_heading(query, column), values)
        for column, values in cells.items()
        if not query.name or any(cell.text for cell in values)
    ]


def _column_that_names(nodes: list[Term | None], columns: dict[str, list[Term | None]], names: Names) -> str | None:
    """The column that has these things' names. The graph decides, since a variable can be called anything."""
    if not all(node is None or isinstance(node, NamedNode) for node in nodes):
        return None
    for column, texts in columns.items():
        pairs = [(text_of(node), text) for node, text in zip(nodes, texts, strict=True) if node and text is not None]
        if pairs and all(clean(text_of(text)) in names.get(iri, ()) for iri, text in pairs):
            return column
    return None


def _cell(term: Term | None, names: Names, *, is_year: bool) -> Cell:
    if isinstance(term, NamedNode):
        return Cell(next(iter(names.get(term.value, ())), shorten(term.value)), term.value)
    value = value_of(term)
    if isinstance(value, bool):
        return Cell("Yes" if value else "No")
    if isinstance(value, int | float):
        rounded = value if isinstance(value, int) else round(value, 2) if abs(value) >= 1 else float(f"{value:.3g}")
        return Cell(str(rounded) if is_year else f"{rounded:,}", is_number=True)
    return Cell(text_of(term))


def _doi_link(cell: Cell, *, is_brief: bool) -> Cell:
    return Cell("DOI" if is_brief else cell.text, url=identifiers.doi_iri(identifiers.doi(cell.text)))
