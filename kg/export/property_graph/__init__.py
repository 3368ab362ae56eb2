"""The graph as tables of nodes and edges, in one zip archive, for a property-graph database."""

from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile

from kg.export.archive import writing_archive
from kg.export.property_graph.rows import Row, Rows
from kg.export.property_graph.schema import LOADING_COMMANDS, TABLES, Table
from kg.export.works.loading import Loader
from kg.export.works.tables import csv_line
from kg.export.works.whole import WholeLoader


def write_tables(loader: Loader, path: Path) -> None:
    with writing_archive(path) as add, ExitStack() as stack:
        # All tables grow together, and an archive takes one member at a time.
        files = {table.name: stack.enter_context(TemporaryFile(dir=path.parent)) for table in TABLES}

        def write(table: Table, rows: Iterable[Row]) -> None:
            files[table.name].writelines(f"{csv_line(row)}\n".encode() for row in rows)

        rows = Rows(loader.things, write)
        for whole in WholeLoader(loader).works(loader.things.of_class("kg:Publication")):
            rows.add(whole)
        rows.finish()
        for name, commands in LOADING_COMMANDS.items():
            add(name, [commands.encode()])
        for table in TABLES:
            (file := files[table.name]).seek(0)
            add(table.file, [f"{csv_line(table.headings())}\n".encode()], iter(partial(file.read, 1 << 20), b""))
