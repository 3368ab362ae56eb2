"""An answer's rows as people read them: a name or title is the link, and the column of its IRIs is left out."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from pyoxigraph import NamedNode

from kg.export.works.properties import Properties
from kg.query.display import shorten
from kg.query.results import Engine
from kg.query.saved import Query
from kg.query.terms import Term, text_of, value_of
from kg.serve.query_words import column_heading
from kg.values import identifiers
from kg.values.text import clean

_NAMING = "dcterms:title", "foaf:name", "rdfs:label", "skos:prefLabel", "schema:name", "kg:usualSpelling", "kg:spelling"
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
    years = _year_columns(query.text)
    # A list of fields and values has its year in the row of that name.
    is_year_row = [text_of(row.get("field")) == "year" for row in rows]
    cells = {
        column: [
            _cell(term, names, is_year=in_row or column in years or bool(re.search("(^y|_y|Y)ear$", column)))
            for term, in_row in zip(values, is_year_row, strict=True)
        ]
        for column, values in terms.items()
    }
    if "doi" in cells:
        cells["doi"] = [_doi_link(cell, is_brief=bool(query.name)) for cell in cells["doi"]]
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
    if cell.iri or not (doi := identifiers.doi(cell.text)):
        return cell
    return Cell("DOI" if is_brief else cell.text, url=identifiers.doi_iri(doi))


def _year_columns(sparql: str) -> set[str]:
    """A year is a plain integer in the graph, so only the query shows which numbers take no thousands separator."""
    years = {"year", *re.findall(r"(?:kg:|ontology#)year>?\s*[?$](\w+)", sparql)}
    renamed = re.findall(r"\(\s*(?:(?:MIN|MAX|SAMPLE)\s*\(\s*)?[?$](\w+)[\s)]+AS\s+[?$](\w+)", sparql, re.I)
    return years | {new for old, new in renamed if old in years}
