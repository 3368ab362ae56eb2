"""The graph as tables of nodes and edges, in one zip archive, for a property-graph database."""

from collections.abc import Iterable
from pathlib import Path

from kg.export.archive import writing_archive
from kg.export.property_graph.rows import Row, Rows
from kg.export.property_graph.schema import LOADING_COMMANDS, TABLES, Table
from kg.export.works.loading import Loader
from kg.export.works.tables import csv_line
from kg.export.works.whole import WholeLoader


def write_tables(loader: Loader, path: Path) -> None:
    with writing_archive(path, [*LOADING_COMMANDS, *[table.file for table in TABLES]]) as files:

        def write(table: Table, rows: Iterable[Row]) -> None:
            files[table.file].writelines(f"{csv_line(row)}\n".encode() for row in rows)

        for name, commands in LOADING_COMMANDS.items():
            files[name].write(commands.encode())
        for table in TABLES:
            write(table, [table.headings()])
        rows = Rows(loader.things, write)
        for whole in WholeLoader(loader).works(loader.things.of_class("kg:Publication")):
            rows.add(whole)
        rows.finish()
