"""Writes a report's files."""

from dataclasses import dataclass
from pathlib import Path

from kg.errors import InputError
from kg.export.files import check_suffix, refuse_to_destroy
from kg.model.checksum import CHECKSUM, with_checksum
from kg.progress import Progress
from kg.query.filters import Filters
from kg.query.graph import LocalGraph
from kg.report.collection import Collection
from kg.report.contents import contents
from kg.report.page import page
from kg.report.parts import Absent, Figure, Table
from kg.report.workbook import write_workbook
from kg.write.files import drafting, replacing


@dataclass(frozen=True)
class Reported:
    works: int
    tables: int
    figures: int
    notes: list[str]
    """What is not shown, and what a new build would mend."""


def write_report(
    graph: LocalGraph, path: Path, folder: Path | None, filters: Filters, top: int, force: bool, progress: Progress
) -> Reported:
    """`folder` gets each figure as an SVG file."""
    is_workbook = check_suffix(path, [".html", ".xlsx"]) == ".xlsx"
    if top < 1:
        raise InputError("A ranking needs at least one row.")
    if not force:
        refuse_to_destroy(path, graph.path)
    works = Collection(graph, filters, top)
    report = contents(works, progress)
    parts = [part for _, part in report.parts()]
    figures = [part for part in parts if isinstance(part, Figure)]
    files = {figure.data.name: folder / f"{figure.data.name}.svg" for figure in figures} if folder else {}
    for file in [] if force else files.values():
        refuse_to_destroy(file, graph.path)

    drawings = _draw(figures, progress) if folder or not is_workbook else {}
    for name, file in files.items():
        _write_markup(drawings[name], file)
    if is_workbook:
        with drafting(path) as draft:
            write_workbook(report, draft)
    else:
        _write_markup(page(report, drawings), path)
    absent = "; ".join(part.title for part in parts if isinstance(part, Absent))
    notes = [f"Not shown, as the report explains: {absent}."] if absent else []
    return Reported(works.size, sum(isinstance(part, Table) for part in parts), len(figures), works.outdated() + notes)


def _draw(figures: list[Figure], progress: Progress) -> dict[str, str]:
    drawings = {}
    for done, figure in enumerate(figures, 1):
        drawings[figure.data.name] = figure.draw()
        progress("Drawing", done, len(figures))
    return drawings


def _write_markup(markup: str, path: Path) -> None:
    with replacing(path) as file:
        file.writelines(map(str.encode, with_checksum([markup, "\n<!-- ", CHECKSUM, " -->\n"])))
