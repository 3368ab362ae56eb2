"""The sections of a report, in their order."""

from collections.abc import Callable, Iterator

from kg.progress import Progress
from kg.report.collection import Collection
from kg.report.parts import Contents, Part, Section
from kg.report.sections import authors, basis, citations, maps, overview, places, subjects, venues, years
from kg.wording import sentences

_SECTIONS: dict[str, Callable[[Collection], Iterator[Part]]] = {
    "Overview": overview.overview,
    "Data and methods": basis.basis,
    "Years": years.years,
    "Sources": venues.venues,
    "Authors": authors.authors,
    "Institutions and countries": places.places,
    "Citations": citations.citations,
    "Keywords and concepts": subjects.subjects,
    "Maps": maps.maps,
}


def contents(works: Collection, progress: Progress) -> Contents:
    sections = []
    for done, (title, parts) in enumerate(_SECTIONS.items()):
        progress("Counting", done, len(_SECTIONS))
        sections.append(Section(title, list(parts(works))))
    progress("Counting", len(_SECTIONS), len(_SECTIONS))
    titles = works.graph.run("SELECT ?title { ?dataset a void:Dataset ; dcterms:title ?title } ORDER BY ?title")
    title = next((str(row["title"]) for row in titles), "Bibliometric report")
    return Contents(title, sentences(f"{basis.scope(works)}.", basis.chosen(works), *works.outdated()), sections)
