"""The report as one HTML file, which loads nothing and runs no script."""

from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path

import jinja2

from kg.query.display import printable, shorten
from kg.report import parts
from kg.report.parts import Address, Cell, Contents, Credit, MeanYear, Share, Table, Year


def page(contents: Contents, drawings: Mapping[str, str]) -> str:
    """`drawings` has the SVG of each figure, by its name."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"cell": _text, "alignments": _alignments, "download": _download}
    templates.tests |= {
        "a": lambda part, kind: isinstance(part, getattr(parts, kind)),
        "link": lambda cell: isinstance(cell, Address) and cell.startswith(("https://", "http://")),
    }
    return templates.get_template("report.html").render(contents=contents, drawings=drawings)


def _text(cell: Cell) -> str:
    match cell:
        case None:
            return ""
        case Address():
            return shorten(cell).removeprefix("doi:")
        case str():
            return printable(cell)
        case Year():
            return str(cell)
        case MeanYear():
            return f"{cell:.1f}"
        case Credit():
            return f"{cell:,.3f}"
        case Share():
            return f"{cell:.2%}"
        case float():
            return f"{cell:,.2f}"
    return f"{cell:,}"


def _alignments(table: Table) -> list[str]:
    """The class of each column's cells."""
    return [
        "number"
        if any(isinstance(cell, int | float) for cell in column)
        else "address"
        if any(isinstance(cell, Address) for cell in column)
        else "text"
        for column in zip(*table.rows, strict=True)
    ]


def _download(svg: str) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
