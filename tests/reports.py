"""A report's parts by their names, before anything is drawn."""

from kg.progress import no_progress
from kg.query.filters import Filters
from kg.report.collection import Collection
from kg.report.contents import contents
from kg.report.parts import Absent, Figure, Prose, Table


class Parts:
    def __init__(self, graph, top=20, **filters):
        labelled = contents(Collection(graph, Filters(**filters), top), no_progress).parts()
        parts = [part.data if isinstance(part, Figure) else part for _, part in labelled]
        self.tables = {part.name: part for part in parts if isinstance(part, Table)}
        self.absent = {part.title: part.reason for part in parts if isinstance(part, Absent)}
        self.prose = " ".join(part.text for part in parts if isinstance(part, Prose))
        self.main = {measure: value for measure, value, _ in self.rows("main-information")}

    def rows(self, name):
        return list(map(tuple, self.tables[name].rows))
