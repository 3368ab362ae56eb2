"""Rows that workers write and DuckDB sorts and joins, beyond memory if need be."""

import glob
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Self, get_type_hints

from msgspec import Struct

from kg.errors import KgError
from kg.resolve.spill.rows import AnyRow, Spilled

_SQL_TYPES = {str: "VARCHAR", int: "BIGINT", bool: "BOOLEAN"}
_TSV = """delim = '\t', new_line = '\\n', quote = '', escape = '', nullstr = '\x01', header = false,
    auto_detect = false, hive_partitioning = false, max_line_size = 4_000_000, buffer_size = 4_000_000"""

# Small groups of rows are written by several threads, in little memory. A dictionary pays only for a few values.
PARQUET = "FORMAT parquet, ROW_GROUP_SIZE 16384, DICTIONARY_SIZE_LIMIT 200"


class Tables:
    def __init__(self, folder: str, threads: int, memory_mb: int) -> None:
        import duckdb

        self.folder = folder
        self._memory_mb = memory_mb
        self.count_slices()
        self._threads = ThreadPoolExecutor(3)
        self._db = duckdb.connect(
            config={
                "threads": threads,
                "memory_limit": f"{memory_mb}MB",
                "temp_directory": os.path.join(folder, "duckdb"),
                "preserve_insertion_order": False,
                "checkpoint_threshold": "1000TB",  # a checkpoint would compress tables that are read only once or twice
                "autoinstall_known_extensions": False,
            }
        )
        self._db.execute("SET enable_progress_bar = false")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        import duckdb

        self._threads.shutdown()
        self._db.close()
        # DuckDB turns Ctrl-C into an error of its own.
        if isinstance(error, duckdb.InterruptException | RuntimeError) and "nterrupted" in str(error):
            raise KeyboardInterrupt from None
        if isinstance(error, duckdb.IOException | duckdb.OutOfMemoryException):
            raise KgError(f"linking ran out of disk or memory: {str(error).splitlines()[0]}") from error

    def count_slices(self) -> None:
        """Sets into how many slices large tables are cut, by the rows that have been spilled so far."""
        rows_mb = sum(entry.stat().st_size for entry in os.scandir(self.folder) if entry.name.endswith(".tsv")) >> 20
        self.slice_count = 1 + rows_mb // self._memory_mb

    def attach(self, *spilled: Spilled[Any]) -> None:
        """Makes a view of each table from the rows that have been saved for it."""
        files = sorted(os.listdir(self.folder))
        for table in spilled:
            columns = _typed(table.row, table.columns)
            own = [path_literal(os.path.join(self.folder, name)) for name in files if name.startswith(f"{table.name}.")]
            if own:
                rows = f"FROM read_csv([{', '.join(own)}], columns = {columns}, {_TSV})"
            else:
                rows = no_rows(table.row, table.columns)
            self.run(f"CREATE OR REPLACE VIEW {table.name} AS {rows}")

    def fill(self, table: Spilled[AnyRow], rows: Iterable[AnyRow]) -> None:
        """Makes a table from rows that this process holds."""
        table.save(self.folder, 0, rows)
        self.attach(table)

    def run(self, sql: str) -> None:
        self._db.execute(sql)

    def slices(self, column: str) -> list[str]:
        """Conditions that divide a table by this column. DuckDB cannot spill the lists that it gathers."""
        return (
            [f"hash({column}) % {self.slice_count} = {number}" for number in range(self.slice_count)]
            if self.slice_count > 1
            else ["true"]
        )

    def gathering(self, table: str, column: str, select: str) -> str:
        """Statements that make a table slice by slice. The query has `$slice` where the condition goes."""
        first, *others = (select.replace("$slice", condition) for condition in self.slices(column))
        return ";\n".join([f"CREATE TABLE {table} AS {first}", *(f"INSERT INTO {table} {each}" for each in others)])

    @contextmanager
    def meanwhile(self, sql: str) -> Iterator[None]:
        """Runs the statements beside whatever the block does."""
        if self.slice_count > 1:
            self.run(sql)  # there is no memory to spare for two things at once
            yield
            return
        cursor = self._db.cursor()
        running = self._threads.submit(cursor.execute, sql)
        try:
            yield
        except BaseException:
            cursor.interrupt()
            raise
        running.result()

    @contextmanager
    def joins_as_written(self) -> Iterator[None]:
        """Holds the right side of each join in memory. DuckDB takes spilled rows for few, and would hold those."""
        self.run("SET disabled_optimizers = 'join_order,build_side_probe_side'")
        yield
        self.run("RESET disabled_optimizers")

    def rows(self, sql: str) -> list[Any]:
        return self._db.execute(sql).fetchall()

    def batches(self, sql: str, size: int) -> Iterator[list[Any]]:
        """The query starts at once, beside whatever the caller does before it asks for rows."""
        cursor = self._db.cursor()
        started = self._threads.submit(cursor.execute, sql)

        if self.slice_count > 1:
            started.result()

        def fetch() -> Iterator[list[Any]]:
            with cursor:
                started.result()
                while batch := cursor.fetchmany(size):
                    yield batch

        return fetch()


def no_rows(row: type[Struct], columns: Iterable[str] = ()) -> str:
    """A query with these columns, or else with all of the row's, that gives nothing."""
    typed = _typed(row, columns or row.__struct_fields__)
    return "SELECT " + ", ".join(f'NULL::{kind} AS "{name}"' for name, kind in typed.items()) + " LIMIT 0"


def _typed(row: type[Struct], columns: Iterable[str]) -> dict[str, str]:
    types = get_type_hints(row)
    return {name: _SQL_TYPES.get(types[name], "VARCHAR") for name in columns}


def literal(text: str) -> str:
    """Text as SQL. DuckDB's own parameters would import pandas, which takes longer than a small build."""
    return "'" + text.replace("'", "''") + "'"


def path_literal(path: str) -> str:
    """A path to read, which DuckDB would otherwise take as a pattern."""
    return literal(glob.escape(path))
